package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// constrainedIntrinsics stand for arithmetic in code that may look at the floating-point
// environment. Here that always rounds to nearest and traps nothing, so each is its plain form.
func constrainedIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"get.rounding": always(roundsToNearest),
		"flt.rounds":   always(roundsToNearest),
		"set.rounding": {nothing, takes(integer), setRounding},
	}
	add := func(name string, plain intrinsic) { all["constrained."+name] = plain }
	for name, plain := range floatIntrinsics() {
		add(name, plain)
	}
	add("minnum", strictExtreme(arith.MinNumber))
	add("maxnum", strictExtreme(arith.MaxNumber))
	for _, op := range []ir.Opcode{ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem} {
		add(op.String(), exact(arith.FloatOps[op.String()], 2, 0))
	}
	for op, types := range map[ir.Opcode]struct{ from, to rule }{
		ir.FPTrunc: {floats, floats}, ir.FPExt: {floats, floats},
		ir.FPToSI: {floats, integers}, ir.FPToUI: {floats, integers},
		ir.SIToFP: {integers, floats}, ir.UIToFP: {integers, floats},
	} {
		add(op.String(), intrinsic{types.to, takes(types.from), constrainedCast(op)})
	}
	for _, name := range []string{"fcmp", "fcmps"} {
		add(name, intrinsic{truths, takes(floats, asFirst, anything), constrainedCompare})
	}
	return all
}

// roundsToNearest is the mode that llvm.get.rounding reports.
const roundsToNearest = 1

func setRounding(c *codegen, call *ir.Instruction) reg {
	other, nearest := c.newBlock(), c.newBlock()
	c.branch(c.compare(ir.IntEQ, 64, c.lowWord(call.Args()[0]), c.constant(roundsToNearest)), nearest, other)
	c.enter(other)
	c.unsupported("@llvm.set.rounding asks for a mode other than to nearest, which is the only one that irrun has")
	c.enter(nearest)
	return bytecode.Zero
}

// strictExtreme passes over a quiet NaN, but not a signalling one.
func strictExtreme(op arith.FloatOp) intrinsic {
	return uniform(floats, 2, func(c *codegen, t *ir.Type, x []reg) reg {
		signals := func(a reg) reg { return c.float(arith.IsClass, t, uint64(softfloat.SignalingNaN), a) }
		return c.choose(c.integer(arith.Or, 1, signals(x[0]), signals(x[1])), c.float(arith.FAdd, t, 0, x...), c.float(op, t, 0, x...), c.Words(t))
	})
}

func constrainedCast(op ir.Opcode) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		return c.eachLane(call, 1, func(t *ir.Type, x []reg) reg { return c.cast(op, t, call.Type().Scalar(), x[0]) })
	}
}

func constrainedCompare(c *codegen, call *ir.Instruction) reg {
	named, _ := call.Args()[2].(ir.MetadataOperand)
	for predicate := ir.FloatFalse; predicate <= ir.FloatTrue; predicate++ {
		if named.Metadata == ir.MetadataString(predicate.String()) {
			return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg { return c.floatCompare(predicate, t, x[0], x[1]) })
		}
	}
	link.Refuse(`the third argument of a constrained comparison should name a predicate, as metadata !"oeq" does`)
	return 0
}
