package compile

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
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
		link.Refuse("%s %s", ir.Describe(table), ExplainAbsence(table.Name()))
	}
}

func (c *Compiler) findWeakStackMaps() ir.Global {
	for _, symbol := range c.Symbols {
		if symbol.Global.Linkage() == ir.ExternWeak && ExplainAbsence(symbol.Global.Name()) != "" {
			return symbol.Global
		}
	}
	return nil
}

// ExplainAbsence finishes a sentence about a table that a code generator would make. For any other name it returns "".
func ExplainAbsence(name string) string {
	isOCamlTable := strings.HasPrefix(name, "caml") && strings.HasSuffix(name, "__frametable")
	if !isOCamlTable && !strings.Contains(name, "LLVM_StackMaps") {
		return ""
	}
	return `is a stack map, which irrun cannot make, as it has no machine frames; use gc "shadow-stack"`
}
