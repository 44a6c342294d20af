package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// hintIntrinsics are addressed to an optimiser or a code generator, and have little to do at run time.
func hintIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"assume":        takes(integer).gives(nothing, assume),
		"is.constant":   takes(anything).gives(integer, isConstant),
		"objectsize":    takes(anything, integer).gives(integer, objectSize),
		"eh.typeid.for": takes(pointer).gives(integer, typeID),
		"stackmap":      takes().gives(anything, recordStackMap),
	}
	for _, name := range []string{"trap", "debugtrap", "ubsantrap"} {
		all[name] = takes().gives(nothing, forward("llvm."+name))
	}
	for _, name := range idleIntrinsics {
		all[name] = takes().gives(anything, func(c *codegen, call *ir.Instruction) reg { return c.zero(call.Type()) })
	}
	for _, name := range []string{"memory.barrier", "x86.sse2.mfence", "aarch64.dmb", "aarch64.dsb"} {
		all[name] = takes().gives(nothing, func(c *codegen, _ *ir.Instruction) reg {
			c.fenceWith("seq_cst")
			return bytecode.Zero
		})
	}
	for _, name := range identityIntrinsics {
		all[name] = takes(asResult).gives(anything, func(c *codegen, call *ir.Instruction) reg {
			return c.value(call.Args()[0])
		})
	}
	for _, name := range []string{
		"vscale", "type.test", "public.type.test", "allow.runtime.check", "allow.ubsan.check", "widenable.condition",
	} {
		all[name] = always(1)
	}
	return all
}

// idleIntrinsics have no effect. Their result, if they have one, is zero.
var idleIntrinsics = []string{
	// These do nothing.
	"donothing", "sideeffect", "prefetch", "va_end", "noalias.scope.decl", "fake.use", "clear_cache",
	"invariant.start", "invariant.end", "var.annotation", "codeview.annotation", "pseudoprobe", "pcmarker",
	"dbg.declare", "dbg.value", "dbg.addr", "dbg.stoppoint", "dbg.func.start", "dbg.region.start", "dbg.region.end",
	"instrprof.increment", "instrprof.increment.step", "instrprof.cover", "instrprof.timestamp",
	"instrprof.value.profile", "instrprof.mcdc.parameters", "instrprof.mcdc.tvbitmap.update",
	"xray.customevent", "xray.typedevent", "reloc.none",
	"eh.unwind.init", "eh.sjlj.setup.dispatch", "stackprotectorcheck", "reset.fpenv", "reset.fpmode",
	// These do nothing that a program can see.
	"x86.sse2.pause", "x86.sse2.lfence", "x86.sse.sfence", "x86.sse2.clflush",
	"x86.mmx.emms",
	"aarch64.hint", "aarch64.isb", "riscv.pause",
	// These give zero.
	"addressofreturnaddress", "stackguard", "get.dynamic.area.offset",
	"allow.sanitize.address", "allow.sanitize.hwaddress", "allow.sanitize.memory", "allow.sanitize.thread",
}

// identityIntrinsics return their first argument.
var identityIntrinsics = []string{
	"expect", "expect.with.probability", "annotation", "ptr.annotation", "ssa.copy", "arithmetic.fence",
	"launder.invariant.group", "strip.invariant.group", "invariant.group.barrier", "preserve.static.offset",
	"threadlocal.address",
}

// always describes an intrinsic that returns a fixed integer.
func always(value int64) intrinsic {
	return takes().gives(integer, func(c *codegen, call *ir.Instruction) reg {
		return c.number(call.Type().Bits(), value)
	})
}

func isConstant(c *codegen, call *ir.Instruction) reg {
	if isManifest(call.Args()[0]) {
		return c.number(call.Type().Bits(), 1)
	}
	return c.number(call.Type().Bits(), 0)
}

// isManifest reports whether a value is a constant that depends on no address.
func isManifest(value ir.Value) bool {
	switch value := value.(type) {
	case ir.Global, ir.BlockAddress:
		return false
	case *ir.Composite:
		return !slices.ContainsFunc(value.Operands(), func(operand ir.Constant) bool { return !isManifest(operand) })
	}
	_, ok := value.(ir.Constant)
	return ok
}

// objectSize gives the answer for "unknown": 0 as a lower bound, all ones as an upper.
// Null has no bytes, unless a third argument says that its size is unknown too.
func objectSize(c *codegen, call *ir.Instruction) reg {
	bits, args := call.Type().Bits(), call.Args()
	nullIsEmpty := len(args) < 3 || args[2] == ir.NewZero(ir.I1)
	if args[0] == ir.NewZero(ir.Ptr) && nullIsEmpty {
		return c.number(bits, 0)
	}
	wantsLowerBound := c.lowWord(args[1])
	return c.choose(wantsLowerBound, c.number(bits, 0), c.number(bits, -1), c.Words(call.Type()))
}

func typeID(c *codegen, call *ir.Instruction) reg {
	info, ok := call.Args()[0].(ir.Constant)
	if !ok {
		link.Refuse("the argument of @llvm.eh.typeid.for should be a constant")
	}
	return c.number(call.Type().Bits(), int64(abi.Selector(c.Evaluate(info)[0])))
}
