package compile

import (
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// There is one thread, so an atomic operation is a load and a store.
func (c *compiler) compareExchange(in *ir.Instruction) reg {
	t, address := in.Operand(1).Type(), c.value(in.Operand(0))
	old := c.load(address, t)
	width := int(c.Layout.BitsOf(t))
	same := c.compare(ir.IntEQ, width, c.pack(old, t), c.pack(c.value(in.Operand(1)), t))
	c.store(address, c.choose(same, c.value(in.Operand(2)), old, c.Words(t)), t)
	return c.structOf(in, old, same)
}

func (c *compiler) readModifyWrite(in *ir.Instruction) reg {
	t, address, operand := in.Type(), c.value(in.Operand(0)), c.value(in.Operand(1))
	old := c.load(address, t)
	c.store(address, c.buildVector(t, func(lane int) reg {
		return c.modify(in.Operation(), t.Scalar(), c.laneOf(old, t, lane), c.laneOf(operand, t, lane))
	}), t)
	return old
}

var (
	atomicIntegerOps = map[string]arith.IntOp{"add": arith.Add, "sub": arith.Sub, "and": arith.And, "or": arith.Or, "xor": arith.Xor}
	atomicExtremes   = map[string]ir.Predicate{"max": ir.IntSGT, "min": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}
	atomicFloatOps   = map[string]arith.FloatOp{
		"fadd": arith.FAdd, "fsub": arith.FSub, "fmax": arith.MaxNumber, "fmin": arith.MinNumber,
		"fmaximum": arith.Maximum, "fminimum": arith.Minimum, "fmaximumnum": arith.MaxNumber, "fminimumnum": arith.MinNumber,
	}
)

func (c *compiler) modify(operation string, t *ir.Type, old, operand reg) reg {
	width, words := c.Bits(t), c.Words(t)
	if op, ok := atomicIntegerOps[operation]; ok {
		return c.integer(op, width, old, operand)
	}
	if predicate, ok := atomicExtremes[operation]; ok {
		return c.extreme(predicate, width, old, operand)
	}
	if op, ok := atomicFloatOps[operation]; ok {
		return c.float(op, t, 0, old, operand)
	}
	switch operation {
	case "xchg":
	case "nand":
		return c.not(width, c.integer(arith.And, width, old, operand))
	case "uinc_wrap":
		return c.choose(c.compare(ir.IntUGE, width, old, operand), c.number(width, 0), c.integer(arith.Add, width, old, c.number(width, 1)), words)
	case "udec_wrap":
		less := c.integer(arith.Sub, width, old, c.number(width, 1))
		return c.extreme(ir.IntULT, width, less, operand)
	case "usub_cond":
		return c.choose(c.compare(ir.IntUGE, width, old, operand), c.integer(arith.Sub, width, old, operand), old, words)
	case "usub_sat":
		return c.saturating(arith.Sub, false, width, old, operand)
	default:
		link.Refuse("atomicrmw %s is not supported", operation)
	}
	return operand
}
