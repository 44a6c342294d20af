package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// constrainedIntrinsics stand for arithmetic in code that may look at the floating-point environment.
// In irrun that environment always rounds to nearest and traps nothing, so each is the same as its plain form.
func constrainedIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"get.rounding": always(roundsToNearest),
		"flt.rounds":   always(roundsToNearest),
		"set.rounding": takes(integer).gives(nothing, setRounding),
	}
	add := func(name string, plain intrinsic) { all["constrained."+name] = plain }
	for name, plain := range floatIntrinsics() {
		add(name, plain)
	}
	add("minnum", strictMinOrMax(arith.MinNumber))
	add("maxnum", strictMinOrMax(arith.MaxNumber))
	for name, op := range arith.FloatOps {
		add(name, floatIntrinsic(op, 2, 0))
	}
	addCasts := func(from, to rule, ops ...ir.Opcode) {
		for _, op := range ops {
			add(op.String(), takes(from).gives(to, constrainedCast(op)))
		}
	}
	addCasts(floats, floats, ir.FPTrunc, ir.FPExt)
	addCasts(floats, integers, ir.FPToSI, ir.FPToUI)
	addCasts(integers, floats, ir.SIToFP, ir.UIToFP)
	for _, name := range []string{"fcmp", "fcmps"} {
		add(name, takes(floats, asFirst, anything).gives(booleans, constrainedCompare))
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

// strictMinOrMax prefers a number to a quiet NaN. For a signalling NaN it gives a quiet one, as an addition does.
func strictMinOrMax(op arith.FloatOp) intrinsic {
	return uniform(floats, 2, func(c *codegen, t *ir.Type, x []reg) reg {
		signals := func(a reg) reg { return c.float(arith.IsClass, t, uint64(softfloat.SignalingNaN), a) }
		eitherSignals := c.integer(arith.Or, 1, signals(x[0]), signals(x[1]))
		return c.choose(eitherSignals, c.float(arith.FAdd, t, 0, x...), c.float(op, t, 0, x...), c.Words(t))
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
			return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg {
				return c.floatCompare(predicate, t, x[0], x[1])
			})
		}
	}
	link.Refuse(`the third argument of a constrained comparison should name a predicate, as metadata !"oeq" does`)
	return 0
}
