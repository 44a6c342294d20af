package escape

import (
	"cmp"

	"github.com/irrun/irrun/ir"
)

// A Flow is what may become of one pointer, and of those made from it, in its function.
type Flow struct {
	Captured *Trail // it may be kept where the analysis cannot follow
	Returned *Trail
	Compared *Trail // with null, or with another pointer
	Freed    []*Trail

	// Uses holds each operand that consumes the pointer, rather than passing it on.
	Uses []ir.Use
	// Copies holds the instructions whose results may be the pointer, or be made from it.
	Copies []*ir.Instruction
	// IsMixed means that it reaches a value, such as a phi, that may hold more than [MaxOrigins] pointers.
	// Uses and Copies stop at that value, and Freed has at most one of the frees beyond it.
	IsMixed bool

	merges []carrier
}

// A carrier is a value that may hold the pointer.
type carrier struct {
	value ir.Value
	store *ir.Instruction // the last to put the pointer in a slot on the way here, or nil
}

// Of follows a parameter, or the result of an instruction. Any other value has an empty flow.
func (a *Analysis) Of(pointer ir.Value) *Flow {
	t := &tracer{Analysis: a, Flow: &Flow{}, seen: map[ir.Value]bool{pointer: true}}
	switch pointer := pointer.(type) {
	case *ir.Param:
		t.follow(pointer.Uses())
	case *ir.Instruction:
		t.follow(pointer.Uses())
	}
	for i := 0; i < len(t.pending); i++ {
		t.visit(t.pending[i])
	}
	return t.Flow
}

// A tracer builds a [Flow], breadth first.
type tracer struct {
	*Analysis
	*Flow
	seen    map[ir.Value]bool
	pending []carrier
}

func (t *tracer) reach(value ir.Value, store *ir.Instruction) {
	if t.seen[value] {
		return
	}
	t.seen[value] = true
	if t.hasTooManyOrigins(value) {
		t.IsMixed = true
		t.addFates(t.fates[value])
	} else {
		t.pending = append(t.pending, carrier{value: value, store: store})
	}
}

func (t *tracer) visit(c carrier) {
	var readers []ir.Value
	switch value := c.value.(type) {
	case *merge:
		t.merges = append(t.merges, c)
		readers = t.slotAt(value.alloca).readers[value]
	case *ir.Instruction:
		if value.Op() == ir.Store {
			c.store = value
			readers = t.slotAccessedBy(value).readers[value]
		} else {
			t.Copies = append(t.Copies, value)
			t.follow(value.Uses())
		}
	}
	for _, reader := range readers {
		t.reach(reader, c.store)
	}
}

func (t *tracer) follow(uses []ir.Use) {
	for _, use := range uses {
		in := use.User.(*ir.Instruction)
		found, passesOn := t.consequencesOf(use)
		t.addFates(found)
		if passesOn {
			t.reach(in, nil)
		}
		if !passesOn || in.IsCall() {
			t.Uses = append(t.Uses, use)
		}
	}
}

func (f *Flow) addFates(found fates) {
	f.Captured = cmp.Or(f.Captured, found[captured])
	f.Returned = cmp.Or(f.Returned, found[returned])
	f.Compared = cmp.Or(f.Compared, found[compared])
	if found[freed] != nil {
		f.Freed = append(f.Freed, found[freed])
	}
}

// CarriedBy returns an instruction that may still hold an earlier result of an allocation when the allocation
// runs again, or nil if each result is dead by then. The flow is the allocation's, and must not be mixed.
//
//	for (...) { p = malloc(8); use(previous); previous = p; }  // the store to previous carries it
func (a *Analysis) CarriedBy(allocation *ir.Instruction, flow *Flow) *ir.Instruction {
	// In SSA form a value can be live only where its definition dominates. So a copy
	// can be live at the allocation only if it dominates that, as a loop's phi does.
	home := allocation.Block()
	tree := a.Dominators(home.Function())
	for _, in := range flow.Copies {
		isEarlier := in.Block() != home || a.Walker.position(in) < a.Walker.position(allocation)
		if isEarlier && tree.Dominates(in.Block(), home) {
			return in
		}
	}
	for _, c := range flow.merges {
		if m := c.value.(*merge); tree.Dominates(m.block, home) && a.mayBeReadAfter(m.alloca, allocation) {
			return c.store
		}
	}
	return nil
}
