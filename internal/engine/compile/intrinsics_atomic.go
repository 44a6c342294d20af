package compile

import "github.com/irrun/irrun/ir"

// atomicIntrinsics did the work of cmpxchg and atomicrmw before LLVM 3.0.
func atomicIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"atomic.swap": atomicUpdate("xchg"),
		"atomic.cmp.swap": {integer, takes(pointer, asResult, asResult), func(c *codegen, call *ir.Instruction) reg {
			t, expected, replacement := call.Type(), c.value(call.Args()[1]), c.value(call.Args()[2])
			return c.update(call, func(old reg) reg {
				return c.choose(c.compare(ir.IntEQ, t.Bits(), old, expected), replacement, old, c.Words(t))
			})
		}},
	}
	for _, operation := range []string{"add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"} {
		all["atomic.load."+operation] = atomicUpdate(operation)
	}
	return all
}

func atomicUpdate(operation string) intrinsic {
	return intrinsic{integer, takes(pointer, asResult), func(c *codegen, call *ir.Instruction) reg {
		return c.update(call, func(old reg) reg { return c.updatedValue(operation, call.Type(), old, c.value(call.Args()[1])) })
	}}
}

// update replaces what the first argument points at, and returns the old value.
func (c *codegen) update(call *ir.Instruction, replace func(old reg) reg) reg {
	address := c.value(call.Args()[0])
	old := c.load(address, call.Type())
	c.store(address, replace(old), call.Type())
	return old
}
