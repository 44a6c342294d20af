package diagnose

import (
	"errors"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/ir"
)

// Outcome is "exited".
func (*ExitError) Outcome() outcome.Kind { return outcome.Exited }

// Outcome is "signal".
func (*SignalError) Outcome() outcome.Kind { return outcome.Signal }

// Outcome is "fault".
func (*Fault) Outcome() outcome.Kind { return outcome.Fault }

// Outcome is "limit", unless the context's cause has an outcome of its own.
func (e *LimitError) Outcome() outcome.Kind {
	if cause, isStated := errors.AsType[outcome.Error](e.cause); isStated {
		return cause.Outcome()
	}
	return outcome.Limit
}

// Outcome is "compile-error" if a native build would have failed to link, and otherwise "unsupported".
func (e *UnsupportedError) Outcome() outcome.Kind {
	if e.isLinkError {
		return outcome.CompileError
	}
	return outcome.Unsupported
}

// Outcome is "compile-error".
func (LinkMistakes) Outcome() outcome.Kind { return outcome.CompileError }

// Outcome is "internal-error".
func (*AllocatorError) Outcome() outcome.Kind { return outcome.InternalError }

// Outcome is "internal-error".
func (*ExternalError) Outcome() outcome.Kind { return outcome.InternalError }

// Outcome is "internal-error".
func (*InternalError) Outcome() outcome.Kind { return outcome.InternalError }

// blameForMissing marks the error about a global that nothing defines, if a native link would have failed for it.
func (d *Describer) blameForMissing(global ir.Global, err error) error {
	if unsupported, ok := errors.AsType[*UnsupportedError](err); ok {
		name := global.Name()
		unsupported.isLinkError = !IsGap(name, d.program.Target) && !isFromRustCrate(global) && !d.isInAssembly(name)
	}
	return err
}

// isInAssembly reports whether the module's own assembly, which irrun skips, may define a name.
func (d *Describer) isInAssembly(name string) bool {
	return slices.ContainsFunc(d.program.Module.Assembly(), func(line string) bool {
		return strings.Contains(line, name+":")
	})
}
