package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// narrowOps has the instruction for each operation on up to 64 bits.
var narrowOps = [...]bytecode.Op{
	arith.Add: bytecode.Add, arith.Sub: bytecode.Sub, arith.Mul: bytecode.Mul,
	arith.UDiv: bytecode.UDiv, arith.SDiv: bytecode.SDiv, arith.URem: bytecode.URem, arith.SRem: bytecode.SRem,
	arith.Shl: bytecode.Shl, arith.LShr: bytecode.LShr, arith.AShr: bytecode.AShr,
	arith.And: bytecode.And, arith.Or: bytecode.Or, arith.Xor: bytecode.Xor,
}

// integer applies an operation to integers of any width. A unary one ignores b.
func (c *codegen) integer(op arith.IntOp, bits int, a, b reg) reg {
	if bits == 128 && (op == arith.And || op == arith.Or || op == arith.Xor) { // each half may be a pointer
		low, high := c.integer(op, 64, a, b), c.integer(op, 64, a+1, b+1)
		result := c.newValue(2)
		c.move(result, low, 1)
		c.move(result+1, high, 1)
		return result
	}
	if bits > 64 || int(op) >= len(narrowOps) {
		return c.wideInteger(op, bits, a, b, 0)
	}
	in := instr{Op: narrowOps[op], N: uint8(64 - bits), B: a, C: b, Y: bytecode.Mask(bits)}
	if op == arith.Shl || op == arith.LShr || op == arith.AShr {
		// X masks the count. Too large a count gives poison, but programs rely on its wrapping as on x86 and Arm.
		in.D, in.X = bytecode.AnyCount, 63
		if bits <= 32 {
			in.X = 31
		}
	}
	if c.mayHoldPointer(bits) {
		in = c.tagged(in)
	}
	return c.compute(in)
}

// wideInteger emits an operation that the machine hands to package arith.
func (c *codegen) wideInteger(op arith.IntOp, bits int, a, b reg, parameter uint64) reg {
	in := instr{Op: bytecode.Integer, K: uint16(op), B: a, C: b, X: uint64(bits), Y: parameter}
	return c.computeWords(arith.Words(op.ResultBits(bits, parameter)), in)
}

func (c *codegen) not(bits int, a reg) reg { return c.integer(arith.Xor, bits, a, c.number(bits, -1)) }

func (c *codegen) shiftRight(signed bool, bits int, a, count reg) reg {
	if signed {
		return c.integer(arith.AShr, bits, a, count)
	}
	return c.integer(arith.LShr, bits, a, count)
}

func (c *codegen) compare(predicate ir.Predicate, bits int, a, b reg) reg {
	comparison := arith.Comparisons[predicate.String()]
	if comparison.Swapped {
		a, b = b, a
	}
	if bits > 64 {
		holds := c.wideInteger(comparison.Op, bits, a, b, 0)
		if comparison.Negated {
			return c.not(1, holds)
		}
		return holds
	}
	in := instr{Op: bytecode.Less, B: a, C: b, X: signFor(comparison.Op == arith.SignedLess, bits)}
	switch {
	case predicate == ir.IntEQ:
		in.Op = bytecode.Equal
	case predicate == ir.IntNE:
		in.Op = bytecode.NotEqual
	case comparison.Negated:
		in.Op = bytecode.LessEqual // !(a < b) is b <= a
		in.B, in.C = b, a
	}
	return c.compute(in)
}

// signFor returns the bit to flip so that an unsigned comparison orders signed numbers.
func signFor(signed bool, bits int) uint64 {
	if signed {
		return 1 << (bits - 1)
	}
	return 0
}

func (c *codegen) isNegative(bits int, a reg) reg {
	return c.compare(ir.IntSLT, bits, a, c.number(bits, 0))
}

// minOrMax returns a if "a predicate b" holds, and else b. The predicate is a strict less or greater.
func (c *codegen) minOrMax(predicate ir.Predicate, bits int, a, b reg) reg {
	if bits > 64 {
		return c.choose(c.compare(predicate, bits, a, b), a, b, arith.Words(bits))
	}
	in := instr{Op: bytecode.Min, B: a, C: b, X: signFor(predicate == ir.IntSGT || predicate == ir.IntSLT, bits)}
	if predicate == ir.IntSGT || predicate == ir.IntUGT {
		in.Op = bytecode.Max
	}
	return c.compute(in)
}

// choose is a select between values of so many words.
func (c *codegen) choose(condition, then, otherwise reg, words int) reg {
	result := c.newValue(words)
	for i := range reg(words) {
		c.emit(instr{Op: bytecode.Select, A: result + i, B: condition, C: then + i, D: otherwise + i})
	}
	return result
}

func (c *codegen) selectInstruction(in *ir.Instruction) reg {
	if t := in.Type(); in.Operand(0).Type().Kind() == ir.VectorKind {
		return c.lanewise(t, in.Operands(), func(x []reg) reg { return c.choose(x[0], x[1], x[2], c.Words(t.Elem())) })
	}
	return c.choose(c.value(in.Operand(0)), c.value(in.Operand(1)), c.value(in.Operand(2)), c.Words(in.Type()))
}

// resize truncates or zero-extends an integer.
func (c *codegen) resize(a reg, from, to int) reg {
	have, want := arith.Words(from), arith.Words(to)
	cuts := to < from && to%64 != 0 // the highest word of the result loses some of its bits
	switch {
	case want == 1 && cuts && c.mayHoldPointer(to):
		return c.compute(instr{Op: bytecode.AndImmTagged, B: a, X: bytecode.Mask(to)})
	case want == 1 && cuts:
		return c.compute(instr{Op: bytecode.AndImm, B: a, X: bytecode.Mask(to)})
	case want <= have && !cuts:
		return a
	}
	result := c.newValue(want)
	kept := min(have, want)
	if cuts {
		kept--
		c.emit(instr{Op: bytecode.AndImm, A: result + reg(kept), B: a + reg(kept), X: bytecode.Mask(to % 64)})
	} else {
		c.fill(result+reg(kept), want-kept, 0)
	}
	c.move(result, a, kept)
	return result
}

// resizeSigned truncates or sign-extends an integer.
func (c *codegen) resizeSigned(a reg, from, to int) reg {
	switch {
	case to <= from:
		return c.resize(a, from, to)
	case to > 64:
		return c.wideInteger(arith.SignExtend, from, a, bytecode.Zero, uint64(to))
	}
	in := instr{Op: bytecode.AShrImm, B: a, N: uint8(64 - from), X: uint64(64 - from), Y: bytecode.Mask(to)}
	if c.mayHoldPointer(from) {
		in.Op = bytecode.AShrImmTagged
	}
	return c.compute(in)
}

// widen doubles the width of an integer, which makes room for a product.
func (c *codegen) widen(signed bool, bits int, a reg) reg {
	if signed {
		return c.resizeSigned(a, bits, 2*bits)
	}
	return c.resize(a, bits, 2*bits)
}

// clamp truncates an integer with saturation: one that does not fit gives the nearest value that does.
func (c *codegen) clamp(signed bool, a reg, from, to int) reg {
	if signed {
		a = c.minOrMax(ir.IntSLT, from, a, c.resize(c.maxSigned(to), to, from))
		a = c.minOrMax(ir.IntSGT, from, a, c.resizeSigned(c.minSigned(to), to, from))
	} else {
		a = c.minOrMax(ir.IntULT, from, a, c.resize(c.number(to, -1), to, from))
	}
	return c.resize(a, from, to)
}

// cast translates one lane of any cast but a bitcast.
func (c *codegen) cast(op ir.Opcode, from, to *ir.Type, a reg) reg {
	switch op {
	case ir.SExt:
		return c.resizeSigned(a, from.Bits(), to.Bits())
	case ir.FPTrunc, ir.FPExt:
		return c.convertFloat(from, to, a)
	case ir.FPToSI, ir.FPToUI:
		return c.floatToInteger(op == ir.FPToSI, from, to.Bits(), a)
	case ir.SIToFP, ir.UIToFP:
		return c.integerToFloat(op == ir.SIToFP, from.Bits(), to, a)
	}
	return c.resize(a, c.Bits(from), c.Bits(to))
}
