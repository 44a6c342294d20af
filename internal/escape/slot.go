package escape

import (
	"iter"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/paths"
	"github.com/irrun/irrun/ir"
)

// A slot is an alloca that is only ever loaded and stored whole, so that it is a variable in all but name.
type slot struct {
	alloca        *ir.Instruction
	loads, stores []*ir.Instruction
	reached       map[*ir.Instruction][]*ir.Instruction // the loads that see each store
}

func (a *Analysis) slotAt(address ir.Value) *slot {
	alloca, ok := address.(*ir.Instruction)
	if !ok || alloca.Op() != ir.Alloca {
		return nil
	}
	if _, isKnown := a.slots[alloca]; !isKnown {
		a.slots[alloca] = a.newSlot(alloca)
	}
	return a.slots[alloca]
}

func (a *Analysis) newSlot(alloca *ir.Instruction) *slot {
	if a.CallsSetjmp(alloca.Block().Function()) {
		return nil
	}
	s := &slot{alloca: alloca, reached: map[*ir.Instruction][]*ir.Instruction{}}
	for _, use := range alloca.Uses() {
		switch in := use.User.(*ir.Instruction); {
		case in.Has(ir.Volatile):
			return nil
		case in.Op() == ir.Load && in.Type() == alloca.ElemType():
			s.loads = append(s.loads, in)
		case in.Op() == ir.Store && use.Index == 1 && in.Operand(0).Type() == alloca.ElemType():
			s.stores = append(s.stores, in)
		case !in.IsCall() || !strings.HasPrefix(declaredName(in), "llvm.lifetime."):
			return nil
		}
	}
	return s
}

// StoresSeenBy returns the stores whose values a load of a local slot may give, or nil if it loads from anywhere else.
func (a *Analysis) StoresSeenBy(load *ir.Instruction) []*ir.Instruction {
	s := a.slotAt(load.Operand(0))
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.stores), func(store *ir.Instruction) bool { return !slices.Contains(s.loadsAfter(store), load) })
}

func (s *slot) loadsAfter(store *ir.Instruction) []*ir.Instruction {
	if len(s.stores) == 1 || len(s.loads) == 0 {
		return s.loads
	}
	loads, isKnown := s.reached[store]
	if isKnown {
		return loads
	}
	for in := range s.untilOverwritten(store) {
		if s.isLoadedBy(in) && !slices.Contains(loads, in) {
			if loads = append(loads, in); len(loads) == len(s.loads) {
				break
			}
		}
	}
	s.reached[store] = loads
	return loads
}

// isReadPast reports whether what a store puts in the slot may be loaded after control has passed a point.
// The point is asked about first, since the next instruction often overwrites the slot.
func (s *slot) isReadPast(store, point *ir.Instruction) bool {
	return s.reaches(point, s.isLoadedBy) && s.reaches(store, func(in *ir.Instruction) bool { return in == point })
}

func (s *slot) reaches(start *ir.Instruction, isSought func(*ir.Instruction) bool) bool {
	for in := range s.untilOverwritten(start) {
		if isSought(in) {
			return true
		}
	}
	return false
}

func (s *slot) isLoadedBy(in *ir.Instruction) bool {
	return in.Op() == ir.Load && in.Operand(0) == s.alloca
}

func (s *slot) untilOverwritten(start *ir.Instruction) iter.Seq[*ir.Instruction] {
	overwrites := func(in *ir.Instruction) bool { return in.Op() == ir.Store && in.Operand(1) == s.alloca }
	return paths.Reach(start, overwrites, (*ir.Block).Successors)
}
