//go:build !amd64 && !arm64

package native

import "github.com/irrun/irrun/internal/engine/native/isa"

// Host is the processor that irrun runs on, or nil if there is no encoder for that.
var Host *isa.Processor

type context isa.Context

// run is never called, since no tier opens.
var run func(c *context, server Server)
