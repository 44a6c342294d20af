package compile

import "github.com/irrun/irrun/ir"

func (c *codegen) checkFieldAccess(*ir.Instruction) {}

func (c *codegen) checkFieldArguments(*ir.Instruction) {}
