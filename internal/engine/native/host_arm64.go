package native

import (
	"github.com/irrun/irrun/internal/engine/native/arm64"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Host is the processor that irrun runs on, or nil if there is no encoder for that.
var Host = &arm64.Processor

// context has a name in this package, so that the assembler knows its fields.
type context isa.Context

// The offsets in Bases of the areas that have registers of their own.
const (
	spaceBase    = 8 * int(isa.Space)
	boundsBase   = 8 * int(isa.Bounds)
	pageUsesBase = 8 * int(isa.PageUses)
	cellsBase    = 8 * int(isa.Cells)
)

func run(c *context, server Server)
