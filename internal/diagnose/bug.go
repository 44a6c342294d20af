package diagnose

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/ending"
)

// An InternalError is a bug in irrun. The program is not to blame.
type InternalError struct {
	// Message says what went wrong and where in irrun, and asks for a report.
	Message string
	// Stack is where the program stood, if it was running.
	Stack Stack
}

func (e *InternalError) Error() string { return e.Stack.prefix() + e.Message }

// CatchBug turns a panic outside the program's run into an [*InternalError]. It must be deferred.
func CatchBug(err *error) {
	if thrown := recover(); thrown != nil {
		*err = blameIrrun(ending.Bug{Value: thrown, Site: ending.PanicSite()}, nil)
	}
}

func blameIrrun(bug ending.Bug, stack Stack) *InternalError {
	const request = "please report it, with the input and the output of irrun --version"
	return &InternalError{
		Message: fmt.Sprintf("this is a bug in irrun, not in the program: %v, in %s; %s", bug.Value, bug.Site, request),
		Stack:   stack,
	}
}
