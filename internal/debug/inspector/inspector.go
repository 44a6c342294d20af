// Package inspector is a machine that can be paused, looked into, added to, and run again from the start.
//
// It runs one task at a time, main or a line typed at the REPL, and can pause before any IR instruction.
// All that the program gets from the host is recorded on a tape, so that a second run does just as the first.
// Package debug decides where to pause, and builds going backwards on that.
package inspector

import (
	"context"
	"errors"
	"sync"

	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/vm"
)

// A Machine runs code that is compiled to be stepped.
type Machine struct {
	View
	subject  Subject
	tape     *host.Tape
	task     *task // nil while it is idle
	hasBegun bool  // the start-up code has run
	// base is what [Machine.Abandon] goes back to. The zero value ends all threads but the first.
	base machine.Position

	mutex  sync.Mutex // guards cancel and View.run from Interrupt and Cancel, which any goroutine may call
	cancel context.CancelCauseFunc
}

// New returns an idle machine.
func New(subject Subject, options vm.Options) (*Machine, error) {
	settings := launch.Options(options).Settle()
	m := &Machine{subject: subject, tape: host.NewTape(settings.NewHost())}
	if tell := options.OnWarning; tell != nil {
		settings.OnWarning = m.onceEach(tell)
	}
	if err := m.open(settings); err != nil {
		return nil, err
	}
	return m, nil
}

// onceEach keeps a replay from repeating warnings. It meets the same ones in the same order, so a count will do.
func (m *Machine) onceEach(tell func(vm.Warning)) func(vm.Warning) {
	told := 0
	return func(warning vm.Warning) {
		if met := len(m.run.Warnings); met > told {
			told = met
			tell(warning)
		}
	}
}

func (m *Machine) open(settings launch.Settings) error {
	image, err := link.New(m.subject.Module, lib.Catalog{})
	if err != nil {
		return err
	}
	run, err := launch.New(machine.NewProgram(image, compile.Stepped), settings, m.tape.Host())
	if err != nil {
		return err
	}
	run.Describer.ShowPosition = showTyped
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.View = View{run: run, engine: run.Machine}
	m.hasBegun, m.base = false, machine.Position{}
	return nil
}

// Close gives back the machine's memory and files.
func (m *Machine) Close() error {
	defer m.tape.Release()
	return m.closeRun()
}

func (m *Machine) closeRun() (err error) {
	m.tape.Rewind(func() {
		m.Abandon()
		err = m.engine.Close()
	})
	return err
}

// Rewind goes back to before anything was defined or run. If the same is then done
// again, the program gets the same input and repeats no output. Traps are lost.
func (m *Machine) Rewind() error { return errors.Join(m.closeRun(), m.open(m.run.Settings)) }

// CanRewind is false once too much has been recorded, or after [Machine.ForgetPast].
func (m *Machine) CanRewind() bool { return m.tape.IsWhole() }

// ForgetPast drops what has been recorded.
func (m *Machine) ForgetPast() { m.tape.Cut() }

// Flush writes the output that the program has buffered.
func (m *Machine) Flush() { ending.Catch(m.engine.Process.Flush) }

// OnInput has a function told of all that is read from standard input, once, however often the machine is rewound.
func (m *Machine) OnInput(tell func([]byte)) { m.tape.OnInput = tell }

// UnreadInput returns how much of that the library has in a buffer, and the program has yet to take.
func (m *Machine) UnreadInput() int { return m.engine.Process.ReadAhead() }

// Collect runs the collector, or returns false if the program has disabled it.
func (m *Machine) Collect() (ran bool) {
	m.engine.ForgetFresh()
	ending.Catch(func() { ran = m.engine.Memory.Collect() })
	return ran
}
