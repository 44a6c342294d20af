package escape

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// A callGraph gives the callees of each definition. The nil function stands for all code that cannot be seen.
type callGraph struct {
	order   []*ir.Function
	callees map[*ir.Function][]*ir.Function
	cyclic  map[*ir.Function]bool // filled as it is asked for

	returnsTwice map[*ir.Function]bool // those that call setjmp
}

func callGraphOf(m *ir.Module) callGraph {
	g := callGraph{callees: map[*ir.Function][]*ir.Function{}, cyclic: map[*ir.Function]bool{}, returnsTwice: map[*ir.Function]bool{}}
	main := m.Global("main")
	isWholeProgram := main != nil && !main.IsDeclaration()
	for _, global := range m.Globals() {
		f, ok := global.(*ir.Function)
		if !ok || f.IsDeclaration() {
			continue
		}
		g.order = append(g.order, f)
		if isAddressTaken(f) || !isWholeProgram && f.Linkage() != ir.Internal && f.Linkage() != ir.Private {
			g.callees[nil] = append(g.callees[nil], f)
		}
		for in := range f.Instructions() {
			g.addCall(f, in)
		}
	}
	return g
}

func (g callGraph) addCall(caller *ir.Function, in *ir.Instruction) {
	if !in.IsCall() {
		return
	}
	if returnsTwice(in) {
		g.returnsTwice[caller] = true
	}
	_, allocates := AllocationOf(in)
	_, frees := ReleaseOf(in)
	if callee, ok := in.Callee().(*ir.Function); ok && !callee.IsDeclaration() {
		g.callees[caller] = append(g.callees[caller], callee)
	} else if !allocates && !frees && !isLeaf(in) && !functionAttributes(in).Has("nocallback") {
		g.callees[caller] = append(g.callees[caller], nil)
	}
}

func isAddressTaken(f *ir.Function) bool {
	return slices.ContainsFunc(f.Uses(), func(use ir.Use) bool {
		in, ok := use.User.(*ir.Instruction)
		return !ok || !in.IsCall() || use.Index != 0
	})
}

func (g callGraph) definitions() []*ir.Function { return slices.Clone(g.order) }

func (g callGraph) isOnCycle(f *ir.Function) bool {
	if _, isKnown := g.cyclic[f]; !isKnown {
		reached := map[*ir.Function]bool{}
		for pending := []*ir.Function{f}; len(pending) > 0 && !reached[f]; pending = pending[1:] {
			for _, callee := range g.callees[pending[0]] {
				if !reached[callee] {
					reached[callee], pending = true, append(pending, callee)
				}
			}
		}
		g.cyclic[f] = reached[f]
	}
	return g.cyclic[f]
}

// bodyCalledBy returns the callee if its body is the one that will run, and takes the call's arguments; otherwise nil.
func bodyCalledBy(call *ir.Instruction) *ir.Function {
	f, ok := call.Callee().(*ir.Function)
	if !ok || f.IsDeclaration() || f.ValueType() != call.ElemType() || f.Linkage() == ir.Weak || f.Linkage() == ir.LinkOnce {
		return nil
	}
	return f
}
