package compile

import (
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/link"
)

// constrainedIntrinsics stand for arithmetic in code that may look at the floating-point
// environment. Here that always rounds to nearest and traps nothing, so each is its plain form.
func constrainedIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{}
	add := func(name string, plain intrinsic) { all["constrained."+name] = plain }
	for name, plain := range floatIntrinsics() {
		add(name, plain)
	}
	for _, op := range []ir.Opcode{ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem} {
		add(op.String(), exact(link.FloatOps[op], 2, 0))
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

func constrainedCast(op ir.Opcode) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		return eachLane(1, func(c *compiler, t *ir.Type, x []reg) reg { return c.cast(op, t, call.Type().Scalar(), x[0]) })(c, call)
	}
}

func constrainedCompare(c *compiler, call *ir.Instruction) reg {
	named, _ := call.Args()[2].(ir.MetadataOperand)
	for predicate := ir.FloatFalse; predicate <= ir.FloatTrue; predicate++ {
		if named.Metadata == ir.MetadataString(predicate.String()) {
			return eachLane(2, func(c *compiler, t *ir.Type, x []reg) reg { return c.floatCompare(predicate, t, x[0], x[1]) })(c, call)
		}
	}
	link.Refuse(`the third argument of a constrained comparison should name a predicate, as metadata !"oeq" does`)
	return 0
}
