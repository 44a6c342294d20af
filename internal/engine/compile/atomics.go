package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// Threads take turns only at certain instructions, so an atomic operation is a load and a store with none between.

func (c *codegen) compareExchange(in *ir.Instruction) reg {
	t, address := in.Operand(1).Type(), c.value(in.Operand(0))
	old := c.load(address, t)
	width := int(c.Layout.BitsOf(t))
	found, expected := c.pack(old, t), c.pack(c.value(in.Operand(1)), t)
	var same reg
	if c.mayHoldPointer(width) { // the address may have been freed and have come back, which is often harmless
		same = c.compute(instr{Op: bytecode.Equal, N: bytecode.KeepsEither, B: found, C: expected})
	} else {
		same = c.compare(ir.IntEQ, width, found, expected)
	}
	same = c.freeze(same, ir.I1) // the two may be structs that have padding
	c.store(address, c.choose(same, c.value(in.Operand(2)), old, c.Words(t)), t)
	c.synchronize(instr{N: bytecode.AtomicExchange, B: address, C: same}, t, in.Orderings()...)
	return c.structOf(in, old, same)
}

func (c *codegen) readModifyWrite(in *ir.Instruction) reg {
	t, address, operand := in.Type(), c.value(in.Operand(0)), c.value(in.Operand(1))
	old := c.load(address, t)
	updated := c.buildVector(t, func(lane int) reg {
		return c.updatedValue(in.Operation(), t.Scalar(), c.laneOf(old, t, lane), c.laneOf(operand, t, lane))
	})
	c.store(address, updated, t)
	c.synchronize(instr{N: bytecode.AtomicUpdate, B: address}, t, in.Orderings()...)
	return old
}

// The operations of atomicrmw that are one operation here.
var (
	atomicIntegerOps = map[string]arith.IntOp{
		"add": arith.Add, "sub": arith.Sub, "and": arith.And, "or": arith.Or, "xor": arith.Xor,
	}
	atomicExtremes = map[string]ir.Predicate{"max": ir.IntSGT, "min": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}
	atomicFloatOps = map[string]arith.FloatOp{
		"fadd": arith.FAdd, "fsub": arith.FSub, "fmax": arith.MaxNumber, "fmin": arith.MinNumber,
		"fmaximum": arith.Maximum, "fminimum": arith.Minimum,
		"fmaximumnum": arith.MaxNumber, "fminimumnum": arith.MinNumber,
	}
)

// updatedValue returns what an atomicrmw stores in one lane.
func (c *codegen) updatedValue(operation string, t *ir.Type, old, operand reg) reg {
	width, words := c.Bits(t), c.Words(t)
	if op, ok := atomicIntegerOps[operation]; ok {
		return c.integer(op, width, old, operand)
	}
	if predicate, ok := atomicExtremes[operation]; ok {
		return c.minOrMax(predicate, width, old, operand)
	}
	if op, ok := atomicFloatOps[operation]; ok {
		return c.float(op, t, 0, old, operand)
	}
	switch operation {
	case "xchg":
		return operand
	case "nand":
		return c.not(width, c.integer(arith.And, width, old, operand))
	case "uinc_wrap":
		wraps := c.compare(ir.IntUGE, width, old, operand)
		return c.choose(wraps, c.number(width, 0), c.integer(arith.Add, width, old, c.number(width, 1)), words)
	case "udec_wrap": // zero wraps to all ones, so the lesser of the two is the operand then too
		less := c.integer(arith.Sub, width, old, c.number(width, 1))
		return c.minOrMax(ir.IntULT, width, less, operand)
	case "usub_cond":
		fits := c.compare(ir.IntUGE, width, old, operand)
		return c.choose(fits, c.integer(arith.Sub, width, old, operand), old, words)
	case "usub_sat":
		return c.saturating(arith.Sub, false, width, old, operand)
	}
	link.Refuse("atomicrmw %s is not supported", operation)
	return bytecode.Zero
}
