package ending

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/irrun/irrun/internal/support/audit"
)

// Catch runs work and returns how that has ended the run, or nil if it has returned.
// No panic gets past it: one that is no ending is a [Bug].
func Catch(work func()) (end Ending) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case Ending:
			end = thrown
		case audit.Breach: // the audit serves package heaptest too, and so knows nothing of runs
			end = BadAllocator{Name: thrown.Allocator, Message: thrown.Message}
		default:
			end = Bug{Value: thrown, Site: PanicSite()}
		}
	}()
	work()
	return nil
}

// PanicSite names the Go function and line in which a panic began.
// It must be called directly by the deferred function that recovers the panic.
func PanicSite() string {
	const ownFrames = 3 // runtime.Callers, this function and the deferred one
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s, line %d", frame.Function, frame.Line)
		}
	}
}
