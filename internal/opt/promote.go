package opt

import (
	"errors"
	"math/bits"

	"github.com/irrun/irrun/internal/escape"
	"github.com/irrun/irrun/ir"
)

// mallocAlignment is what malloc and operator new promise on every target that irrun runs.
const mallocAlignment = 16

// StackObstacle says why an allocation's block could not live on the stack, or returns "" if it could.
func StackObstacle(analysis *escape.Analysis, call *ir.Instruction, stackLimit uint64) string {
	_, why := planPromotion(survey{analysis, nests{}, stackLimit}.siteAt(call))
	return string(why)
}

// planPromotion is heap-to-stack: a small block that is done with when its function returns becomes an alloca.
func planPromotion(s site) (edit, obstacle) {
	frees, why := s.confine()
	if why != "" {
		return nil, why
	}
	size, isConstant := SizeOf(s.analysis, s.Allocation)
	alignment, isAligned := s.alignment()
	switch carrier, tailCall := s.analysis.CarriedBy(s.call), s.guaranteedTailCall(); {
	case !isConstant:
		return nil, "its size is not a constant"
	case size > s.stackLimit:
		return nil, because("its %d bytes are over the limit of %d", size, s.stackLimit)
	case !isAligned:
		return nil, "its alignment is not a small constant"
	case carrier != nil:
		return nil, s.describeCarrier(carrier)
	case tailCall != nil:
		return nil, because("it goes to the guaranteed tail call at %s, which outlives the frame", PlaceOf(tailCall))
	case s.analysis.IsRecursive(s.function()):
		return nil, because("%s may be recursive, and each of its frames would grow", NameOf(s.function()))
	case s.analysis.CallsSetjmp(s.function()):
		return nil, because("%s calls setjmp, so any part of it may run again", NameOf(s.function()))
	}
	return func() error { return s.promote(ir.ArrayType(size, ir.I8), alignment, frees) }, ""
}

func (s site) alignment() (uint64, bool) {
	if s.Alignment == nil {
		return mallocAlignment, true
	}
	asked, ok := constantOf(s.analysis, s.Alignment, deepestExpression)
	if !ok {
		return 0, false
	}
	return max(asked.Uint64(), mallocAlignment), bits.OnesCount64(asked.Uint64()) == 1 && asked.Uint64() <= DefaultStackLimit
}

func (s site) guaranteedTailCall() *ir.Instruction {
	for _, use := range s.Uses {
		in := use.User.(*ir.Instruction)
		if in.Has(ir.MustTail) || in.Has(ir.Tail) && (in.Convention() == "tailcc" || in.Convention() == "swifttailcc") {
			return in
		}
	}
	return nil
}

func (s site) promote(storage *ir.Type, alignment uint64, frees []*ir.Instruction) error {
	entry, here := atEntry(s.function()), ir.Before(s.call)
	alloca := entry.Alloca(storage, alignment).Named(s.call.Name())
	if s.Zeroed {
		here.Store(ir.NewZero(storage), alloca)
	}
	for _, use := range s.Uses {
		use.User.(*ir.Instruction).Clear(ir.Tail) // which promises that the callee sees no alloca
	}
	return errors.Join(entry.Err(), here.Err(), erase(frees...), ir.ReplaceAllUses(s.call, alloca), erase(s.call))
}
