package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// moveConstant turns the move of a constant into a Const.
func (s *simplifier) moveConstant(in *bytecode.Instr) bool {
	value, ok := s.constant(in.B)
	if !ok {
		return false
	}
	return replace(in, bytecode.Instr{Op: bytecode.Const, X: value, Y: s.tagsOf(in.B)})
}

// returnConstant moves a constant result into the Return.
func (s *simplifier) returnConstant(in *bytecode.Instr) bool {
	value, ok := s.number(in.B)
	if !ok || value == 0 {
		return false
	}
	return replace(in, bytecode.Instr{Op: bytecode.Return, X: value})
}

var immediateForms = map[bytecode.Op]bytecode.Op{
	bytecode.Add: bytecode.AddImm, bytecode.Sub: bytecode.AddImm, bytecode.Mul: bytecode.MulImm,
	bytecode.And: bytecode.AndImm, bytecode.Or: bytecode.OrImm, bytecode.Xor: bytecode.XorImm,
	bytecode.Shl: bytecode.ShlImm, bytecode.LShr: bytecode.LShrImm, bytecode.AShr: bytecode.AShrImm,
}

// takeImmediate moves a constant second operand into field X.
func (s *simplifier) takeImmediate(in *bytecode.Instr) bool {
	value, ok := s.constant(in.C)
	isShift := in.Op == bytecode.Shl || in.Op == bytecode.LShr || in.Op == bytecode.AShr
	if givesPoison := isShift && value > uint64(int32(in.D)); !ok || givesPoison {
		return false
	}
	switch in.Op {
	case bytecode.Sub:
		value = -value
	case bytecode.Shl, bytecode.LShr:
		value &= in.X
	case bytecode.AShr: // AShrImm shifts left by N first, and its count must undo that too
		value = min(value&in.X+uint64(in.N), 63)
	}
	return replace(in, bytecode.Instr{Op: immediateForms[in.Op], N: in.N, B: in.B, X: value, Y: in.Y})
}

// takeSignedImmediate is [simplifier.takeImmediate] for a sum or a difference that is checked.
func (s *simplifier) takeSignedImmediate(in *bytecode.Instr) bool {
	value, ok := s.number(in.C)
	sum := bytecode.Instr{Op: bytecode.AddImmSigned, B: in.B, X: value, Y: in.Y}
	if in.Op == bytecode.SubSigned || in.Op == bytecode.SubTagged {
		sum.K, sum.X = bytecode.Negated, -value&in.Y
		ok = ok && sum.X != value // the most negative number has no opposite
	}
	return ok && replace(in, sum)
}

var taggedImmediateForms = map[bytecode.Op]bytecode.Op{
	bytecode.AndTagged: bytecode.AndImmTagged,
	bytecode.OrTagged:  bytecode.OrImmTagged,
	bytecode.XorTagged: bytecode.XorImmTagged,
}

// takeTaggedImmediate is [simplifier.takeImmediate] for tagged arithmetic. It settles whether the tag is kept.
func (s *simplifier) takeTaggedImmediate(in *bytecode.Instr) bool {
	if in.K == bytecode.Checked {
		return s.takeSignedImmediate(in)
	}
	value, ok := s.number(in.C)
	if !ok {
		return false
	}
	if op, isBitwise := taggedImmediateForms[in.Op]; isBitwise && in.Spares(value) {
		return replace(in, bytecode.Instr{Op: op, B: in.B, X: value})
	}
	if in.Op == bytecode.XorTagged { // a disguise, which keeps the tag by a longer rule
		return false
	}
	in.Op, _ = in.Op.PlainForm() // a sum becomes an AddImm, which keeps the tag
	return s.takeImmediate(in)
}

// foldConstant evaluates an operation that has an immediate, if its other operand is a constant too.
func (s *simplifier) foldConstant(in *bytecode.Instr) bool {
	value, ok := s.constant(in.B)
	if !ok {
		return false
	}
	switch in.Op {
	case bytecode.AddImm:
		return replace(in, bytecode.Instr{Op: bytecode.Const, X: (value + in.X) & in.Y, Y: s.tagsOf(in.B)})
	case bytecode.MulImm:
		value = (value * in.X) & in.Y
	case bytecode.AndImm:
		value &= in.X
	case bytecode.OrImm:
		value |= in.X
	case bytecode.XorImm:
		value ^= in.X
	case bytecode.ShlImm:
		value = (value << in.X) & in.Y
	case bytecode.LShrImm:
		value = (value >> in.X) & in.Y
	case bytecode.AShrImm:
		value = uint64(int64(value<<in.N)>>in.X) & in.Y
	default:
		return false
	}
	return replace(in, bytecode.Instr{Op: bytecode.Const, X: value})
}
