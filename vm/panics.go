package vm

import (
	"fmt"
	"runtime"
	"strings"
)

// catch returns the value of a panic. One that is not the machine's own is a bug in irrun, and becomes an error.
func catch(work func()) (end any) {
	defer func() {
		switch end = recover(); end.(type) {
		case error, string:
			end = blameIrrun(end, panicSite())
		}
	}()
	work()
	return nil
}

// catchBug, when deferred, keeps a panic outside the program's run from crossing the API.
func catchBug(err *error) {
	if cause := recover(); cause != nil {
		*err = blameIrrun(cause, panicSite())
	}
}

func blameIrrun(cause any, site string) error {
	return fmt.Errorf("this is a bug in irrun, not in the program: %v, in %s", cause, site)
}

// panicSite names the function in which the panic being recovered began.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s, line %d", frame.Function, frame.Line)
		}
	}
}
