package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// planRemoval is dead-alloc: a block that is only written, tested for null and freed need not exist.
func planRemoval(s site) (edit, obstacle) {
	writes := s.claimWrites()
	if s.Captured != nil && writes.isGoing(s.Captured.First) {
		s.Captured = nil // any other use that captures it is found below
	}
	frees, why := s.confine()
	var tests, awaited []*ir.Instruction
	for _, use := range s.Uses {
		in := use.User.(*ir.Instruction)
		switch pointer, _ := nullTestOf(in); {
		case writes.isGoing(in), s.isOwnFree(in):
		case pointer != nil && s.isSurely(pointer):
			tests = append(tests, in)
		case destinationOf(in) != nil:
			awaited = append(awaited, in)
			why = cmp.Or(why, describeUse(in))
		default:
			return nil, cmp.Or(why, describeUse(in))
		}
	}
	s.removals.await(s.call, awaited)
	if why != "" {
		return nil, why
	}
	if why := s.failureObstacle(); why != "" {
		return nil, why
	}
	s.removals.doom(writes.own)
	return func(edits *surgery) { s.remove(edits, tests, slices.Concat(frees, writes.own)) }, ""
}

// blockWrites is the instructions that only write to one block.
type blockWrites struct {
	own    []*ir.Instruction
	isOwn  map[*ir.Instruction]bool
	others *removals
}

func (s site) claimWrites() blockWrites {
	writes := blockWrites{isOwn: map[*ir.Instruction]bool{}, others: &s.removals}
	for _, use := range s.Uses {
		in := use.User.(*ir.Instruction)
		destination := destinationOf(in)
		if destination != nil && destination == in.Operand(use.Index) && s.isSurelyOrNull(destination) {
			writes.own = append(writes.own, in)
			writes.isOwn[in] = true
		}
	}
	return writes
}

// isGoing reports whether an instruction goes with this block, or with one whose removal is planned.
func (w blockWrites) isGoing(in *ir.Instruction) bool { return w.isOwn[in] || w.others.doomed[in] }

// destinationOf returns where an instruction writes, if that is all that it does, and otherwise nil.
func destinationOf(in *ir.Instruction) ir.Value {
	const volatileArgument = 3
	switch {
	case in.Op() == ir.Store && !in.Has(ir.Volatile):
		return in.Operand(1)
	case in.Op() != ir.Call || !slices.Contains([]string{"memcpy", "memmove", "memset"}, escape.IntrinsicFamily(in)):
		return nil
	}
	if args := in.Args(); len(args) > volatileArgument && args[len(args)-1] == ir.NewZero(ir.I1) {
		return args[0]
	}
	return nil
}

func describeUse(in *ir.Instruction) obstacle {
	switch {
	case in.Op() == ir.Load:
		return because("it is read at %s", PlaceOf(in))
	case in.IsCall():
		return because("it is passed to %s at %s", NameOf(in.Callee()), PlaceOf(in))
	}
	return because("it is needed by the %v at %s", in.Op(), PlaceOf(in))
}

func (s site) remove(edits *surgery, nullTests, doomed []*ir.Instruction) {
	for _, test := range nullTests {
		answer := ir.NewInt(ir.I1, 1)
		if _, isTrueIfNull := nullTestOf(test); isTrueIfNull {
			answer = ir.NewInt(ir.I1, 0)
		}
		edits.replace(test, answer)
	}
	edits.erase(doomed...)
	// What still uses these only passes them on, as a store to a variable does.
	for _, in := range s.Copies {
		edits.replace(in, ir.NewZero(in.Type()))
	}
	edits.replace(s.call, ir.NewZero(ir.Ptr))
}

// removals lets a block go in the same round as those that it is stored or copied into, however long the chain.
type removals struct {
	doomed   map[*ir.Instruction]bool              // the writes that go
	waiters  map[*ir.Instruction][]*ir.Instruction // the allocations that each write holds up
	awaited  map[*ir.Instruction]int               // how many writes hold up each allocation
	released []*ir.Instruction                     // allocations that are worth judging again
}

func newRemovals() removals {
	return removals{
		doomed:  map[*ir.Instruction]bool{},
		waiters: map[*ir.Instruction][]*ir.Instruction{},
		awaited: map[*ir.Instruction]int{},
	}
}

func (r *removals) await(allocation *ir.Instruction, writes []*ir.Instruction) {
	for _, write := range writes {
		r.waiters[write] = append(r.waiters[write], allocation)
		r.awaited[allocation]++
	}
}

func (r *removals) doom(writes []*ir.Instruction) {
	for _, write := range writes {
		r.doomed[write] = true
		for _, allocation := range r.waiters[write] {
			r.awaited[allocation]--
			if r.awaited[allocation] == 0 {
				r.released = append(r.released, allocation)
			}
		}
		delete(r.waiters, write)
	}
}
