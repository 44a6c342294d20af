package diagnose

import (
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// A blockType is what the program has taken a heap block for, going by what it did with the new pointer.
type blockType struct {
	elem    *debuginfo.Type // of which it holds one or more; nil if that is not known
	start   int64           // of the first: new[] may put a count before it
	pointer string          // the program's name for a pointer to the first, or ""
}

// typeOfBlock takes the stack of an allocation. It goes out through the functions that have returned the pointer.
func (d *Describer) typeOfBlock(origin uint32) blockType {
	s := &typeSearch{describer: d}
	for _, call := range d.callersIn(d.machine.Recorded(origin)) {
		if call == nil || !call.IsCall() {
			break
		}
		s.allocated, s.isReturned, s.seen = debuginfo.AllocatedBy(call), false, map[ir.Value]bool{}
		s.follow(call, 0)
		s.offer(blockType{elem: s.allocated}, call)
		if !s.isReturned {
			break
		}
	}
	return s.found
}

type typeSearch struct {
	describer  *Describer
	found      blockType
	allocated  *debuginfo.Type // as the current call states it
	isReturned bool
	seen       map[ir.Value]bool
}

// follow takes a pointer at an offset in the block.
func (s *typeSearch) follow(pointer *ir.Instruction, offset int64) {
	if s.seen[pointer] || len(s.seen) == maxVisits {
		return
	}
	s.seen[pointer] = true
	function := pointer.Block().Function()
	if !isAsWritten(function) {
		for _, variable := range debuginfo.Holding(function, pointer) {
			s.offer(blockType{targetType(variable.Type), offset, variable.Name}, pointer)
		}
	}
	for _, use := range pointer.Uses() {
		switch in := use.User.(*ir.Instruction); {
		case in.Op() == ir.BitCast, in.Op() == ir.Phi:
			s.follow(in, offset)
		case in.Op() == ir.GetElementPtr && s.allocated != nil && hasAnyPrefix(calledName(pointer), "_Zna"):
			if count, isConstant := s.describer.constantOffsetOf(in); isConstant && in.ElemType() == ir.I8 {
				s.follow(in, count)
			}
		case in.Op() == ir.Store && use.Index == 0:
			s.followStore(in, offset)
		case in.Op() == ir.Ret && offset == 0:
			s.isReturned = true
			s.offer(blockType{elem: targetType(debuginfo.ResultOf(function))}, in)
		}
	}
}

func (s *typeSearch) followStore(store *ir.Instruction, offset int64) {
	function, address, layout := store.Block().Function(), store.Operand(1), s.describer.program.Layout
	if isAsWritten(function) {
		place := debuginfo.ScalarAt(function, layout, address, layout.StoreSize(store.Operand(0).Type()))
		s.offer(blockType{targetType(place.Type()), offset, place.Name}, store)
	}
	if !isPrivateLocal(address) {
		return
	}
	for _, load := range usersOf(address, ir.Load) {
		if onlyStoreTo(address) == store || s.describer.isResultSlot(address) {
			s.follow(load, offset)
		}
	}
}

// offer keeps the first type that it is given, and the first plain name that agrees with that.
func (s *typeSearch) offer(candidate blockType, at *ir.Instruction) {
	if candidate.elem.Size() == 0 {
		return
	}
	if s.found.elem == nil {
		s.found = blockType{elem: candidate.elem, start: candidate.start}
		if s.allocated.Size() != 0 { // the pointer may be to a base
			s.found.elem = s.allocated
		}
	}
	isPlain := !strings.ContainsAny(candidate.pointer, "[*") && candidate.pointer != "this"
	agrees := candidate.elem.Size() == s.found.elem.Size() && candidate.start == s.found.start
	if s.found.pointer == "" && isPlain && agrees && !s.describer.FramesOf(at).innermost().Library {
		s.found.pointer = candidate.pointer
	}
}

// targetType returns what a pointer points at, and nil for any other type.
func targetType(pointer *debuginfo.Type) *debuginfo.Type {
	if pointer.Underlying().Kind() != debuginfo.Pointer {
		return nil
	}
	return pointer.Underlying().Elem()
}
