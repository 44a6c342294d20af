package escape

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/ir"
)

// A callGraph has a node for each function with a body. The nil function stands for all code that cannot be seen.
type callGraph struct {
	callees, callers map[*ir.Function][]*ir.Function
	groups           [][]*ir.Function // the strongly connected components, callees first
	cyclic           map[*ir.Function]bool
	returnsTwice     map[*ir.Function]bool // those that call setjmp
}

// CallsSetjmp reports whether the function calls setjmp or the like, and so has hidden control-flow edges.
func (a *Analysis) CallsSetjmp(f *ir.Function) bool { return a.calls.returnsTwice[f] }

// IsRecursive reports whether the function may be running twice at once. A call through a pointer, or to
// an unknown function, may reach any whose address is taken; in a module without main, any that is visible.
func (a *Analysis) IsRecursive(f *ir.Function) bool { return a.calls.cyclic[f] }

// Callees returns the functions that one may call. Nil stands for all code that cannot be seen.
func (a *Analysis) Callees(f *ir.Function) []*ir.Function { return a.calls.callees[f] }

// CallGroups returns the strongly connected components of the call graph, callees first.
// One of them includes nil, as in [Analysis.Callees].
func (a *Analysis) CallGroups() [][]*ir.Function { return a.calls.groups }

func (a *Analysis) newCallGraph() callGraph {
	g := callGraph{
		callees: map[*ir.Function][]*ir.Function{}, callers: map[*ir.Function][]*ir.Function{},
		cyclic: map[*ir.Function]bool{}, returnsTwice: map[*ir.Function]bool{},
	}
	for _, f := range a.functions {
		// Even in a whole program, the library calls a definition of malloc or operator new by its name.
		mayBeCalledByName := isVisible(f) && (!a.Program.IsWhole || familyServedBy(f.Name()) != "")
		if mayBeCalledByName || isAddressTaken(f) {
			g.addEdge(nil, f)
		}
		for in := range f.Instructions() {
			if in.IsCall() {
				g.addCall(in, a.isSelfContained(in))
			}
		}
	}
	g.findGroups(append([]*ir.Function{nil}, a.functions...))
	return g
}

func (g *callGraph) addCall(call *ir.Instruction, isSelfContained bool) {
	caller := call.Block().Function()
	if returnsTwice(call) {
		g.returnsTwice[caller] = true
	}
	if callee, ok := call.Callee().(*ir.Function); ok && !callee.IsDeclaration() {
		g.addEdge(caller, callee)
	} else if !isSelfContained && !functionAttributes(call).Has("nocallback") {
		g.addEdge(caller, nil)
	}
}

func (g *callGraph) addEdge(caller, callee *ir.Function) {
	g.callees[caller] = append(g.callees[caller], callee)
	g.callers[callee] = append(g.callers[callee], caller)
}

func (g *callGraph) findGroups(all []*ir.Function) {
	callees := func(list []*ir.Function, f *ir.Function) []*ir.Function { return append(list, g.callees[f]...) }
	callers := func(list []*ir.Function, f *ir.Function) []*ir.Function { return append(list, g.callers[f]...) }
	g.groups = cfg.Components(all, callees, callers)
	for _, group := range g.groups {
		if len(group) > 1 || slices.Contains(g.callees[group[0]], group[0]) {
			for _, member := range group {
				g.cyclic[member] = true
			}
		}
	}
}

func isVisible(global ir.Global) bool {
	return global.Linkage() != ir.Internal && global.Linkage() != ir.Private
}

// isReplaceable reports whether the linker may take another definition that behaves differently.
func isReplaceable(global ir.Global) bool {
	return global.Linkage() == ir.Weak || global.Linkage() == ir.LinkOnce
}

func isAddressTaken(f *ir.Function) bool {
	return slices.ContainsFunc(f.Uses(), func(use ir.Use) bool {
		in, ok := use.User.(*ir.Instruction)
		return !ok || !in.IsCall() || use.Index != calleeOperand
	})
}

// callsOf yields the direct calls of a function.
func callsOf(f ir.Global) iter.Seq[*ir.Instruction] {
	return func(yield func(*ir.Instruction) bool) {
		for _, use := range f.Uses() {
			in, ok := use.User.(*ir.Instruction)
			isDirectCall := ok && in.IsCall() && use.Index == calleeOperand && in.Callee() == f
			if isDirectCall && !yield(in) {
				return
			}
		}
	}
}

// bodyCalledBy returns the callee if its body is the one that will run, and takes the call's arguments; otherwise nil.
func bodyCalledBy(call *ir.Instruction) *ir.Function {
	f, ok := call.Callee().(*ir.Function)
	if !ok || f.IsDeclaration() || f.ValueType() != call.ElemType() || isReplaceable(f) {
		return nil
	}
	return f
}
