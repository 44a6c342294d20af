package opt

import (
	"math/big"
	"slices"

	"github.com/irrun/irrun/internal/escape"
	"github.com/irrun/irrun/ir"
)

// A site is one allocation, and what is known of its block.
type site struct {
	escape.Allocation
	*escape.Flow
	survey
	call *ir.Instruction
}

// A survey is what all the sites are judged by, before any of them is edited.
type survey struct {
	analysis   *escape.Analysis
	loops      nests
	stackLimit uint64
}

func (s survey) siteAt(call *ir.Instruction) site {
	allocation, _ := escape.AllocationOf(call)
	return site{allocation, s.analysis.Of(call), s, call}
}

func (s site) function() *ir.Function { return s.call.Block().Function() }

// isSurely reports whether a pointer can point into no other block, and is null only if the allocation fails.
func (s site) isSurely(pointer ir.Value) bool {
	return slices.Equal(s.analysis.Origins(pointer), []ir.Value{s.call})
}

func (s site) isSurelyOrNull(pointer ir.Value) bool {
	return !slices.ContainsFunc(s.analysis.Origins(pointer), func(origin ir.Value) bool { return origin != s.call && !isNull(origin) })
}

func isNull(value ir.Value) bool { return value == ir.NewZero(ir.Ptr) }

// isOwnFree reports whether an instruction does nothing but free this allocation's block.
func (s site) isOwnFree(in *ir.Instruction) bool {
	release, ok := escape.ReleaseOf(in)
	return ok && release.IsPlain && release.Family == s.Family && len(in.Uses()) == 0 && s.isSurelyOrNull(in.Args()[release.Argument])
}

// confine returns the block's frees if it stays within its function, and they can all be dropped.
func (s site) confine() (frees []*ir.Instruction, why obstacle) {
	switch {
	case s.Captured != nil:
		return nil, because("it escapes %s", DescribeCapture(s.Captured))
	case s.Returned != nil:
		return nil, because("it is returned at %s", PlaceOf(s.Returned[0]))
	case !s.IsPlain || s.call.Op() == ir.CallBr:
		return nil, because("this call of %s does more than allocate", NameOf(s.call.Callee()))
	}
	for _, trail := range s.Freed {
		if !s.isOwnFree(trail[0]) {
			return nil, s.describeForeignFree(trail)
		}
		frees = append(frees, trail[0])
	}
	return frees, ""
}

func (s site) describeForeignFree(trail escape.Trail) obstacle {
	call := trail[0]
	switch release, isRelease := escape.ReleaseOf(call); {
	case isRelease && release.IsPlain && release.Family == s.Family:
		return because("the %s at %s may be given another block", NameOf(call.Callee()), PlaceOf(call))
	case len(trail) > 1:
		return because("%s, called at %s, may free it at %s", NameOf(call.Callee()), PlaceOf(call), PlaceOf(trail[len(trail)-1]))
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

// nullTest returns whether an instruction is true for a null pointer, if it tests this block against null.
func (s site) nullTest(value ir.Value) (isTrueIfNull, ok bool) {
	in, ok := value.(*ir.Instruction)
	if !ok || in.Op() != ir.ICmp || in.Predicate() != ir.IntEQ && in.Predicate() != ir.IntNE {
		return false, false
	}
	left, right := in.Operand(0), in.Operand(1)
	return in.Predicate() == ir.IntEQ, isNull(right) && s.isSurely(left) || isNull(left) && s.isSurely(right)
}

// SizeOf returns the bytes that an allocation asks for, if they are a constant.
func SizeOf(analysis *escape.Analysis, allocation escape.Allocation) (size uint64, ok bool) {
	product := big.NewInt(1)
	for _, factor := range allocation.Factors {
		value, ok := constantOf(analysis, factor, deepestExpression)
		if !ok {
			return 0, false
		}
		product.Mul(product, new(big.Int).SetUint64(value.Uint64()))
	}
	return product.Uint64(), len(allocation.Factors) > 0 && product.IsUint64()
}

// deepestExpression bounds the search through a size's arithmetic, which slots can make cyclic.
const deepestExpression = 8

// constantOf does the little arithmetic that unoptimised code leaves in a size such as n * sizeof *p.
func constantOf(analysis *escape.Analysis, value ir.Value, depth int) (ir.ConstInt, bool) {
	in, isComputed := value.(*ir.Instruction)
	if !isComputed || depth == 0 || in.Type().Kind() != ir.IntKind || in.Type().Bits() > 64 {
		constant, ok := value.(ir.ConstInt)
		return constant, ok && constant.Type().Bits() <= 64
	}
	switch in.Op() {
	case ir.Load:
		if stores := analysis.StoresSeenBy(in); len(stores) == 1 {
			return constantOf(analysis, stores[0].Operand(0), depth-1)
		}
	case ir.SExt:
		operand, ok := constantOf(analysis, in.Operand(0), depth-1)
		if ok {
			return ir.NewInt(in.Type(), operand.Int64()), true
		}
	case ir.ZExt, ir.Trunc:
		operand, ok := constantOf(analysis, in.Operand(0), depth-1)
		if ok {
			return ir.NewInt(in.Type(), int64(operand.Uint64())), true
		}
	case ir.Add, ir.Sub, ir.Mul:
		left, isLeftKnown := constantOf(analysis, in.Operand(0), depth-1)
		right, isRightKnown := constantOf(analysis, in.Operand(1), depth-1)
		if isLeftKnown && isRightKnown {
			l, r := left.Int64(), right.Int64()
			return ir.NewInt(in.Type(), map[ir.Opcode]int64{ir.Add: l + r, ir.Sub: l - r, ir.Mul: l * r}[in.Op()]), true
		}
	}
	return ir.ConstInt{}, false
}
