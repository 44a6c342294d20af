package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// translateNext translates the first of the instructions that are left in a block, with any
// after it that make one operation with it. It returns how many it has translated.
func (c *codegen) translateNext(rest []*ir.Instruction) int {
	in := rest[0]
	c.credit += creditEarned * (1 + len(in.Operands()))
	c.tickBefore(in)
	if in.IsCall() {
		c.checkFieldArguments(in)
	}
	if in.Has(ir.MustTail) && in.Op() == ir.Call {
		c.popShadowEntry()
	}
	// An entry on the shadow stack must outlive any call but a musttail, so its frame cannot be reused.
	if c.isTailCall(rest) && (c.shadow == nil || in.Has(ir.MustTail)) {
		c.tailCall(in)
		return len(rest)
	}
	if c.isLargeCopy(rest) {
		c.copyInMemory(rest[0], rest[1])
		return 2
	}
	c.Words(in.Type()) // refuses a result that registers cannot hold, before any work goes into it
	if in.Op().IsTerminator() {
		c.terminator(in)
	} else {
		c.values[in] = c.instruction(in)
		c.checkFieldsAfter(in)
	}
	return 1
}

// instruction translates any instruction but a terminator. One without a result gives the zero register.
func (c *codegen) instruction(in *ir.Instruction) reg {
	switch op := in.Op(); op {
	case ir.Phi:
		return c.copyOf(c.incomingOf(in), c.Words(in.Type()))
	case ir.Call:
		c.noteCheckedSubtraction(in)
		return c.call(in)
	case ir.Alloca:
		return c.alloca(in)
	case ir.Load:
		if c.isStackGuard(in) {
			return c.zero(in.Type())
		}
		c.checkAccess(in)
		loaded := c.loadFrom(in.Operand(0), in.Type())
		c.noteAccess(in, in.Operand(0), in.Type())
		return loaded
	case ir.Store:
		c.isStackGuard(in)
		c.checkAccess(in)
		c.storeTo(in.Operand(1), in.Operand(0))
		c.noteAccess(in, in.Operand(1), in.Operand(0).Type())
	case ir.GetElementPtr:
		return c.elementPointer(in)
	case ir.CmpXchg:
		return c.compareExchange(in)
	case ir.AtomicRMW:
		return c.readModifyWrite(in)
	case ir.Fence:
		c.fence(in)
	case ir.VAArg:
		return c.variadicArgument(in)
	case ir.LandingPad:
		return c.landingPad(in)
	case ir.Select:
		return c.selectInstruction(in)
	case ir.Freeze:
		return c.freeze(c.value(in.Operand(0)), in.Type())
	case ir.BitCast:
		return c.bitCast(c.value(in.Operand(0)), in.Operand(0).Type(), in.Type())
	case ir.ExtractValue:
		return c.extractValue(in)
	case ir.InsertValue:
		return c.insertValue(in)
	case ir.ExtractElement:
		return c.extractElement(in)
	case ir.InsertElement:
		return c.insertElement(in)
	case ir.ShuffleVector:
		return c.shuffle(in)
	case ir.CatchPad, ir.CleanupPad:
		refuseFunclets(op)
	default:
		return c.arithmetic(in)
	}
	return bytecode.Zero
}

// arithmetic translates the instructions that treat each lane alike.
func (c *codegen) arithmetic(in *ir.Instruction) reg {
	from, to := in.Operand(0).Type().Scalar(), in.Type().Scalar()
	return c.lanewise(in.Type(), in.Operands(), func(x []reg) reg {
		switch op := in.Op(); {
		case op == ir.ICmp:
			return c.checkedComparison(in, c.Bits(from), x[0], x[1])
		case op == ir.FCmp:
			return c.floatCompare(in.Predicate(), from, x[0], x[1])
		case op == ir.FNeg:
			return c.negate(from, x[0])
		case op.IsCast():
			return c.checkedCast(in, from, to, x[0])
		case from.Kind() == ir.FloatKind:
			return c.float(arith.FloatOps[op.String()], from, 0, x...)
		default:
			return c.checkedBinary(in, from.Bits(), x[0], x[1])
		}
	})
}
