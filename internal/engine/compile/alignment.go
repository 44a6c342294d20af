package compile

import "github.com/irrun/irrun/ir"

func (c *codegen) checkAlignment(*ir.Instruction) {}
