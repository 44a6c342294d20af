package vm

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/audit"
)

// A Fault is an invalid operation by the program.
type Fault struct {
	// Kind is the class of the mistake, such as "use-after-free". docs/faults.md lists them.
	Kind    string
	Message string
	// Hint names the likely cause, where there is a common one.
	Hint   string
	Stack  Stack
	Object *Object // nil if none is involved
}

func (f *Fault) Error() string { return f.Stack.prefix() + f.Kind + ": " + f.Message }

// A SignalError means that a signal ended the program, as abort does.
type SignalError struct {
	Signal  int
	Message string
	Stack   Stack
}

func (e *SignalError) Error() string { return e.Stack.prefix() + e.Message }

// A LimitError means that the run reached [Options.MaxSteps], or that its context was done.
type LimitError struct {
	Message string
	Stack   Stack
	cause   error
}

func (e *LimitError) Error() string { return e.Stack.prefix() + e.Message }

// Unwrap returns the context's cause, if that is what ended the run.
func (e *LimitError) Unwrap() error { return e.cause }

// An UnsupportedError means that the program reached something that irrun lacks,
// such as a function that nothing defines. The program may well be correct.
type UnsupportedError struct {
	Message string
	Stack   Stack
}

func (e *UnsupportedError) Error() string { return e.Stack.prefix() + e.Message }

// An AllocatorError means that [Options.Allocator] broke its contract. The program is not to blame.
type AllocatorError struct {
	Message string
	Stack   Stack
}

func (e *AllocatorError) Error() string { return e.Stack.prefix() + e.Message }

// An ExitError means that the program called exit during [Function.Call].
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("the program exited with status %d", e.Status) }

// An ExternalError means that an [External] returned an error, returned a value of the wrong type, or panicked.
type ExternalError struct {
	Message string
	Stack   Stack
	cause   error
}

func (e *ExternalError) Error() string { return e.Stack.prefix() + e.Message }

// Unwrap returns the external's own error.
func (e *ExternalError) Unwrap() error { return e.cause }

// explainEnd turns the value that ended a run into its error, if it has one.
func (r *run) explainEnd(end any) error {
	switch end := end.(type) {
	case guest.Exit:
		r.result.ExitStatus = end.Status
		return nil
	case *memory.Violation:
		if global := r.missingGlobal(end.Object); global != nil {
			return r.explainMissing(global)
		}
		if end.Action == memory.Calling && end.Page != nil && end.Page.State&memory.Executable != 0 {
			return &UnsupportedError{"the program calls machine code that it has made, and irrun runs none", r.stack()}
		}
		if what, isAbsent := r.absentObject(end.Object); isAbsent {
			return &UnsupportedError{"the program uses " + what + ", which irrun does not have", r.stack()}
		}
		return r.explainViolation(end)
	case guest.Fault:
		return r.explainFault(end)
	case guest.Killed:
		return &SignalError{end.Signal, end.Reason, r.stack()}
	case machine.OutOfSteps:
		return &LimitError{fmt.Sprintf("the program reached the limit of %d steps", end.Limit), r.stack(), nil}
	case machine.Cancelled:
		return &LimitError{end.Cause.Error(), r.stack(), end.Cause}
	case audit.Breach:
		return &AllocatorError{fmt.Sprintf("the allocator %q has a bug: %s", end.Allocator, end.Message), r.stack()}
	case externalFailure:
		return r.explainExternal(end)
	case machine.Missing:
		return r.explainMissing(end.Global)
	case guest.Unsupported:
		return &UnsupportedError{end.Message, r.stack()}
	case link.Unsupported:
		return &UnsupportedError{string(end), r.stack()}
	}
	return &UnsupportedError{fmt.Sprint(end), r.stack()}
}
