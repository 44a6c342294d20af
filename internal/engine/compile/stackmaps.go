package compile

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// declareRoot translates llvm.gcroot. It has nothing to emit, since every alloca starts as zeros. A GC strategy
// other than the shadow stack lists its roots in stack maps, which describe machine frames, and irrun has none.
func declareRoot(c *codegen, _ *ir.Instruction) reg {
	if c.function.GC() != shadowStack {
		c.refuseWeakStackMaps()
	}
	return bytecode.Zero
}

func recordStackMap(c *codegen, _ *ir.Instruction) reg {
	c.refuseWeakStackMaps()
	return bytecode.Zero
}

// refuseWeakStackMaps stops a program that refers weakly to its stack maps. It would find a null table, and conclude
// that it has no roots. If the reference is not weak, the program is stopped only when it reads the table.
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

// ExplainAbsence says why a symbol is missing, if it is a stack map that a code generator would define.
// The words follow the symbol's name in a sentence. For any other name it returns "".
func ExplainAbsence(name string) string {
	isOCamlTable := strings.HasPrefix(name, "caml") && strings.HasSuffix(name, "__frametable")
	if !isOCamlTable && !strings.Contains(name, "LLVM_StackMaps") {
		return ""
	}
	return `is a stack map, which irrun cannot make, as it has no machine frames; use gc "shadow-stack"`
}
