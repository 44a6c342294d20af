package compile

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// A nativeOp is the pair of instructions that do one operation on float and on double.
type nativeOp struct{ single, double bytecode.Op }

func (n nativeOp) on(t *ir.Type) bytecode.Op {
	if t == ir.Float {
		return n.single
	}
	return n.double
}

var nativeOps = map[arith.FloatOp]nativeOp{
	arith.FAdd:    {single: bytecode.FAdd32, double: bytecode.FAdd64},
	arith.FSub:    {single: bytecode.FSub32, double: bytecode.FSub64},
	arith.FMul:    {single: bytecode.FMul32, double: bytecode.FMul64},
	arith.FDiv:    {single: bytecode.FDiv32, double: bytecode.FDiv64},
	arith.Sqrt:    {single: bytecode.FSqrt32, double: bytecode.FSqrt64},
	arith.Compare: {single: bytecode.FCompare32, double: bytecode.FCompare64},
}

// isNative reports whether the machine has instructions of its own for a type. The others go through package arith.
func isNative(t *ir.Type) bool { return t == ir.Float || t == ir.Double }

// float applies an operation to numbers of any floating-point type.
func (c *codegen) float(op arith.FloatOp, t *ir.Type, parameter uint64, operands ...reg) reg {
	var x [3]reg
	copy(x[:], operands)
	if native, ok := nativeOps[op]; ok && isNative(t) {
		return c.compute(instr{Op: native.on(t), N: uint8(parameter), B: x[0], C: x[1]})
	}
	format := link.FormatOf(t)
	_, _, bits := op.Widths(format, parameter)
	in := instr{Op: bytecode.Float, N: uint8(format), K: uint16(op), B: x[0], C: x[1], D: x[2], X: parameter}
	return c.computeWords(arith.Words(bits), in)
}

func (c *codegen) floatCompare(predicate ir.Predicate, t *ir.Type, a, b reg) reg {
	return c.float(arith.Compare, t, uint64(predicate), a, b)
}

// multiplyAdd rounds twice, as x86-64 does unless told that it has FMA.
func (c *codegen) multiplyAdd(t *ir.Type, a, b, addend reg) reg {
	if isNative(t) {
		native := nativeOp{single: bytecode.FMulAdd32, double: bytecode.FMulAdd64}
		return c.compute(instr{Op: native.on(t), B: a, C: b, D: addend})
	}
	return c.float(arith.FAdd, t, 0, c.float(arith.FMul, t, 0, a, b), addend)
}

func (c *codegen) negate(t *ir.Type, a reg) reg {
	return c.integer(arith.Xor, signMagnitudeBits(t), a, c.minSigned(t.Bits()))
}

func (c *codegen) magnitude(t *ir.Type, a reg) reg {
	return c.integer(arith.And, signMagnitudeBits(t), a, c.maxSigned(t.Bits()))
}

func (c *codegen) copySign(t *ir.Type, a, signed reg) reg {
	magnitude := c.magnitude(t, a)
	sign := c.integer(arith.And, t.Bits(), signed, c.minSigned(t.Bits()))
	return c.integer(arith.Or, t.Bits(), magnitude, sign)
}

// signMagnitudeBits returns the width of a format whose top bit is its sign. It refuses ppc_fp128, which has two.
func signMagnitudeBits(t *ir.Type) int { return link.FormatOf(t).Bits() }

func (c *codegen) convertFloat(from, to *ir.Type, a reg) reg {
	switch {
	case from == ir.Float && to == ir.Double:
		return c.compute(instr{Op: bytecode.FExtend, B: a})
	case from == ir.Double && to == ir.Float:
		return c.compute(instr{Op: bytecode.FNarrow, B: a})
	}
	return c.float(arith.Convert, from, uint64(link.FormatOf(to)), a)
}

// floatToInteger translates fptosi and fptoui. A number out of range gives poison. For float and double,
// up to 64 bits, the result is then what x86-64 gives, so that it is the same on every host.
func (c *codegen) floatToInteger(signed bool, from *ir.Type, bits int, a reg) reg {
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
	// An unsigned 64-bit result is the signed one, low, unless that overflows to 1<<63. Then the bits below
	// the top one are those of a - 2^63.
	low := truncate(a, 1<<63)
	high := truncate(c.float(arith.FSub, ir.Double, 0, a, c.constant(math.Float64bits(1<<63))), 1<<63)
	overflowMask := c.integer(arith.AShr, 64, low, c.constant(63))
	return c.integer(arith.Or, 64, low, c.integer(arith.And, 64, high, overflowMask))
}

func (c *codegen) integerToFloat(signed bool, bits int, to *ir.Type, a reg) reg {
	if bits > 64 || !isNative(to) {
		if signed {
			return c.float(arith.FromSigned, to, uint64(bits), a)
		}
		return c.float(arith.FromUnsigned, to, uint64(bits), a)
	}
	fromSigned := nativeOp{single: bytecode.IntToF32, double: bytecode.IntToF64}
	convert := func(a reg, unusedBits int) reg {
		return c.compute(instr{Op: fromSigned.on(to), B: a, N: uint8(unusedBits)})
	}
	switch {
	case signed:
		return convert(a, 64-bits)
	case bits < 64:
		return convert(a, 0)
	}
	// A number that would read as negative is halved, converted and doubled.
	// The bit that is shifted out is kept as a sticky bit, so that it rounds the same way.
	shifted := c.integer(arith.LShr, 64, a, c.constant(1))
	sticky := c.integer(arith.And, 64, a, c.constant(1))
	half := convert(c.integer(arith.Or, 64, shifted, sticky), 0)
	return c.choose(c.isNegative(64, a), c.float(arith.FAdd, to, 0, half, half), convert(a, 0), 1)
}
