package escape

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/ir"
)

// A callGraph joins the definitions. The nil function stands for all code that cannot be seen.
type callGraph struct {
	callees, callers map[*ir.Function][]*ir.Function
	groups           [][]*ir.Function // the strongly connected components, callees first
	cyclic           map[*ir.Function]bool
	returnsTwice     map[*ir.Function]bool // those that call setjmp
}

// CallsSetjmp reports whether control may enter the function's body by a way that its branches do not show.
func (a *Analysis) CallsSetjmp(f *ir.Function) bool { return a.calls.returnsTwice[f] }

// IsRecursive reports whether the function may be running twice at once. A call through a pointer, or to
// an unknown function, may reach any whose address is taken; in a module without main, any that is visible.
func (a *Analysis) IsRecursive(f *ir.Function) bool { return a.calls.cyclic[f] }

// Callees returns the functions that one may call. Nil stands for all code that cannot be seen.
func (a *Analysis) Callees(f *ir.Function) []*ir.Function { return a.calls.callees[f] }

// CallGroups returns the sets of functions that may call each other, each after all those that it calls.
// One of them has nil, as in [Analysis.Callees].
func (a *Analysis) CallGroups() [][]*ir.Function { return a.calls.groups }

func (a *Analysis) newCallGraph() callGraph {
	g := callGraph{
		callees: map[*ir.Function][]*ir.Function{}, callers: map[*ir.Function][]*ir.Function{},
		cyclic: map[*ir.Function]bool{}, returnsTwice: map[*ir.Function]bool{},
	}
	for _, f := range a.functions {
		if isAddressTaken(f) || isVisible(f) && (!a.Program.IsWhole || familyServedBy(f.Name()) != "") {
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

// findGroups is Kosaraju's algorithm.
func (g *callGraph) findGroups(all []*ir.Function) {
	seen := map[*ir.Function]bool{}
	var order []*ir.Function
	for _, f := range all {
		order = append(order, postorder(f, g.callers, seen)...)
	}
	clear(seen)
	for _, f := range slices.Backward(order) {
		group := postorder(f, g.callees, seen)
		if group == nil {
			continue
		}
		g.groups = append(g.groups, group)
		if len(group) > 1 || slices.Contains(g.callees[f], f) {
			for _, member := range group {
				g.cyclic[member] = true
			}
		}
	}
}

// postorder returns the functions not yet seen that edges lead to from one. It does not recurse, as chains can be long.
func postorder(start *ir.Function, edges map[*ir.Function][]*ir.Function, seen map[*ir.Function]bool) []*ir.Function {
	type visit struct {
		function  *ir.Function
		remaining []*ir.Function
	}
	var order []*ir.Function
	var stack []visit
	enter := func(f *ir.Function) {
		if !seen[f] {
			seen[f] = true
			stack = append(stack, visit{f, edges[f]})
		}
	}
	for enter(start); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.remaining) == 0 {
			order = append(order, top.function)
			stack = stack[:len(stack)-1]
			continue
		}
		next := top.remaining[0]
		top.remaining = top.remaining[1:]
		enter(next)
	}
	return order
}

func isVisible(global ir.Global) bool {
	return global.Linkage() != ir.Internal && global.Linkage() != ir.Private
}

// isReplaceable reports whether the linker may take another definition, which means something else.
func isReplaceable(global ir.Global) bool {
	return global.Linkage() == ir.Weak || global.Linkage() == ir.LinkOnce
}

func isAddressTaken(f *ir.Function) bool {
	return slices.ContainsFunc(f.Uses(), func(use ir.Use) bool {
		in, ok := use.User.(*ir.Instruction)
		return !ok || !in.IsCall() || use.Index != 0
	})
}

// callsOf yields the direct calls of a function.
func callsOf(f ir.Global) iter.Seq[*ir.Instruction] {
	return func(yield func(*ir.Instruction) bool) {
		for _, use := range f.Uses() {
			in, ok := use.User.(*ir.Instruction)
			if ok && in.IsCall() && use.Index == 0 && in.Callee() == f && !yield(in) {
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
