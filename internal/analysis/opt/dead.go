package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// planRemoval is dead-alloc: a block that is only written, tested for null and freed need not exist.
func planRemoval(s site) (edit, obstacle) {
	writes := s.findWrites()
	if s.Captured != nil && writes.willGo(s.Captured.First) {
		// It is stored only into a block that is going too. The loop below finds any other capture.
		s.Captured = nil
	}
	frees, why := s.droppableFrees()
	var tests []*ir.Instruction
	var awaited []*ir.Instruction // writes to other blocks, which may yet go with those
	for _, use := range s.Uses {
		in := use.User.(*ir.Instruction)
		switch pointer, _ := nullTestOf(in); {
		case writes.willGo(in), s.isOwnFree(in):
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

func (s site) findWrites() blockWrites {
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

// willGo reports whether an instruction goes with this block, or with one whose removal is planned.
func (w blockWrites) willGo(in *ir.Instruction) bool { return w.isOwn[in] || w.others.doomed[in] }

// destinationOf returns where an instruction writes, if that is all that it does, and otherwise nil.
func destinationOf(in *ir.Instruction) ir.Value {
	switch {
	case in.Op() == ir.Store && !in.Has(ir.Volatile):
		return in.Operand(1)
	case in.Op() != ir.Call || !slices.Contains([]string{"memcpy", "memmove", "memset"}, escape.IntrinsicFamily(in)):
		return nil
	}
	// The flag for volatile comes last, after a destination, a source, a length and in old IR an alignment.
	const leastArguments = 4
	if args := in.Args(); len(args) >= leastArguments && args[len(args)-1] == ir.NewZero(ir.I1) {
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
	// Any use that remains only passes the pointer on, as a store to a slot does, so null will do.
	for _, in := range s.Copies {
		edits.replace(in, ir.NewZero(in.Type()))
	}
	edits.replace(s.call, ir.NewZero(ir.Ptr))
}

// removals tracks the blocks that are needed only by writes to other blocks:
//
//	p = malloc(8); q = malloc(8); *q = p;  // p can go once q does
//
// When the last such write is doomed, the block is judged again. So a chain of any length goes in one round.
type removals struct {
	doomed   map[*ir.Instruction]bool              // the writes that go
	waiters  map[*ir.Instruction][]*ir.Instruction // the allocations that each write holds up
	awaited  map[*ir.Instruction]int               // how many writes hold up each allocation
	released []*ir.Instruction                     // the allocations that no write holds up any more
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
