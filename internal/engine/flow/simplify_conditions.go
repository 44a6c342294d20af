package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// jumpForms pairs each comparison with the jump that makes the same test.
var jumpForms = map[bytecode.Op]bytecode.Op{
	bytecode.Equal:      bytecode.JumpEqual,
	bytecode.NotEqual:   bytecode.JumpNotEqual,
	bytecode.Less:       bytecode.JumpLess,
	bytecode.LessEqual:  bytecode.JumpLessEqual,
	bytecode.InRange:    bytecode.JumpInRange,
	bytecode.FCompare32: bytecode.JumpF32,
	bytecode.FCompare64: bytecode.JumpF64,
}

// opposites pairs each integer test of two registers with the one that holds when it fails, given swapped operands.
var opposites = map[bytecode.Op]bytecode.Op{
	bytecode.Equal: bytecode.NotEqual, bytecode.JumpEqual: bytecode.JumpNotEqual,
	bytecode.NotEqual: bytecode.Equal, bytecode.JumpNotEqual: bytecode.JumpEqual,
	bytecode.Less: bytecode.LessEqual, bytecode.JumpLess: bytecode.JumpLessEqual,
	bytecode.LessEqual: bytecode.Less, bytecode.JumpLessEqual: bytecode.JumpLess,
}

// invert makes a comparison or a conditional jump test the opposite.
func invert(in *bytecode.Instr) {
	switch in.Op {
	case bytecode.Equal, bytecode.NotEqual, bytecode.JumpEqual, bytecode.JumpNotEqual:
		in.Op = opposites[in.Op]
	case bytecode.Less, bytecode.LessEqual, bytecode.JumpLess, bytecode.JumpLessEqual:
		in.Op = opposites[in.Op]
		in.B, in.C = in.C, in.B
	case bytecode.InRange, bytecode.JumpInRange:
		// The complement starts just past the range, and wraps round. It is not empty, as no range has all values.
		in.X += in.Y + 1
		in.Y = allBits - in.Y - 1
	default: // a test of floats
		const allOutcomes = 0b1111 // unordered, less, greater, equal
		in.N ^= allOutcomes
	}
}

// compareWithConstant turns a comparison with a constant into an InRange, which needs no register for it:
//
//	x < 10, unsigned   becomes   x-0 <= 9
func (s *simplifier) compareWithConstant(in *bytecode.Instr) bool {
	test, isInverted := *in, false
	if !s.isConstant(test.C) {
		if !s.isConstant(test.B) {
			return false
		}
		// Put the constant on the right: k < x is the opposite of x <= k.
		test.Op = opposites[test.Op]
		test.B, test.C = test.C, test.B
		isInverted = true
	}
	if test.Op == bytecode.NotEqual {
		test.Op = bytecode.Equal
		isInverted = !isInverted
	}
	limit, _ := s.constant(test.C)
	inRange, ok := asRange(test, limit)
	if !ok {
		return false
	}
	if isInverted {
		invert(&inRange)
	}
	return replace(in, inRange)
}

// asRange returns the InRange for a test of r[B] against a limit, or false if it would hold for no value or for all.
// A signed range starts at the sign bit and wraps round. On its way it may take
// in values that are too wide for the type, which does no harm as they never occur.
func asRange(test bytecode.Instr, limit uint64) (bytecode.Instr, bool) {
	between := func(first, last uint64) bytecode.Instr {
		return bytecode.Instr{Op: bytecode.InRange, B: test.B, X: first, Y: last - first}
	}
	lowest := test.X // the sign bit, or 0
	switch test.Op {
	case bytecode.Less:
		justBelowLimit := ((limit ^ lowest) - 1) ^ lowest
		return between(lowest, justBelowLimit), limit != lowest
	case bytecode.LessEqual:
		return between(lowest, limit), limit-lowest != allBits
	}
	return between(limit, limit), true
}

// foldCondition replaces a test of a comparison's result with the comparison itself.
// The compiler emits a branch as a JumpInRange on its condition, so this is what fuses the two.
func (s *simplifier) foldCondition(in *bytecode.Instr) bool {
	test := *s.foldable(in.B)
	if isEquality := in.Y == 0; isEquality && test.Op == bytecode.XorImm { // x^k == n becomes x == n^k
		in.B = test.B
		in.X ^= test.X
		return true
	}
	jump, isComparison := jumpForms[test.Op]
	holdsFor := func(value uint64) bool { return value-in.X <= in.Y }
	if !isComparison || holdsFor(0) == holdsFor(1) {
		return false
	}
	if in.Op.Jumps() {
		test.Op = jump
	}
	if holdsFor(0) {
		invert(&test)
	}
	return replace(in, test)
}
