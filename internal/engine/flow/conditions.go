package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// jumpForms pairs each comparison with the jump that makes the same test.
var jumpForms = map[bytecode.Op]bytecode.Op{
	bytecode.Equal: bytecode.JumpEqual, bytecode.NotEqual: bytecode.JumpNotEqual,
	bytecode.Less: bytecode.JumpLess, bytecode.LessEqual: bytecode.JumpLessEqual,
	bytecode.InRange: bytecode.JumpInRange, bytecode.FCompare32: bytecode.JumpF32, bytecode.FCompare64: bytecode.JumpF64,
}

// invert makes a comparison or a conditional jump test the opposite.
func invert(in *bytecode.Instr) {
	switch in.Op {
	case bytecode.Equal, bytecode.JumpEqual:
		in.Op++
	case bytecode.NotEqual, bytecode.JumpNotEqual:
		in.Op--
	case bytecode.Less, bytecode.JumpLess:
		in.Op, in.B, in.C = in.Op+1, in.C, in.B
	case bytecode.LessEqual, bytecode.JumpLessEqual:
		in.Op, in.B, in.C = in.Op-1, in.C, in.B
	case bytecode.InRange, bytecode.JumpInRange:
		in.X, in.Y = in.X+in.Y+1, ^in.Y-1 // no range is ever all values
	default:
		in.N ^= 15
	}
}

// compareWithConstant turns a comparison with a constant into a range. A signed
// range may wrap through values too wide for the type, which never occur.
func (s *simplifier) compareWithConstant(in *bytecode.Instr) bool {
	test := *in
	if _, ok := s.constant(test.C); !ok {
		if _, ok := s.constant(test.B); !ok {
			return false
		}
		invert(&test)
		if test.Op == bytecode.Equal || test.Op == bytecode.NotEqual {
			test.B, test.C = test.C, test.B
		}
	}
	inverted := test.Op != in.Op
	limit, _ := s.constant(test.C)
	result := bytecode.Instr{Op: bytecode.InRange, B: test.B, X: limit}
	switch lowest := test.X; test.Op {
	case bytecode.NotEqual:
		inverted = !inverted
	case bytecode.Less:
		if limit == lowest {
			return false
		}
		result.X, result.Y = lowest, rangeEnd(limit, lowest)-lowest
	case bytecode.LessEqual:
		if result.X, result.Y = lowest, limit-lowest; result.Y == allBits {
			return false
		}
	}
	if inverted {
		invert(&result)
	}
	return become(in, result)
}

// rangeEnd returns the value just below limit, in the order that a sign bit gives.
func rangeEnd(limit, signBit uint64) uint64 { return ((limit ^ signBit) - 1) ^ signBit }

// foldCondition replaces a test of a comparison's result with the comparison.
func (s *simplifier) foldCondition(in *bytecode.Instr) bool {
	test := *s.foldable(in.B)
	if test.Op == bytecode.XorImm && in.Y == 0 {
		in.B, in.X = test.B, in.X^test.X
		return true
	}
	_, isComparison := jumpForms[test.Op]
	whenFalse, whenTrue := 0-in.X <= in.Y, 1-in.X <= in.Y
	if !isComparison || whenFalse == whenTrue {
		return false
	}
	if whenFalse {
		invert(&test)
	}
	if in.Op.Jumps() {
		test.Op = jumpForms[test.Op]
	}
	return become(in, test)
}
