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

// A survey is what all the sites are judged by, before any of them is edited.
type survey struct {
	analysis   *escape.Analysis
	stackLimit uint64

	removals removals
	frames   frames
	loops    nests
}

func newSurvey(analysis *escape.Analysis, stackLimit uint64) *survey {
	return &survey{analysis, stackLimit, newRemovals(), frames{}, nests{}}
}

func (s *survey) siteAt(call *ir.Instruction) site {
	allocation, _ := escape.AllocationOf(call)
	return site{allocation, s.analysis.Of(call), s, call}
}

func (s site) function() *ir.Function { return s.call.Block().Function() }

// isSurely reports whether a pointer can point into no other block, and is null only if the allocation fails.
func (s site) isSurely(pointer ir.Value) bool {
	origins := s.analysis.OriginsOf(pointer)
	return !origins.IsPartial && slices.Equal(origins.Values, []ir.Value{s.call})
}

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

// confine returns the block's frees if it stays within its function, and they can all be dropped.
func (s site) confine() (frees []*ir.Instruction, why obstacle) {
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
	return frees, s.whoWatches()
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
	if !ok || in.Op() != ir.ICmp || in.Predicate() != ir.IntEQ && in.Predicate() != ir.IntNE {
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

// successorsAssuming leaves out the path that a block takes for a null pointer, if the pointer is taken to be none.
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
