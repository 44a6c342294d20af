package diagnose

import (
	"fmt"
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
	// Notes point at other places that had a part in it, the earliest first.
	Notes []Note
	// Other is where the earlier access of a data race was made. A note shows it too.
	Other Stack
}

// A Note says what happened at a place.
type Note struct {
	Message string
	Stack   Stack
}

// A Warning is a mistake after which the program went on. One stands for all of its Kind at one place.
type Warning struct {
	Fault
	Count uint64 // how often it was met
}

func (f *Fault) Error() string { return f.Stack.prefix() + f.Kind + ": " + f.Message }

// A SignalError means that a signal ended the program, as abort does.
type SignalError struct {
	Signal  int
	Message string
	Hint    string // the likely cause, where there is a common one
	Stack   Stack
}

func (e *SignalError) Error() string { return e.Stack.prefix() + e.Message }

// A LimitError means that the run reached vm.Options.MaxSteps or MaxOutput, or that its context was done.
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
	Hint    string // the likely cause, where there is a common one
	Stack   Stack

	isLinkError bool // the program has declared a name of its own, and never defined it
}

func (e *UnsupportedError) Error() string { return e.Stack.prefix() + e.Message }

// An AllocatorError means that vm.Options.Allocator broke its contract. The program is not to blame.
type AllocatorError struct {
	Message string
	Stack   Stack
}

func (e *AllocatorError) Error() string { return e.Stack.prefix() + e.Message }

// An ExitError means that the program called exit during a call from Go.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("the program exited with status %d", e.Status) }

// An ExternalError means that a Go function that the program called returned an error,
// returned a value of the wrong type, or panicked.
type ExternalError struct {
	Message string
	Stack   Stack
	cause   error
}

func (e *ExternalError) Error() string { return e.Stack.prefix() + e.Message }

// Unwrap returns the external's own error.
func (e *ExternalError) Unwrap() error { return e.cause }
