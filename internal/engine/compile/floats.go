package compile

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// nativeOps has the instructions for float and for double.
var nativeOps = map[arith.FloatOp][2]bytecode.Op{
	arith.FAdd:    {bytecode.FAdd32, bytecode.FAdd64},
	arith.FSub:    {bytecode.FSub32, bytecode.FSub64},
	arith.FMul:    {bytecode.FMul32, bytecode.FMul64},
	arith.FDiv:    {bytecode.FDiv32, bytecode.FDiv64},
	arith.Sqrt:    {bytecode.FSqrt32, bytecode.FSqrt64},
	arith.Compare: {bytecode.FCompare32, bytecode.FCompare64},
}

func isNative(t *ir.Type) bool { return t == ir.Float || t == ir.Double }

func pickWidth(t *ir.Type, ops [2]bytecode.Op) bytecode.Op { return ops[t.Bits()/64] }

// float applies an operation to numbers of any floating-point type.
func (c *compiler) float(op arith.FloatOp, t *ir.Type, parameter uint64, operands ...reg) reg {
	var x [3]reg
	copy(x[:], operands)
	if ops, ok := nativeOps[op]; ok && isNative(t) {
		return c.compute(instr{Op: pickWidth(t, ops), N: uint8(parameter), B: x[0], C: x[1]})
	}
	format := link.FormatOf(t)
	_, _, bits := op.Shape(format, parameter)
	in := instr{Op: bytecode.Float, N: uint8(format), K: uint16(op), B: x[0], C: x[1], D: x[2], X: parameter}
	return c.computeWords(arith.Words(bits), in)
}

func (c *compiler) floatCompare(predicate ir.Predicate, t *ir.Type, a, b reg) reg {
	return c.float(arith.Compare, t, uint64(predicate), a, b)
}

// multiplyAdd rounds twice, as x86-64 does unless told that it has FMA.
func (c *compiler) multiplyAdd(t *ir.Type, a, b, addend reg) reg {
	if isNative(t) {
		return c.compute(instr{Op: pickWidth(t, [2]bytecode.Op{bytecode.FMulAdd32, bytecode.FMulAdd64}), B: a, C: b, D: addend})
	}
	return c.float(arith.FAdd, t, 0, c.float(arith.FMul, t, 0, a, b), addend)
}

func (c *compiler) negate(t *ir.Type, a reg) reg {
	return c.integer(arith.Xor, signedWidth(t), a, c.signBit(t.Bits(), 0))
}

func (c *compiler) magnitude(t *ir.Type, a reg) reg {
	return c.integer(arith.And, signedWidth(t), a, c.signBit(t.Bits(), -1))
}

func (c *compiler) copySign(t *ir.Type, a, sign reg) reg {
	return c.integer(arith.Or, t.Bits(), c.magnitude(t, a), c.integer(arith.And, t.Bits(), sign, c.signBit(t.Bits(), 0)))
}

// signedWidth returns the width of a format whose top bit is its sign, and refuses any other.
func signedWidth(t *ir.Type) int { return link.FormatOf(t).Bits() }

func (c *compiler) convertFloat(from, to *ir.Type, a reg) reg {
	switch {
	case from == ir.Float && to == ir.Double:
		return c.compute(instr{Op: bytecode.FExtend, B: a})
	case from == ir.Double && to == ir.Float:
		return c.compute(instr{Op: bytecode.FNarrow, B: a})
	}
	return c.float(arith.Convert, from, uint64(link.FormatOf(to)), a)
}

// floatToInteger gives what x86-64 does for a number out of range, which is poison,
// so that the result is the same on every host.
func (c *compiler) floatToInteger(signed bool, from *ir.Type, bits int, a reg) reg {
	if bits > 64 || !isNative(from) {
		if signed {
			return c.float(arith.ToSigned, from, uint64(bits), a)
		}
		return c.resize(c.float(arith.ToSigned, from, uint64(bits+1), a), bits+1, bits)
	}
	if from == ir.Float {
		a = c.convertFloat(ir.Float, ir.Double, a)
	}
	truncate := func(a reg, limit float64) reg {
		return c.compute(instr{Op: bytecode.F64ToInt, B: a, X: math.Float64bits(limit), Y: bytecode.Mask(bits)})
	}
	switch {
	case bits < 32 || bits == 32 && signed:
		return truncate(a, 1<<31)
	case bits < 64 || signed:
		return truncate(a, 1<<63)
	}
	low := truncate(a, 1<<63)
	high := truncate(c.float(arith.FSub, ir.Double, 0, a, c.constant(math.Float64bits(1<<63))), 1<<63)
	return c.integer(arith.Or, 64, low, c.integer(arith.And, 64, high, c.integer(arith.AShr, 64, low, c.constant(63))))
}

func (c *compiler) integerToFloat(signed bool, bits int, to *ir.Type, a reg) reg {
	if bits > 64 || !isNative(to) {
		if signed {
			return c.float(arith.FromSigned, to, uint64(bits), a)
		}
		return c.float(arith.FromUnsigned, to, uint64(bits), a)
	}
	convert := func(a reg, unused int) reg {
		return c.compute(instr{Op: pickWidth(to, [2]bytecode.Op{bytecode.IntToF32, bytecode.IntToF64}), B: a, N: uint8(unused)})
	}
	switch {
	case signed:
		return convert(a, 64-bits)
	case bits < 64:
		return convert(a, 0)
	}
	// Halve a number that would read as negative. Its last bit is kept, so that it rounds the same way.
	half := convert(c.integer(arith.Or, 64, c.integer(arith.LShr, 64, a, c.constant(1)), c.integer(arith.And, 64, a, c.constant(1))), 0)
	return c.choose(c.isNegative(64, a), c.float(arith.FAdd, to, 0, half, half), convert(a, 0), 1)
}
