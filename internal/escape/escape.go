// Package escape is the analysis behind ir/escape, with the further answers that irrun's passes need.
//
// A pointer is followed through address arithmetic, phis, and the local slots in
// which unoptimised code keeps its variables. Each function is summed up by what it
// does with its parameters, and the summaries grow until none changes, which covers recursion.
package escape

import "github.com/irrun/irrun/ir"

// An Analysis answers for a verified module as it stood when it was analysed.
// It is not safe for concurrent use.
type Analysis struct {
	params  map[*ir.Param]*Flow
	effects map[*ir.Function]effects
	slots   map[ir.Value]*slot              // nil for an alloca that is not one
	trees   map[*ir.Function]*ir.Dominators // filled as they are asked for
	calls   callGraph
}

// effects is what running some code may do to the heap.
type effects struct{ allocates, frees bool }

// Analyze sums up each function of the module.
func Analyze(m *ir.Module) *Analysis {
	a := &Analysis{
		params: map[*ir.Param]*Flow{}, effects: map[*ir.Function]effects{},
		slots: map[ir.Value]*slot{}, trees: map[*ir.Function]*ir.Dominators{}, calls: callGraphOf(m),
	}
	pending, isPending := a.calls.definitions(), map[*ir.Function]bool{}
	for _, f := range pending {
		isPending[f] = true
	}
	for ; len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		if isPending[f] = false; !a.summarize(f) {
			continue
		}
		for _, use := range f.Uses() {
			if call, ok := use.User.(*ir.Instruction); ok && !isPending[call.Block().Function()] {
				caller := call.Block().Function()
				pending, isPending[caller] = append(pending, caller), true
			}
		}
	}
	return a
}

// summarize reports whether it has learnt anything that concerns the function's callers.
func (a *Analysis) summarize(f *ir.Function) (hasGrown bool) {
	for _, param := range f.Params() {
		if param.Type().Scalar().Kind() != ir.PointerKind {
			continue
		}
		if flow := a.Of(param); flow.outline() != a.params[param].outline() {
			a.params[param], hasGrown = flow, true
		}
	}
	var sum effects
	for in := range f.Instructions() {
		each := a.effectsOf(in)
		sum = effects{sum.allocates || each.allocates, sum.frees || each.frees}
	}
	hasGrown = hasGrown || sum != a.effects[f]
	a.effects[f] = sum
	return hasGrown
}

// MayAllocate reports whether running the instruction may allocate on the heap.
func (a *Analysis) MayAllocate(in *ir.Instruction) bool { return a.effectsOf(in).allocates }

// MayFree reports whether running the instruction may free a heap block.
func (a *Analysis) MayFree(in *ir.Instruction) bool { return a.effectsOf(in).frees }

func (a *Analysis) effectsOf(in *ir.Instruction) effects {
	if !in.IsCall() {
		return effects{}
	}
	_, allocates := AllocationOf(in)
	_, frees := ReleaseOf(in)
	switch body := bodyCalledBy(in); {
	case allocates || frees:
		return effects{allocates, frees}
	case body != nil:
		return a.effects[body]
	case isLeaf(in) || onlyReads(in):
		return effects{}
	}
	return effects{allocates: true, frees: !functionAttributes(in).Has("nofree")}
}

// CallsSetjmp reports whether control may enter the function's body by a way that its branches do not show.
func (a *Analysis) CallsSetjmp(f *ir.Function) bool { return a.calls.returnsTwice[f] }

// IsRecursive reports whether the function may be running twice at once. A call through a pointer, or to
// an unknown function, may reach any whose address is taken; in a module without main, any that is visible.
func (a *Analysis) IsRecursive(f *ir.Function) bool { return a.calls.isOnCycle(f) }
