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
	return c.updateInMemory(call, func(old reg) reg {
		return c.choose(c.compare(ir.IntEQ, t.Bits(), old, expected), replacement, old, c.Words(t))
	})
}

func atomicUpdate(operation string) intrinsic {
	return takes(pointer, asResult).gives(integer, func(c *codegen, call *ir.Instruction) reg {
		return c.updateInMemory(call, func(old reg) reg {
			return c.updatedValue(operation, call.Type(), old, c.value(call.Args()[1]))
		})
	})
}

// updateInMemory replaces what the first argument points at, and returns the old value.
func (c *codegen) updateInMemory(call *ir.Instruction, replace func(old reg) reg) reg {
	address := c.value(call.Args()[0])
	old := c.load(address, call.Type())
	c.store(address, replace(old), call.Type())
	c.synchronize(instr{N: bytecode.AtomicUpdate, B: address}, call.Type(), "seq_cst")
	return old
}
