package native

import (
	"github.com/irrun/irrun/internal/engine/native/amd64"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Host is the processor that irrun runs on, or nil if there is no encoder for that.
var Host = &amd64.Processor

// context has a name in this package, so that the assembler knows its fields.
type context isa.Context

const spaceBase = 8 * int(isa.Space) //nolint:unused // the assembler reads it

func run(c *context, server Server)
