package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/docker/go-units"

	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/support/outcome"
)

// --max-memory is held to what the system says of the process, and not to a count of irrun's own. So nothing can be
// left out of it, pages that are never touched cost nothing, and the interpreter does no work for it.
// The figure is the peak, so a run that goes past the limit fails whether or not it is caught in the act.

const (
	// leastMemory leaves room for irrun itself. Under a lower limit, every program would seem to be greedy.
	leastMemory = 32 << 20
	// leastCompilerMemory keeps a small limit from cutting off the compiler, which takes far more than most programs.
	leastCompilerMemory = 512 << 20
	// memoryGrace is how much more work may take before it notices that it is to end.
	memoryGrace = 32 << 20
	// memoryInterval is the time in which a process can touch a few MiB.
	memoryInterval = time.Millisecond
)

// A memoryLimit is the value of --max-memory. The zero value is no limit.
type memoryLimit struct {
	bytes      uint64
	isExceeded bool
	gauge      hostmem.Gauge
}

// An overMemory is the error of work that has gone past a limit of so many bytes.
type overMemory uint64

func (o overMemory) Error() string {
	return "the run went past the memory limit of " + units.BytesSize(float64(o))
}

func (overMemory) Outcome() outcome.Kind { return outcome.Limit }

func isOverMemory(err error) bool { return errors.As(err, new(overMemory)) }

func (l *memoryLimit) set(text string) error {
	if err := size(&l.bytes)(text); err != nil {
		return err
	}
	if l.bytes < leastMemory {
		return fmt.Errorf("the least is %s, since irrun's own memory counts", units.BytesSize(leastMemory))
	}
	return nil
}

// forCompilers returns 0 if there is no limit.
func (l *memoryLimit) forCompilers() uint64 {
	if l.bytes == 0 {
		return 0
	}
	return max(l.bytes, leastCompilerMemory)
}

// tuneRuntime is for a process that is irrun's own.
func (l *memoryLimit) tuneRuntime() {
	if l.bytes != 0 {
		debug.SetMemoryLimit(int64(l.bytes / 4 * 3))      // so that irrun's garbage does not fill the room
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 2)) // or one long copy would keep the gauge from being read
	}
}

// makeRoom gives back what loading has finished with, so that the program can have it.
func (l *memoryLimit) makeRoom() {
	if l.bytes != 0 {
		debug.FreeOSMemory()
	}
}

// withinLimits is [within], with --max-memory applied too. Past the limit it ends the work's context, and it leaves
// behind work that goes on growing. Once that has happened, later work has only the grace, in which to tell of it.
func withinLimits[T any](ctx context.Context, l *memoryLimit, work func(context.Context) (T, error)) (none T, _ error) {
	if l.bytes == 0 {
		return within(ctx, work)
	}
	peak, err := l.gauge.Peak()
	if err != nil {
		return none, outcome.Mark(outcome.Unsupported, err)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = within(ctx, work)
		done <- err
	}()

	over, wasExceeded := overMemory(l.bytes), l.isExceeded
	lastStraw := max(l.bytes, peak) + memoryGrace
	// read reports whether this work has gone past the limit.
	read := func() bool {
		peak, _ = l.gauge.Peak() // it fails only for a moment, as when the program has every descriptor
		l.isExceeded = l.isExceeded || peak > l.bytes
		return l.isExceeded && !wasExceeded
	}
	ticker := time.NewTicker(memoryInterval)
	defer ticker.Stop()
	for peak <= lastStraw {
		select {
		case err := <-done:
			if read() && !isOverMemory(err) { // the work's own error would have the stack
				err = over
			}
			return result, err
		case <-ticker.C:
			if read() {
				cancel(over)
			}
		}
	}
	return none, over
}
