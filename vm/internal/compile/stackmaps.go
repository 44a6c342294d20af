package compile

import (
	"strings"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/bytecode"
	"github.com/irrun/irrun/vm/internal/link"
)

// declareRoot has nothing to emit, since every alloca starts as zeros. Other strategies than
// the shadow stack list their roots in tables of machine frames, which irrun has none of.
func declareRoot(c *compiler, _ *ir.Instruction) reg {
	if c.function.GC() != shadowStack {
		c.refuseWeakStackMaps()
	}
	return bytecode.Zero
}

func recordStackMap(c *compiler, _ *ir.Instruction) reg {
	c.refuseWeakStackMaps()
	return bytecode.Zero
}

// refuseWeakStackMaps stops a program that would find a null table, and conclude that it has no roots.
// One whose reference to the table is not weak is stopped only if it reads it.
func (c *Compiler) refuseWeakStackMaps() {
	if table := c.weakStackMaps(); table != nil {
		link.Refuse(`irrun cannot make the stack maps that the program expects at %s; use gc "shadow-stack"`,
			ir.Describe(table))
	}
}

func (c *Compiler) findWeakStackMaps() ir.Global {
	for _, symbol := range c.Symbols {
		name := symbol.Global.Name()
		isOCamlTable := strings.HasPrefix(name, "caml") && strings.HasSuffix(name, "__frametable")
		if symbol.Global.Linkage() == ir.ExternWeak && (isOCamlTable || strings.Contains(name, "LLVM_StackMaps")) {
			return symbol.Global
		}
	}
	return nil
}
