package opt

import (
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// A site is one allocation, and what is known of its block.
type site struct {
	escape.Allocation
	*escape.Flow
	*survey
	call *ir.Instruction
}

// A survey is one round of a pass: the state that its sites share while they are judged, before any is edited.
type survey struct {
	analysis   *escape.Analysis
	stackLimit uint64

	removals removals
	growth   stackGrowth
	loops    *loopCache
}

func newSurvey(analysis *escape.Analysis, stackLimit uint64) *survey {
	return &survey{
		analysis:   analysis,
		stackLimit: stackLimit,
		removals:   newRemovals(),
		growth:     stackGrowth{},
		loops:      newLoopCache(analysis),
	}
}

func (s *survey) siteAt(call *ir.Instruction) site {
	allocation, _ := escape.AllocationOf(call)
	return site{Allocation: allocation, Flow: s.analysis.Of(call), survey: s, call: call}
}

func (s site) function() *ir.Function { return s.call.Block().Function() }

// isSurely reports whether a pointer is always made from this allocation's result.
// So it points into no other block, and is null only if the allocation fails.
func (s site) isSurely(pointer ir.Value) bool {
	origins := s.analysis.OriginsOf(pointer)
	return !origins.IsPartial && slices.Equal(origins.Values, []ir.Value{s.call})
}

// isSurelyOrNull also allows the pointer to be a constant null.
func (s site) isSurelyOrNull(pointer ir.Value) bool {
	origins := s.analysis.OriginsOf(pointer)
	isOther := func(origin ir.Value) bool { return origin != s.call && !isNull(origin) }
	return !origins.IsPartial && !slices.ContainsFunc(origins.Values, isOther)
}

func isNull(value ir.Value) bool { return value == ir.NewZero(ir.Ptr) }

// isOwnFree reports whether an instruction does nothing but free this allocation's block.
func (s site) isOwnFree(in *ir.Instruction) bool {
	release, ok := escape.ReleaseOf(in)
	if !ok || !release.IsPlain || release.Family != s.Family || len(in.Uses()) > 0 || in.Op() == ir.CallBr {
		return false
	}
	return s.isSurelyOrNull(in.Args()[release.Argument])
}

// droppableFrees returns the block's frees, if the block stays within its function and they can all be removed.
func (s site) droppableFrees() (frees []*ir.Instruction, why obstacle) {
	switch {
	case s.Captured != nil:
		return nil, because("it escapes %s", DescribeCapture(s.Captured))
	case s.Returned != nil:
		return nil, because("it is returned at %s", PlaceOf(s.Returned.First))
	case !s.IsPlain || s.call.Op() == ir.CallBr:
		return nil, because("this call of %s does more than allocate", NameOf(s.call.Callee()))
	case s.IsMixed:
		return nil, describeMixing()
	}
	for _, trail := range s.Freed {
		if !s.isOwnFree(trail.First) {
			return nil, s.describeForeignFree(trail)
		}
		frees = append(frees, trail.First)
	}
	return frees, s.watcherObstacle()
}

func describeMixing() obstacle {
	return because("it shares a variable with too many other pointers to follow: %d or more", escape.MaxOrigins)
}

func (s site) describeForeignFree(trail *escape.Trail) obstacle {
	call := trail.First
	switch release, isRelease := escape.ReleaseOf(call); {
	case isRelease && release.IsPlain && release.Family == s.Family:
		return because("the %s at %s may be given another block", NameOf(call.Callee()), PlaceOf(call))
	case trail.Inner != nil:
		return because("%s, called at %s, may free it at %s", NameOf(call.Callee()), PlaceOf(call), PlaceOf(trail.Last))
	}
	return because("%s may free it at %s", NameOf(call.Callee()), PlaceOf(call))
}

func (s site) describeCarrier(carrier *ir.Instruction) obstacle {
	const reason = "the block of one iteration may still be in use in the next"
	if carrier.Location() == nil && s.call.Location() != nil { // a phi has no source line
		return reason
	}
	return because("%s, by way of %s", reason, PlaceOf(carrier))
}

// nullTestOf returns the pointer that a value tests against null, or nil, and whether it is true for a null one.
func nullTestOf(value ir.Value) (pointer ir.Value, isTrueIfNull bool) {
	in, ok := value.(*ir.Instruction)
	isEquality := ok && in.Op() == ir.ICmp && (in.Predicate() == ir.IntEQ || in.Predicate() == ir.IntNE)
	if !isEquality {
		return nil, false
	}
	isTrueIfNull = in.Predicate() == ir.IntEQ
	switch left, right := in.Operand(0), in.Operand(1); {
	case isNull(right):
		return left, isTrueIfNull
	case isNull(left):
		return right, isTrueIfNull
	}
	return nil, false
}

// successorsAssuming returns a block's successors. If the block branches on whether
// a pointer is null, and isNotNull holds for that pointer, it leaves out the null path.
func successorsAssuming(block *ir.Block, isNotNull func(ir.Value) bool) []*ir.Block {
	successors, branch := block.Successors(), block.Terminator()
	if branch.Op() != ir.Br || len(successors) != 2 {
		return successors
	}
	switch pointer, isTrueIfNull := nullTestOf(branch.Operand(0)); {
	case pointer == nil || !isNotNull(pointer):
		return successors
	case isTrueIfNull:
		return successors[1:]
	}
	return successors[:1]
}
