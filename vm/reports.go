package vm

import (
	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/support/outcome"
)

// An Outcome says who is to blame for the end of a run, in the words of the JSON report: "exited", "signal",
// "fault", "limit", "compile-error", "invalid-input", "unsupported" or "internal-error".
type Outcome = outcome.Kind

// OutcomeOf sorts an error of this package's, or the nil of a run that has exited.
func OutcomeOf(err error) Outcome { return outcome.Of(err) }

// The errors with which a run can end. All but ExitError have a Message, and the Stack at that moment.
type (
	// A Fault is an invalid operation by the program. Its Kind is the class of the mistake, such as
	// "use-after-free", its Hint names a common cause, and its Object is the one concerned, or nil.
	Fault = diagnose.Fault
	// A SignalError means that a signal ended the program, as abort does. Signal is its number.
	SignalError = diagnose.SignalError
	// A LimitError means that the run reached [Options.MaxSteps] or [Options.MaxOutput], or that its context was done.
	// In the last case it unwraps to the context's cause.
	LimitError = diagnose.LimitError
	// An UnsupportedError means that the program reached something that irrun lacks,
	// such as a function that nothing defines. The program may well be correct.
	UnsupportedError = diagnose.UnsupportedError
	// An AllocatorError means that [Options.Allocator] broke its contract. The program is not to blame.
	AllocatorError = diagnose.AllocatorError
	// An ExternalError means that an [External] returned an error, which this unwraps to,
	// returned a value of the wrong type, or panicked.
	ExternalError = diagnose.ExternalError
	// An InternalError is a bug in irrun, and should be reported. The program is not to blame.
	InternalError = diagnose.InternalError
	// An ExitError means that the program called exit during [Function.Call], with some Status.
	ExitError = diagnose.ExitError
)

// The parts of errors and results. For their fields, follow the link from each, or run
//
//	go doc -all github.com/irrun/irrun/internal/diagnose
type (
	// A Stack is a chain of calls, innermost first, inlined ones included. Its Lead is the frame to point at.
	Stack = diagnose.Stack
	// A Frame is a Function, and the File, Line and Column in it.
	Frame = diagnose.Frame
	// An Object is the heap block, local, global or function that a fault concerns,
	// with the stacks at which it was Allocated and Freed.
	Object = diagnose.Object
	// A Warning is a Fault after which the program went on, with the Count of times that it was met.
	Warning = diagnose.Warning
	// A Note is a Message about the place in its Stack.
	Note = diagnose.Note
	// A Leak is the Blocks of one Kind, allocated by one Stack, that were never freed.
	Leak = diagnose.Leak
	// An OpenFile is the Name of a file that was never closed, and the Stack that opened it.
	OpenFile = diagnose.OpenFile
	// An UnjoinedThread is the Number of a thread that was neither joined nor detached, and the Stack that made it.
	UnjoinedThread = diagnose.UnjoinedThread
	// HeapStats counts the program's blocks at the sizes that it asked for, and the collector's work.
	HeapStats = diagnose.HeapStats
	// An AllocationSite is what one Stack has allocated, and what is left of that at the end.
	AllocationSite = diagnose.AllocationSite
)
