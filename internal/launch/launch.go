// Package launch puts a machine, the C runtime and a describer together, as a loader and crt0 do for
// a native program. It is what package vm and the debugger have in common.
package launch

import (
	"context"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/support/outcome"
)

// A Run is one machine, with the options that it was made for and the means to describe it.
type Run struct {
	Machine   *machine.Machine
	Describer *diagnose.Describer
	Settings  Settings
	Warnings  []diagnose.Warning // in the order in which they first came
	races     map[racePlaces]int // indexes Warnings
}

// New returns a run whose globals have their initial values. It runs no code.
// The caller must close its machine.
func New(program *machine.Program, settings Settings, world host.Host) (*Run, error) {
	levels, err := settings.levels()
	if err != nil {
		return nil, err
	}
	m, err := machine.New(program, settings.machineConfig(world, levels))
	if err != nil {
		return nil, outcome.Mark(outcome.Unsupported, err)
	}
	run := &Run{Machine: m, Describer: diagnose.New(m), Settings: settings, races: map[racePlaces]int{}}
	m.OnWarning(run.warn)
	m.Process.LimitOutput(settings.MaxOutput)
	return run, nil
}

// Attempt does work that runs the program's code, and returns how that has ended the run, or nil if it has returned.
// The program's output is flushed by then, so that it comes before any report.
func (r *Run) Attempt(work func()) ending.Ending {
	end := r.Machine.Catch(work)
	exit, hasExited := end.(ending.Exit)
	if exit.IsAbrupt {
		return end
	}
	if killed, _ := end.(ending.Killed); killed.IsFromOutside {
		r.stopWaiting() // whoever sent the signal will not want to wait for a slow reader
	}
	flushFailure := ending.Catch(r.Machine.Process.Flush)
	if flushFailure != nil && (end == nil || hasExited) {
		return flushFailure
	}
	return end
}

// stopWaiting makes every call of the host give up where it would block.
func (r *Run) stopWaiting() {
	expired, cancel := context.WithCancel(context.Background())
	cancel()
	r.Machine.Rewatch(expired)
}

// Start runs the program's constructors, so that its functions can be called. It is work for [Run.Attempt].
func (r *Run) Start() { libc.Start(r.Machine.Process, r.startUp()) }

// RunToExit runs the constructors, the entry and exit. It is work for [Run.Attempt], and never returns.
func (r *Run) RunToExit(entry *Entry) {
	r.Describer.IsWholeProgram = true
	libc.Run(r.Machine.Process, r.startUp(), func(argc, argv, envp guest.Word) int32 {
		return entry.call(r.Machine, argc, argv, envp)
	})
}

func (r *Run) startUp() libc.Program {
	return libc.Program{
		Args:         r.Settings.Args,
		Relocate:     r.Machine.ResolveIFuncs,
		Constructors: r.Machine.Program.Constructors(),
		Destructors:  r.Machine.Program.Destructors(),
	}
}

// HeapStats returns the heap's figures as of now.
func (r *Run) HeapStats() diagnose.HeapStats { return r.Describer.HeapStats(r.Settings.heapName) }
