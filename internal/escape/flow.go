package escape

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// A Trail is an instruction, and if that is a call, the one in the callee that is the cause, and so on inwards.
// It is nil for something that cannot happen.
type Trail []*ir.Instruction

// A Flow is what may become of one pointer, and of those made from it, in its function.
type Flow struct {
	Captured Trail // it may be kept where the analysis cannot follow
	Returned Trail
	Freed    []Trail

	// Uses holds each operand that consumes the pointer, rather than passing it on.
	Uses []ir.Use
	// Copies holds the instructions whose results may be the pointer, or be made from it.
	Copies []*ir.Instruction

	slotStores []*ir.Instruction
}

// An outline is as much of a flow as decides those of the callers.
type outline struct{ captured, returned, freed bool }

func (f *Flow) outline() outline {
	if f == nil {
		return outline{}
	}
	return outline{f.Captured != nil, f.Returned != nil, f.Freed != nil}
}

// Of follows a parameter, or the result of an instruction. Any other value has an empty flow.
func (a *Analysis) Of(pointer ir.Value) *Flow {
	t := tracer{Analysis: a, Flow: &Flow{}, seen: map[ir.Value]bool{pointer: true}}
	switch pointer := pointer.(type) {
	case *ir.Param:
		t.follow(pointer.Uses())
	case *ir.Instruction:
		t.follow(pointer.Uses())
	}
	for i := 0; i < len(t.Copies); i++ {
		t.follow(t.Copies[i].Uses())
	}
	return t.Flow
}

type tracer struct {
	*Analysis
	*Flow
	seen map[ir.Value]bool
}

func (t tracer) copyInto(copies ...*ir.Instruction) {
	for _, in := range copies {
		if !t.seen[in] {
			t.seen[in], t.Copies = true, append(t.Copies, in)
		}
	}
}

func (t tracer) follow(uses []ir.Use) {
	for _, use := range uses {
		in := use.User.(*ir.Instruction)
		switch op := in.Op(); {
		case op == ir.GetElementPtr, op == ir.BitCast, op == ir.AddrSpaceCast, op == ir.Freeze, op == ir.Phi, op == ir.Select:
			t.copyInto(in)
		case op == ir.Store && use.Index == 0 && t.slotAt(in.Operand(1)) != nil:
			t.slotStores = append(t.slotStores, in)
			t.copyInto(t.slotAt(in.Operand(1)).loadsAfter(in)...)
		default:
			t.Uses = append(t.Uses, use)
			t.consume(in, use.Index)
		}
	}
}

func (t tracer) consume(in *ir.Instruction, operand int) {
	switch op := in.Op(); {
	case op == ir.Load, op == ir.ICmp, op == ir.Store && operand == 1, (op == ir.AtomicRMW || op == ir.CmpXchg) && operand == 0:
	case op == ir.Ret:
		t.Returned = first(t.Returned, Trail{in})
	case in.IsCall() && operand >= 1 && operand <= len(in.Args()):
		t.pass(in, operand-1)
	case in.IsCall() && declaredName(in) == "llvm.assume": // in a bundle
	default:
		t.Captured = first(t.Captured, Trail{in})
	}
}

func first(known, found Trail) Trail {
	if known != nil {
		return known
	}
	return found
}

// pass applies what a callee does with an argument.
func (t tracer) pass(call *ir.Instruction, argument int) {
	var done outline
	inner := &Flow{Freed: []Trail{nil}}
	release, isRelease := ReleaseOf(call)
	switch body := bodyCalledBy(call); {
	case isRelease && release.Argument == argument:
		done.freed = true
	case argumentAttributes(call, argument).Has("byval"): // the callee gets a copy of the bytes
	case body != nil && argument < len(body.Params()):
		inner = t.params[body.Params()[argument]]
		done = inner.outline()
	default:
		done = declaredOutline(call, argument)
	}
	if done.captured {
		t.Captured = first(t.Captured, slices.Concat(Trail{call}, inner.Captured))
	}
	if done.freed {
		t.Freed = append(t.Freed, slices.Concat(Trail{call}, inner.Freed[0]))
	}
	if done.returned {
		t.copyInto(call)
	}
}

// CarriedBy returns an instruction that may still hold an earlier result of an
// allocation when that runs again, or nil if each result is done with by then.
func (a *Analysis) CarriedBy(allocation *ir.Instruction) *ir.Instruction {
	flow := a.Of(allocation)
	home, tree := allocation.Block(), a.dominatorsOf(allocation.Block().Function())
	earlier := home.Instructions()[:slices.Index(home.Instructions(), allocation)]
	for _, in := range flow.Copies {
		// A value is alive only where its definition dominates.
		if in.Block() == home && slices.Contains(earlier, in) || in.Block() != home && tree.Dominates(in.Block(), home) {
			return in
		}
	}
	for _, store := range flow.slotStores {
		if a.slotAt(store.Operand(1)).isReadPast(store, allocation) {
			return store
		}
	}
	return nil
}

func (a *Analysis) dominatorsOf(f *ir.Function) *ir.Dominators {
	if a.trees[f] == nil {
		a.trees[f] = f.Dominators()
	}
	return a.trees[f]
}

// Origins returns the values that a pointer may have been made from, by the steps that a [Flow] follows.
func (a *Analysis) Origins(pointer ir.Value) (origins []ir.Value) {
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{pointer}; len(pending) > 0; pending = pending[1:] {
		value := pending[0]
		if seen[value] {
			continue
		}
		seen[value] = true
		if sources := a.sourcesOf(value); sources != nil {
			pending = append(pending, sources...)
		} else {
			origins = append(origins, value)
		}
	}
	return origins
}

func (a *Analysis) sourcesOf(value ir.Value) (sources []ir.Value) {
	in, ok := value.(*ir.Instruction)
	if !ok {
		return nil
	}
	switch in.Op() {
	case ir.GetElementPtr, ir.BitCast, ir.AddrSpaceCast, ir.Freeze:
		return in.Operands()[:1]
	case ir.Select:
		return in.Operands()[1:]
	case ir.Phi:
		for edge := range slices.Chunk(in.Operands(), 2) {
			sources = append(sources, edge[0])
		}
	case ir.Load:
		for _, store := range a.StoresSeenBy(in) {
			sources = append(sources, store.Operand(0))
		}
	}
	return sources
}
