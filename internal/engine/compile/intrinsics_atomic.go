package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// atomicIntrinsics are what LLVM had before 3.0 in place of cmpxchg and atomicrmw.
func atomicIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"atomic.swap":     atomicUpdate("xchg"),
		"atomic.cmp.swap": takes(pointer, asResult, asResult).gives(integer, compareAndSwap),
	}
	for _, operation := range []string{"add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"} {
		all["atomic.load."+operation] = atomicUpdate(operation)
	}
	return all
}

func compareAndSwap(c *codegen, call *ir.Instruction) reg {
	t := call.Type()
	expected, replacement := c.value(call.Args()[1]), c.value(call.Args()[2])
	return c.updateInMemory(c.value(call.Args()[0]), call.Type(), func(old reg) reg {
		return c.choose(c.compare(ir.IntEQ, t.Bits(), old, expected), replacement, old, c.Words(t))
	})
}

func atomicUpdate(operation string) intrinsic {
	return takes(pointer, asResult).gives(integer, func(c *codegen, call *ir.Instruction) reg {
		return c.updateInMemory(c.value(call.Args()[0]), call.Type(), func(old reg) reg {
			return c.updatedValue(operation, call.Type(), old, c.value(call.Args()[1]))
		})
	})
}

// updateInMemory replaces a value atomically, and returns the old one.
func (c *codegen) updateInMemory(address reg, t *ir.Type, replace func(old reg) reg) reg {
	old := c.load(address, t)
	c.store(address, replace(old), t)
	c.synchronize(instr{N: bytecode.AtomicUpdate, B: address}, t, "seq_cst")
	return old
}
