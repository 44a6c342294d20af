package opt

import (
	"cmp"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// FitsOnStack reports whether an allocation's block could live on the stack, if it were the only one to move.
func FitsOnStack(analysis *escape.Analysis, call *ir.Instruction, stackLimit uint64) bool {
	_, why := planPromotion(newSurvey(analysis, stackLimit).siteAt(call))
	return why == ""
}

// planPromotion is heap-to-stack: a small block that does not outlive its function becomes an alloca.
func planPromotion(s site) (edit, obstacle) {
	frees, why := s.droppableFrees()
	if why != "" {
		return nil, why
	}
	size, isConstant := SizeOf(s.analysis, s.Allocation)
	alignment, isAligned := s.alignment()
	switch {
	case !isConstant:
		return nil, "its size is not a constant"
	case size > s.stackLimit:
		return nil, because("its %d bytes are over the limit of %d", size, s.stackLimit)
	case !isAligned:
		return nil, "its alignment is not a small constant"
	}
	if carrier := s.analysis.CarriedBy(s.call, s.Flow); carrier != nil {
		return nil, s.describeCarrier(carrier)
	}
	if why := cmp.Or(s.useObstacle(), s.frameObstacle(), s.failureObstacle()); why != "" {
		return nil, why
	}
	size = max(size, 1) // or two empty blocks could have one address
	if why := s.growFrame(size, alignment); why != "" {
		return nil, why
	}
	return func(edits *surgery) { s.promote(edits, ir.ArrayType(size, ir.I8), alignment, frees) }, ""
}

// useObstacle looks for a use that would mean something else for an alloca.
func (s site) useObstacle() obstacle {
	for _, use := range s.Uses {
		in := use.User.(*ir.Instruction)
		if isGuaranteedTailCall(in) {
			return because("it goes to the guaranteed tail call at %s, which outlives the frame", PlaceOf(in))
		}
		if family := escape.IntrinsicFamily(in); family == "lifetime" || family == "invariant" {
			return describeUse(in)
		}
	}
	return ""
}

func isGuaranteedTailCall(in *ir.Instruction) bool {
	if in.Has(ir.MustTail) {
		return true
	}
	return in.Has(ir.Tail) && (in.Convention() == "tailcc" || in.Convention() == "swifttailcc")
}

// frameObstacle says why the function's frame is no place for the block.
func (s site) frameObstacle() obstacle {
	switch f := s.function(); {
	case s.analysis.IsRecursive(f):
		return because("%s may be recursive, and each of its frames would grow", NameOf(f))
	case s.analysis.CallsSetjmp(f):
		return because("%s calls setjmp, so any part of it may run again", NameOf(f))
	case isCoroutine(f):
		return because("%s is a coroutine, whose frame is on the heap", NameOf(f))
	}
	return ""
}

func isCoroutine(f *ir.Function) bool {
	attributes := f.Attributes().Function
	return attributes.Has("presplitcoroutine") || attributes.Has("coroutine.presplit")
}

func (s site) promote(edits *surgery, storage *ir.Type, alignment uint64, frees []*ir.Instruction) {
	alloca := edits.atEntry(s.function()).Alloca(storage, alignment).Named(s.call.Name())
	if s.Zeroed {
		edits.Before(s.call).Store(ir.NewZero(storage), alloca)
	}
	for _, use := range s.Uses {
		use.User.(*ir.Instruction).Clear(ir.Tail) // tail promises that the callee is given no alloca
	}
	edits.erase(frees...)
	edits.replace(s.call, alloca)
}

// maxStackGrowth bounds what the moved blocks add to any chain of calls. It is half of the usual native stack.
const maxStackGrowth = 4 << 20

// stackGrowth holds the bytes that moved blocks add to the stack, from each function down its deepest chain of calls.
type stackGrowth map[*ir.Function]uint64

// enterGroup starts the growth of each function in a call group at the greatest growth of the group's callees.
func (s *survey) enterGroup(group []*ir.Function) {
	var deepest uint64
	for _, f := range group {
		for _, callee := range s.analysis.Callees(f) {
			deepest = max(deepest, s.growth[callee])
		}
	}
	for _, f := range group {
		s.growth[f] = deepest
	}
}

// growFrame adds the block to its function's growth, unless that would pass the limit.
func (s site) growFrame(size, alignment uint64) obstacle {
	limit := max(maxStackGrowth, s.stackLimit)
	used := s.growth[s.function()]
	if used > limit-size {
		return because("the blocks that are moved would add over %d bytes to the stack", limit)
	}
	s.growth[s.function()] = used + (size+alignment-1)/alignment*alignment
	return ""
}
