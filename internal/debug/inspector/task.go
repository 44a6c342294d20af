package inspector

import (
	"context"
	"iter"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/ir"
)

// A task is main or a typed line. It runs in a coroutine, since it may pause inside a call from the library.
type task struct {
	resume   func() (_ struct{}, isPaused bool)
	abandon  func()
	mustStop func() bool
	outcome  Outcome
}

// StartMain begins a task, of which nothing runs yet. The arguments start with the program's name.
func (m *Machine) StartMain(args []string) error {
	m.run.Settings.SetArgs(args)
	entry, err := launch.FindEntry(m.engine.Program.Image, m.run.Settings)
	if err != nil {
		return err
	}
	m.hasBegun = true
	m.start(func(*Outcome) {
		stopListening := m.engine.Process.Host.Listen(func() {}) // stepped code looks for signals by its own clock
		defer stopListening()
		m.run.RunToExit(entry)
	})
	return nil
}

func (m *Machine) start(work func(*Outcome)) {
	t := &task{}
	t.resume, t.abandon = iter.Pull(func(pause func(struct{}) bool) {
		m.engine.Stepping.Hook = func() {
			if !t.mustStop() {
				return
			}
			isResumed := pause(struct{}{})
			if !isResumed {
				panic(ending.Abandoned{})
			}
		}
		t.outcome = m.attempt(work)
	})
	m.task = t
}

func (m *Machine) attempt(work func(*Outcome)) (outcome Outcome) {
	end := m.run.Attempt(func() { work(&outcome) })
	if exit, hasExited := end.(ending.Exit); hasExited {
		outcome.HasExited, outcome.Status = true, exit.Status
		return outcome
	}
	outcome.Err = m.run.Describer.Explain(end)
	if access, ok := end.(ending.BadAccess); ok && access.Object != nil {
		outcome.Culprit = access.Object.First
		if access.Object.State != memory.Live {
			outcome.DeadCulprit = outcome.Culprit
		}
	}
	return outcome
}

// IsRunning reports whether a task has begun and not ended.
func (m *Machine) IsRunning() bool { return m.task != nil }

// Resume runs the task until it ends or mustStop returns true. That is asked before each instruction that has a trap,
// and before every one once the time has reached the alarm. A task that fails keeps its calls, to be looked at.
func (m *Machine) Resume(mustStop func() bool) (outcome Outcome, hasEnded bool) {
	t := m.task
	t.mustStop = mustStop
	m.whileCancellable(func() {
		_, isPaused := t.resume()
		hasEnded = !isPaused
	})
	if hasEnded {
		m.endTask()
	}
	return t.outcome, hasEnded
}

// Abandon ends the task, and drops its calls.
func (m *Machine) Abandon() {
	if m.task != nil {
		m.task.abandon()
		m.endTask()
	}
	m.engine.Unwind(machine.Position{})
}

func (m *Machine) endTask() {
	m.task = nil
	m.engine.Stepping.Clock++ // so that the end has a time apart from the last instruction's
}

// whileCancellable runs the machine under a context that [Machine.Cancel] can end.
func (m *Machine) whileCancellable(work func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	stopWatching := m.engine.Watch(ctx)
	m.mutex.Lock()
	m.cancel = cancel
	m.mutex.Unlock()
	work()
	stopWatching()
	m.engine.Rewatch(context.Background())
}

// Interrupt sets off the alarm soon. Any goroutine may call it.
func (m *Machine) Interrupt() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.engine.Interrupt()
}

// Cancel ends the task even if it is waiting. Any goroutine may call it.
func (m *Machine) Cancel(cause error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.cancel != nil {
		m.cancel(cause)
	}
}

// SetAlarm sets the time from which mustStop is asked before every instruction.
func (m *Machine) SetAlarm(time uint64) { m.engine.Stepping.Alarm = time }

// SetTraps says which instructions of each function have a trap.
func (m *Machine) SetTraps(traps func(*ir.Function) []*ir.Instruction) { m.engine.SetTraps(traps) }

// IsAtTrap tells mustStop whether it is asked because of a trap.
func (m *Machine) IsAtTrap() bool { return m.engine.IsAtTrap() }

// Current gives mustStop the next instruction, and its frame.
func (m *Machine) Current() (in *ir.Instruction, frame uint32) { return m.engine.Current() }

// Reached is [Machine.Current] for one of the last few hundred times, or false if that is not known.
func (m *Machine) Reached(time uint64) (in *ir.Instruction, frame uint32, isKnown bool) {
	return m.engine.Reached(time)
}
