package compile

import (
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/bytecode"
	"github.com/irrun/irrun/vm/internal/link"
)

// hintIntrinsics are addressed to an optimiser or a code generator, and have little to do at run time.
func hintIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"objectsize":    {integer, takes(anything, integer), unknownObjectSize},
		"eh.typeid.for": {integer, takes(pointer), typeID},
	}
	for _, name := range []string{"trap", "debugtrap", "ubsantrap"} {
		all[name] = intrinsic{nothing, nil, forward("llvm.trap")}
	}
	for _, name := range []string{
		"assume", "donothing", "sideeffect", "prefetch", "va_end", "noalias.scope.decl", "fake.use", "clear_cache",
		"invariant.start", "invariant.end", "var.annotation", "codeview.annotation", "pseudoprobe", "stackprotector",
		"gcroot", "dbg.declare", "dbg.value", "dbg.addr", "dbg.stoppoint", "dbg.func.start", "dbg.region.start", "dbg.region.end",
		"instrprof.increment", "eh.unwind.init", "eh.sjlj.setup.dispatch", "x86.sse2.pause", "x86.sse2.mfence", "x86.sse2.lfence", "x86.sse.sfence",
		"is.constant", "returnaddress", "addressofreturnaddress", "stackguard", "readcyclecounter", "readsteadycounter",
	} {
		all[name] = intrinsic{anything, nil, func(c *compiler, call *ir.Instruction) reg {
			return c.constant(make([]uint64, c.Words(call.Type()))...)
		}}
	}
	for _, name := range []string{
		"expect", "expect.with.probability", "annotation", "ptr.annotation", "ssa.copy", "arithmetic.fence",
		"launder.invariant.group", "strip.invariant.group", "threadlocal.address",
	} {
		all[name] = intrinsic{anything, takes(asResult), func(c *compiler, call *ir.Instruction) reg { return c.value(call.Args()[0]) }}
	}
	// Rounding is always to nearest, which is 1. The rest are checks that hold.
	for _, name := range []string{"get.rounding", "flt.rounds", "vscale", "type.test", "public.type.test", "allow.runtime.check", "allow.ubsan.check"} {
		all[name] = intrinsic{integer, nil, func(c *compiler, call *ir.Instruction) reg { return c.number(call.Type().Bits(), 1) }}
	}
	all["gcread"] = intrinsic{pointer, takes(pointer, pointer), func(c *compiler, call *ir.Instruction) reg {
		return c.load(c.value(call.Args()[1]), call.Type())
	}}
	all["gcwrite"] = intrinsic{nothing, takes(pointer, pointer, pointer), func(c *compiler, call *ir.Instruction) reg {
		c.store(c.value(call.Args()[2]), c.value(call.Args()[0]), call.Args()[0].Type())
		return bytecode.Zero
	}}
	return all
}

// unknownObjectSize gives the answer for "unknown": 0 as a lower bound, all ones as an upper.
func unknownObjectSize(c *compiler, call *ir.Instruction) reg {
	bits := call.Type().Bits()
	return c.choose(c.lowWord(call.Args()[1]), c.number(bits, 0), c.number(bits, -1), c.Words(call.Type()))
}

func typeID(c *compiler, call *ir.Instruction) reg {
	info, ok := call.Args()[0].(ir.Constant)
	if !ok {
		link.Refuse("the argument of @llvm.eh.typeid.for should be a constant")
	}
	return c.number(call.Type().Bits(), int64(abi.Selector(c.Evaluate(info)[0])))
}
