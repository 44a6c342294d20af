package inspector

import (
	"context"
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/ir"
)

// A task is main or a typed line. It runs in a coroutine, since it may pause inside a call from the library.
type task struct {
	resume   func() (_ struct{}, isPaused bool)
	abandon  func()
	pause    func() // for the task itself to call, on whichever fiber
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
	m.hasBegun, m.base = true, machine.Position{}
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
		t.pause = func() {
			if isResumed := pause(struct{}{}); !isResumed {
				panic(ending.Abandoned{})
			}
		}
		m.engine.Stepping.Hook = func() {
			if t.mustStop() {
				t.pause()
			}
		}
		t.outcome = m.attempt(work)
	})
	m.task = t
}

func (m *Machine) attempt(work func(*Outcome)) (outcome Outcome) {
	end := m.run.Attempt(func() { work(&outcome) })
	outcome.Thread = m.RunningThread().Number
	switch end := end.(type) {
	case ending.Exit:
		m.base = machine.Position{}
		outcome.HasExited, outcome.Status = true, end.Status
		return outcome
	case ending.Deadlock:
		m.base = machine.Position{}
		isStuck := func(t *Thread) bool { return t.Wait.Kind != sched.OtherThreads }
		outcome.Thread = end.Threads[slices.IndexFunc(end.Threads, isStuck)].Number
	case ending.Cancelled: // perhaps in the middle of a switch
		m.base = machine.Position{}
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

// OnResumption sets a function to ask, as mustStop is, whenever a fiber goes on after others have run.
// That is in the middle of an instruction. It is lost when the machine is rewound.
func (m *Machine) OnResumption(mustStop func() bool) {
	m.engine.Stepping.Resumed = func() {
		if mustStop() {
			m.task.pause()
		}
	}
}

// Abandon ends the task, and drops its calls. The threads that typed lines have started
// live on, unless the task has stopped in one of them, or has exited or deadlocked.
func (m *Machine) Abandon() {
	if m.task != nil {
		m.task.abandon()
		m.endTask()
	}
	m.engine.Unwind(m.base)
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
