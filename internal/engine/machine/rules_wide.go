package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/knownbits"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// wideResult is [Machine.undefinedResult] for operands of several registers. It fills in the result.
func (m *Machine) wideResult(result []memory.Undefined, code *instr) []memory.Undefined {
	stride := 64 * uint64(arith.Words(int(code.X))) // of a lane, in bits
	if code.Op.Result() == bytecode.Update {
		m.copyUndefined(result, 0, code.A, 0, 64*uint64(len(result)))
	}
	switch code.Op {
	case bytecode.Splice:
		m.copyUndefined(result, 8*code.X, code.B, 8*code.Y, 8*uint64(code.D))
	case bytecode.Pack:
		for lane := range code.Y {
			m.copyUndefined(result, lane*code.X, code.B, lane*stride, code.X)
		}
	case bytecode.Unpack:
		for lane := range code.Y {
			m.copyUndefined(result, lane*stride, code.B, lane*code.X, code.X)
		}
	case bytecode.GetLane:
		m.copyUndefined(result, 0, code.B, m.fiber.at.r[code.C]%code.Y*stride, code.X)
		spoil(result, m.undefinedIn(code.C), int(code.X))
	case bytecode.SetLane:
		m.copyUndefined(result, m.fiber.at.r[code.C]%code.Y*stride, code.B, 0, code.X)
	case bytecode.Integer:
		m.integerResult(result, code)
	case bytecode.Float:
		_, _, resultBits := arith.FloatOp(code.K).Widths(softfloat.Format(code.N), code.X)
		spoil(result, m.worstOperand(code), resultBits)
	}
	return result
}

// copyUndefined replaces a run of bits of a result with those of some registers.
func (m *Machine) copyUndefined(result []memory.Undefined, to uint64, first bytecode.Reg, from, count uint64) {
	for count > 0 {
		part := min(count, 64-to%64, 64-from%64)
		place, word := bytecode.Mask(int(part))<<(to%64), &result[to/64]
		moved := shiftedLeft(shiftedRight(m.undefinedIn(first+bytecode.Reg(from/64)), from%64), to%64)
		*word = m.joined(word.Only(^place), moved.Only(place))
		to, from, count = to+part, from+part, count-part
	}
}

// spoil makes all of a result undefined, if anything of an operand is.
func spoil(result []memory.Undefined, operand memory.Undefined, width int) {
	for i := 0; i < len(result) && operand.Mask != 0; i++ {
		result[i] = operand.Becoming(bytecode.Mask(min(width-64*i, 64)))
	}
}

func divisorWords(code *instr) bytecode.Reg {
	if !slices.Contains([]arith.IntOp{arith.UDiv, arith.SDiv, arith.URem, arith.SRem}, arith.IntOp(code.K)) {
		return 0
	}
	return bytecode.Reg(arith.Words(int(code.X)))
}

func (m *Machine) integerResult(result []memory.Undefined, code *instr) {
	blamed, masks := m.worstOperand(code), make([]uint64, len(result))
	if !m.unknownInteger(masks, code) {
		spoil(result, blamed, arith.IntOp(code.K).ResultBits(int(code.X), code.Y))
		return
	}
	for i, mask := range masks {
		result[i] = blamed.Becoming(mask)
	}
}

var bitwiseRules = map[arith.IntOp]func(a, b knownbits.Value) knownbits.Value{
	arith.And: knownbits.And, arith.Or: knownbits.Or, arith.Xor: knownbits.Xor,
}

// unknownInteger fills in the masks of an Integer's result, or returns false if it has no finer rule than all bits.
func (m *Machine) unknownInteger(masks []uint64, code *instr) bool {
	op, width := arith.IntOp(code.K), int(code.X)
	a, b := m.valuesIn(code.B, width), []knownbits.Value{{}}
	if !op.IsUnary() {
		b = m.valuesIn(code.C, width)
	}
	isUnknown := func(v knownbits.Value) bool { return v.Unknown != 0 }
	switch op {
	case arith.And, arith.Or, arith.Xor:
		for i := range masks {
			masks[i] = bitwiseRules[op](a[i], b[i]).Unknown
		}
	case arith.Add, arith.Sub, arith.Mul: // carries go only upwards
		var below uint64
		for i := range masks {
			own := a[i].Unknown | b[i].Unknown
			masks[i] = (own | -own | below) & bytecode.Mask(min(width-64*i, 64))
			below |= -bit(own != 0)
		}
	case arith.Shl, arith.LShr, arith.AShr, arith.SignExtend, arith.ReverseBits, arith.ReverseBytes:
		unknown := make([]uint64, len(a))
		for i := range a {
			unknown[i] = a[i].Unknown
		}
		err := op.Apply(masks, unknown, m.fiber.at.r.span(code.C, len(b)), width, code.Y)
		return err == nil && !slices.ContainsFunc(b, isUnknown)
	case arith.Equal:
		for i := range a {
			if same := knownbits.Equal(a[i], b[i]); same.IsKnown && !same.Holds {
				return true
			}
		}
		return false
	case arith.TrailingZeros:
		masks[0] = knownbits.TrailingZeros(a[0], width)
		return width <= 64
	case arith.LeadingZeros:
		masks[0] = knownbits.LeadingZeros(a[0], width)
		return width <= 64
	case arith.CountOnes:
		masks[0] = knownbits.Ones(a[0], width)
		return width <= 64
	default:
		return false
	}
	return true
}

func (m *Machine) valuesIn(first bytecode.Reg, width int) []knownbits.Value {
	values := make([]knownbits.Value, arith.Words(width))
	for i := range values {
		values[i] = m.valueIn(first + bytecode.Reg(i))
	}
	return values
}
