// Package ending lists the ways in which a run can end.
//
// A run ends wherever it is, perhaps deep inside the library, so an [Ending] travels as a
// panic to the [Catch] around the run. The machine's frames stay in place for the report.
// An ending holds facts; package diagnose puts them into words.
package ending

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/ir"
)

// An Ending is why a run has stopped. The types in this package are all that there are.
type Ending interface{ isEnding() }

// The program ends by itself.
type (
	// Exit is a call of exit, or a return from main.
	Exit struct {
		Status   int
		IsAbrupt bool // as by _exit, which flushes no stream
	}
	// Killed is an end by abort or another signal.
	Killed struct {
		Signal        int
		Reason        string // a sentence, such as "the program called abort"
		IsFromOutside bool
	}
)

// The program has made a mistake.
type (
	// BadAccess is a use of a pointer that memory has refused.
	BadAccess struct{ *memory.Violation }
	// UndefinedUse means that undefined bits decide something.
	UndefinedUse struct {
		memory.Undefined
		Purpose  Purpose
		Argument int            // if they are given to the library, counting from 1
		At       memory.Pointer // where the library began to read
		Offset   uint64         // from there to the word that has them
		// Operands are those of the arithmetic, if the bits are poison. For an overrun they are its offset and size.
		Operands [2]uint64
	}
	// Race is an access by the running thread that nothing orders after another thread's.
	Race struct {
		At             memory.Pointer // the first byte that both touch
		Access, Before RacingAccess
		Hint           string // only for an object of the library's
	}
	// Deadlock has the threads that can never go on, in order.
	Deadlock struct{ Threads []*sched.Thread }
	// Misuse breaks a rule of the threads' library.
	Misuse struct {
		// Message has %s where the Object is to be named, if that is not null.
		Message, Hint string
		Object        sched.Hold
		Notes         []Note
	}
	// Fault is any other mistake.
	Fault struct {
		Kind    fault.Kind
		Message string
		Hint    string         // if empty, package diagnose may find one
		Subject memory.Pointer // points at the object concerned, if there is one
	}
)

// A RacingAccess is one side of a [Race].
type RacingAccess struct {
	Thread int
	Kind   race.Kind
	Place  uint32 // the number of its stack
	Locks  sched.LockSet
}

// A Note says what happened where a stack was recorded.
type Note struct {
	Message string
	Place   uint32
}

// A Purpose is what undefined bits were used for.
type Purpose uint8

// The purposes.
const (
	Branch Purpose = iota
	Address
	Callee
	Divisor
	Size   // of an alloca or a copy
	Result // to the library, or to Go
	GivenToLibrary
	ReadByLibrary
	Feedback // poison keeps coming back to the operation that gave it
)

// The program may be correct, but irrun cannot go on with it.
type (
	// Unsupported is something valid that irrun cannot do.
	Unsupported struct{ Message string }
	// Missing is a use of a function or a variable that nothing defines.
	Missing struct{ Global ir.Global }
)

// Whoever started the run has stopped it.
type (
	// OutOfSteps means that the step limit is reached.
	OutOfSteps struct{ Limit uint64 }
	// OutOfOutput means that the program has tried to print more than so many bytes.
	OutOfOutput struct{ Limit uint64 }
	// Cancelled means that the run's context is done.
	Cancelled struct{ Cause error }
	// Abandoned means that a debugger has dropped a run that was paused. Nobody wants a report.
	Abandoned struct{}
)

// Go code is to blame.
type (
	// BadAllocator means that an allocator has broken its contract.
	BadAllocator struct{ Name, Message string }
	// FailedExternal means that a Go function which the program called has failed.
	FailedExternal struct {
		Declaration *ir.Function
		Cause       error
	}
	// Bug is a panic in irrun itself.
	Bug struct {
		Value any
		Site  string // the Go function and line that panicked
	}
)

func (Exit) isEnding()           {}
func (Killed) isEnding()         {}
func (BadAccess) isEnding()      {}
func (UndefinedUse) isEnding()   {}
func (Race) isEnding()           {}
func (Deadlock) isEnding()       {}
func (Misuse) isEnding()         {}
func (Fault) isEnding()          {}
func (Unsupported) isEnding()    {}
func (Missing) isEnding()        {}
func (OutOfSteps) isEnding()     {}
func (OutOfOutput) isEnding()    {}
func (Cancelled) isEnding()      {}
func (Abandoned) isEnding()      {}
func (BadAllocator) isEnding()   {}
func (FailedExternal) isEnding() {}
func (Bug) isEnding()            {}
