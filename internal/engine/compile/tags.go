package compile

import (
	"math/big"
	"math/bits"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// An integer that is as wide as a pointer may be one, so arithmetic on it gets
// the tagged forms, whose rules package bytecode gives. Package flow takes most of them out again.

func (c *Compiler) mayHoldPointer(width int) bool {
	return c.Layout.PointerBits() <= width && width <= 64
}

// addressBits returns the bits of an address that stand for so many bytes and more.
func (c *Compiler) addressBits(from uint64) uint64 {
	return bytecode.Mask(min(c.Layout.PointerBits(), memory.AddressBits)) &^ (from - 1)
}

// tagged returns the tagged form of an instruction on two registers, or the instruction itself if it has none.
func (c *Compiler) tagged(in instr) instr {
	spareBits := 64 - min(c.Layout.PointerBits(), memory.AddressBits+1) // above an address and its sign
	switch in.Op {
	case bytecode.Add:
		in.Op, in.X = bytecode.AddTagged, uint64(spareBits)
	case bytecode.Sub:
		in.Op, in.X = bytecode.SubTagged, uint64(spareBits)
	case bytecode.And:
		in.Op, in.X = bytecode.AndTagged, c.addressBits(memory.PageSize)
	case bytecode.Or:
		in.Op, in.X = bytecode.OrTagged, c.addressBits(memory.PageSize)
	case bytecode.Xor: // the link between neighbours in an XOR list is a small number, and no flag
		in.Op, in.X = bytecode.XorTagged, c.addressBits(heap.Granule)
	}
	return in
}

// binaryOperation translates one lane of an IR instruction on two integers.
func (c *codegen) binaryOperation(in *ir.Instruction, width int, a, b reg) reg {
	op := arith.IntOps[in.Op().String()]
	if op == arith.Sub {
		if distance, ok := c.distance(in, width, a, b); ok {
			return distance
		}
	}
	if op == arith.Add && c.mayHoldPointer(width) {
		c.noteDistanceByComplement(in, a, b)
	}
	if constant, ok := in.Operand(1).(ir.ConstInt); ok && width == 128 && constant.Big().Cmp(big.NewInt(64)) == 0 {
		if halves, isShift := c.shiftHalves(op, a); isShift {
			return halves
		}
	}
	if constant, ok := in.Operand(1).(ir.ConstInt); ok && c.mayHoldPointer(width) {
		if shift, isShift := taggedShift(op, width, constant.Uint64()); isShift {
			shift.B = a
			return c.compute(shift)
		}
	}
	return c.integer(op, width, a, b)
}

// shiftHalves shifts 128 bits by 64, which are often a pointer and its counter.
func (c *codegen) shiftHalves(op arith.IntOp, a reg) (shifted reg, ok bool) {
	if op != arith.Shl && op != arith.LShr {
		return 0, false
	}
	low, high := a+1, bytecode.Zero
	if op == arith.Shl {
		low, high = bytecode.Zero, a
	}
	shifted = c.newValue(2)
	c.move(shifted, low, 1)
	c.move(shifted+1, high, 1)
	return shifted, true
}

// taggedShift returns the instruction for an operation with a constant, if that is a shift which keeps a tag.
// A product or a quotient by a power of two is one too, as in (p + 15) / 16 * 16.
func taggedShift(op arith.IntOp, width int, constant uint64) (shift instr, ok bool) {
	count := constant
	if op == arith.Mul || op == arith.UDiv {
		if bits.OnesCount64(constant) != 1 {
			return instr{}, false
		}
		count = uint64(bits.TrailingZeros64(constant))
	}
	shift = instr{X: count, Y: bytecode.Mask(width)}
	switch op {
	case arith.Shl, arith.Mul:
		shift.Op = bytecode.ShlImmTagged
	case arith.LShr, arith.UDiv:
		shift.Op = bytecode.LShrImmTagged
	case arith.AShr:
		shift.Op, shift.N = bytecode.AShrImmTagged, uint8(64-width)
		shift.X += uint64(shift.N)
	default:
		return instr{}, false
	}
	takesHighHalf := op == arith.LShr && count == 32 && width == 64 // which may be a narrow pointer of its own
	return shift, count < bytecode.MaxTaggedShift || takesHighHalf
}
