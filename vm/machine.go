package vm

import (
	"context"
	"errors"
	"fmt"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc"
)

// ErrClosed is the error of a [Machine] that has been closed, and of its functions.
var ErrClosed = errors.New("the machine is closed")

// A Machine is one instance of a program, whose globals, heap and open files last from
// call to call. It serves one goroutine at a time; machines share nothing that changes.
type Machine struct {
	run        *run            // nil once it is closed
	ctx        context.Context // of the innermost call in progress, or nil
	hasStarted bool
	startError error
	pinned     map[guest.Pointer]bool // the blocks that Go has allocated, if a collector could take them
}

// An owner leads from a process to its machine.
type owner struct{ *Machine }

var owners = guest.NewState[owner](nil)

// NewMachine returns a machine whose globals have their initial values. It runs no code:
// the program's constructors run at the first call, and if they fail, so does every call.
// The caller must close the machine.
func (p *Program) NewMachine(options Options) (_ *Machine, err error) {
	defer catchBug(&err)
	options.nameProgram()
	allocatorName := options.chooseAllocator()
	r, err := newRun(p.compiled, options, allocatorName, options.newHost())
	if err != nil {
		return nil, err
	}
	m := &Machine{run: r, pinned: map[guest.Pointer]bool{}}
	owners.Of(r.Process).Machine = m
	return m, nil
}

// Close gives back all the machine's memory and files. It runs none of the program's
// destructors or exit handlers. It fails inside an [External], and does nothing a second time.
func (m *Machine) Close() error {
	if m.ctx != nil {
		return errors.New("the machine cannot be closed during a call")
	}
	r := m.run
	if *m = (Machine{}); r == nil {
		return nil
	}
	return r.Close()
}

// Leaks returns the blocks that are not freed as of now, the most bytes first.
// A block that only Go has a pointer to counts as lost.
func (m *Machine) Leaks() (leaks []Leak, err error) {
	err = m.access(func(r *run) { leaks = r.findLeaks() })
	return leaks, err
}

// Heap returns the heap's figures as of now.
func (m *Machine) Heap() (stats HeapStats, err error) {
	err = m.access(func(r *run) { stats = r.heapStats() })
	return stats, err
}

// begin opens a call from Go, and returns what ends it. A callback ends when its caller's context does, too.
func (m *Machine) begin(ctx context.Context) (end func()) {
	outer, release := m.ctx, func() {}
	if outer == nil {
		m.run.RenewSteps()
		m.run.ForgetFresh()
	} else {
		ctx, release = within(ctx, outer)
	}
	m.ctx = ctx
	stop, removeFence := m.run.Watch(ctx), m.run.Fence()
	return func() {
		removeFence()
		stop()
		release()
		if m.ctx = outer; outer != nil {
			m.run.Rewatch(outer)
		}
	}
}

// within returns a context that is done when either of two is.
func within(inner, outer context.Context) (both context.Context, release func()) {
	if inner.Done() == outer.Done() {
		return inner, func() {}
	}
	both, cancel := context.WithCancelCause(inner)
	stop := context.AfterFunc(outer, func() { cancel(context.Cause(outer)) })
	return both, func() {
		stop()
		cancel(nil)
	}
}

// call runs the program's code, after its constructors, and leaves the machine ready for more however that ends.
func (m *Machine) call(ctx context.Context, work func()) error {
	if m.startError != nil {
		return fmt.Errorf("the program's constructors failed: %w", m.startError)
	}
	r := m.run
	defer m.begin(ctx)()
	defer r.Unwind(r.Position())
	isStarting := false
	err := r.explainCall(r.flushAfter(catch(func() {
		if r.Spend(0); !m.hasStarted {
			m.hasStarted, isStarting = true, true
			libc.Start(r.Process, r.startUp())
			isStarting = false
		}
		work()
	})))
	if isStarting {
		m.startError = err
	}
	return err
}

// explainCall is explainEnd for work that should have returned.
func (r *run) explainCall(end any) error {
	switch end := end.(type) {
	case nil:
		return nil
	case guest.Exit:
		return &ExitError{end.Status}
	}
	return r.explainEnd(end)
}
