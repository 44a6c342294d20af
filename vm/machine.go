package vm

import (
	"context"
	"errors"
	"fmt"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/ir"
)

// ErrClosed is the error of a [Machine] that has been closed, and of its functions.
var ErrClosed = errors.New("the machine is closed")

// A Machine is one instance of a program, whose globals, heap and open files last from
// call to call. It serves one goroutine at a time; machines share nothing that changes.
type Machine struct {
	run        *launch.Run     // nil once it is closed
	ctx        context.Context // of the innermost call in progress, or nil
	hasStarted bool
	startError error
	loans      loans
	pinned     map[memory.Tag]bool  // the blocks that Go has allocated, if a collector could take them
	handles    map[*ir.Function]int // how many each has that are not released
}

// An owner leads from a process to its machine.
type owner struct{ *Machine }

var owners = guest.NewState[owner](nil)

// NewMachine returns a machine whose globals have their initial values. It runs no code:
// the program's constructors run at the first call, and if they fail, so does every call.
// The caller must close the machine.
func (p *Program) NewMachine(options Options) (_ *Machine, err error) {
	defer diagnose.CatchBug(&err)
	settings := launch.Options(options).Settle()
	run, err := launch.New(p.compiled, settings, settings.NewHost())
	if err != nil {
		return nil, err
	}
	return newMachine(run), nil
}

func newMachine(run *launch.Run) *Machine {
	m := &Machine{run: run, pinned: map[memory.Tag]bool{}, handles: map[*ir.Function]int{}}
	m.loans = loans{space: &run.Machine.Memory, byStart: map[uint64]memory.Tag{}}
	owners.Of(run.Machine.Process).Machine = m
	return m
}

// Close gives back all the machine's memory and files. It runs none of the program's
// destructors or exit handlers. It fails inside an [External], and does nothing a second time.
func (m *Machine) Close() error {
	if m.ctx != nil {
		return errors.New("the machine cannot be closed during a call")
	}
	run := m.run
	if run == nil {
		return nil
	}
	*m = Machine{}
	return awayFromLockedThread(run, run.Machine.Close)
}

// Leaks returns the blocks that are not freed as of now, the most bytes first.
// A block that only Go has a pointer to counts as lost.
func (m *Machine) Leaks() (leaks []Leak, err error) {
	err = m.access(func(*guest.Process) { leaks = m.run.Describer.Leaks(m.run.Settings.FindPaths) })
	return leaks, err
}

// Heap returns the heap's figures as of now.
func (m *Machine) Heap() (stats HeapStats, err error) {
	err = m.access(func(*guest.Process) { stats = m.run.HeapStats() })
	return stats, err
}

// beginCall opens a call from Go, and returns what ends it.
// A call from inside an external shares the limits of the call around it, and ends when that one's context does.
func (m *Machine) beginCall(ctx context.Context) (end func()) {
	engine, outer := m.run.Machine, m.ctx
	releaseContext := func() {}
	if outer == nil {
		engine.RenewSteps()
		engine.Process.LimitOutput(m.run.Settings.MaxOutput)
		engine.ForgetFresh()
	} else {
		ctx, releaseContext = within(ctx, outer)
	}
	m.ctx = ctx
	stopWatching := engine.Watch(ctx)
	removeFence := engine.Fence()
	return func() {
		removeFence()
		stopWatching()
		releaseContext()
		m.ctx = outer
		if outer != nil {
			engine.Rewatch(outer)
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
	if m.ctx != nil {
		return m.callHere(ctx, work)
	}
	return awayFromLockedThread(m.run, func() error { return m.callHere(ctx, work) })
}

// awayFromLockedThread gives work a goroutine of its own if the program can have threads. Those last from call to call
// as coroutines, and Go dies if one is resumed under another [runtime.LockOSThread] than it was made under.
func awayFromLockedThread(run *launch.Run, work func() error) (err error) {
	if !run.Machine.Memory.HasFibers() {
		return work()
	}
	panicked := make(chan any)
	go func() {
		defer func() { panicked <- recover() }()
		err = work()
	}()
	if value := <-panicked; value != nil {
		panic(value)
	}
	return err
}

func (m *Machine) callHere(ctx context.Context, work func()) error {
	if m.startError != nil {
		return fmt.Errorf("the program's constructors failed: %w", m.startError)
	}
	run := m.run
	endCall := m.beginCall(ctx)
	defer endCall()
	defer run.Machine.Unwind(run.Machine.Position())

	inConstructors := false
	end := run.Attempt(func() {
		run.Machine.Spend(0) // the context may be done already
		if !m.hasStarted {
			m.hasStarted = true
			inConstructors = true
			run.Start()
			inConstructors = false
		}
		work()
	})
	err := run.Describer.Explain(end)
	if inConstructors {
		m.startError = err
	}
	return err
}
