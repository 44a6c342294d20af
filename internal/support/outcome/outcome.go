// Package outcome sorts the ends of a run by who is to blame. The JSON report and the exit status both follow from it.
//
// An error states its own outcome, by a method or through [Mark].
package outcome

import (
	"errors"
	"fmt"
)

// A Kind is how a run has ended, as the JSON report spells it.
type Kind string

// The kinds.
const (
	Exited        Kind = "exited"         // by returning from main, or by exit
	Signal        Kind = "signal"         // by abort, or another signal
	Fault         Kind = "fault"          // at a mistake that irrun has found
	Limit         Kind = "limit"          // at a limit that the user has set
	CompileError  Kind = "compile-error"  // a native build would have failed too
	InvalidInput  Kind = "invalid-input"  // the command is wrong, or a file that it names
	Unsupported   Kind = "unsupported"    // irrun lacks something, and the program may well be correct
	InternalError Kind = "internal-error" // irrun has a bug, or Go code that is plugged into it
)

// An Error knows its outcome.
type Error interface {
	error
	Outcome() Kind
}

// Of returns the outcome of a run that has ended with an error, or with nil.
// The outermost [Error] decides. If there is none, the input is to blame.
func Of(err error) Kind {
	if err == nil {
		return Exited
	}
	if stated, ok := errors.AsType[Error](err); ok {
		return stated.Outcome()
	}
	return InvalidInput
}

// Mark gives an error an outcome, and leaves its text alone. Nil stays nil.
func Mark(kind Kind, err error) error {
	if err == nil {
		return nil
	}
	return marked{error: err, kind: kind}
}

// Errorf is [fmt.Errorf] for an error with an outcome.
func Errorf(kind Kind, format string, args ...any) error {
	return Mark(kind, fmt.Errorf(format, args...))
}

type marked struct {
	error
	kind Kind
}

func (m marked) Outcome() Kind { return m.kind }
func (m marked) Unwrap() error { return m.error }
