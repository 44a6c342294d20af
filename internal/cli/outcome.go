package cli

import (
	"errors"
	"slices"

	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/vm"
)

// Outcome makes it an [outcome.Error].
func (interruption) Outcome() outcome.Kind { return outcome.Signal }

func statusOfError(err error) int {
	switch outcome.Of(err) {
	case outcome.Signal:
		return statusSignalled + signalOf(err)
	case outcome.Fault:
		return statusFault
	case outcome.Limit:
		return statusLimit
	default:
		return statusCannotRun
	}
}

func signalOf(err error) int {
	if killed, ok := errors.AsType[*vm.SignalError](err); ok {
		return killed.Signal
	}
	interrupted, _ := errors.AsType[interruption](err)
	return int(interrupted.signal)
}

// statusOfExit is the program's own status, unless that is 0 and --leaks finds fault with what it has left behind.
func (inv *invocation) statusOfExit(result *vm.Result) int {
	isLost := func(leak vm.Leak) bool { return leak.Kind == "lost" }
	isUntidy := false
	switch inv.leaks {
	case "error":
		isUntidy = slices.ContainsFunc(result.Leaks, isLost) || len(result.Unjoined) > 0
	case "strict":
		isUntidy = len(programsOwn(result.Leaks)) > 0 || len(result.Unclosed) > 0 || len(result.Unjoined) > 0
	}
	if result.ExitStatus == 0 && isUntidy {
		return statusLeaks
	}
	return result.ExitStatus
}

// programsOwn leaves out the blocks that the library keeps.
func programsOwn(leaks []vm.Leak) []vm.Leak {
	return slices.DeleteFunc(slices.Clone(leaks), func(leak vm.Leak) bool { return leak.Library })
}
