package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// threadLocal computes a constant that is made from the address of a thread-local variable, and so differs by thread.
// It returns false for any other.
func (c *codegen) threadLocal(constant ir.Constant) (reg, bool) {
	variable := c.threadLocalIn(constant)
	if variable == nil {
		return bytecode.Zero, false
	}
	t := constant.Type()
	if !isIntOrPointer(t) || c.Bits(t) != c.Layout.PointerBits() {
		link.Refuse("irrun cannot make a constant %v from the address of %s, which is thread-local",
			t, ir.Describe(variable))
	}
	number, _ := c.NumberOf(variable)
	offset := c.Evaluate(constant)[0] - c.Symbols[number].Pointer.Address
	return c.compute(instr{Op: bytecode.ThreadLocal, X: uint64(number), Y: offset}), true
}

// threadLocalIn returns nil if there is none, or if the module has only one thread.
func (c *Compiler) threadLocalIn(constant ir.Constant) *ir.Variable {
	const maxDepth = 16
	for depth := 0; depth < maxDepth && c.hasThreads(); depth++ {
		switch part := constant.(type) {
		case *ir.Variable:
			if part.IsThreadLocal() {
				return part
			}
			return nil
		case *ir.Alias:
			constant = part.Target()
		case *ir.Composite:
			if len(part.Operands()) == 0 {
				return nil
			}
			constant = part.Operands()[0]
		default:
			return nil
		}
	}
	return nil
}
