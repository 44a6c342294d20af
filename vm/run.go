package vm

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/launch"
)

// The limits that apply where [Options] sets none.
const (
	DefaultMaxHeap  = launch.DefaultMaxHeap  // 2 GiB
	DefaultMaxStack = launch.DefaultMaxStack // 64 MiB
)

// Options describes one run, or one [Machine]. The zero value runs main with no input and discards its output.
// Entry, Signals, FindLeaks and Profile concern only [Program.Run].
type Options struct {
	// Args is argv, the program's name first.
	Args []string
	// Entry names a function to run in place of main. The Args after the first
	// are then read as its parameters, and [Result.Value] holds its result.
	Entry string
	// EntryIsMain has Entry called as main is: with argc and argv, and with its result as the exit status.
	EntryIsMain bool

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Env is the environment, as NAME=value.
	Env []string
	// HostAccess gives the program the host's files, clock and randomness.
	HostAccess bool
	// Files is what a program without HostAccess finds in its working directory. It is only read:
	// what the program writes stays in memory, and is in [Result.Files].
	Files fs.FS
	// Signals passes signals on to the program, as from [os/signal.Notify]. Each runs the program's
	// handler or has its default effect, which for most is to end the run with a [*SignalError].
	Signals <-chan os.Signal

	// Allocator serves malloc and operator new. Nil means a new [heap.FreeList].
	Allocator heap.Allocator
	// Collect has a mark-sweep collector free the blocks that the program cannot
	// reach. Blocks from Boehm's GC_malloc are collected in any case.
	Collect bool
	// CollectAlways makes the collector run at every allocation, to bring out pointers that it cannot see.
	CollectAlways bool

	// Seed chooses the schedule of the program's threads. The same seed gives the same run.
	Seed uint64

	// Engine says what runs the code. That changes nothing but the time that a run takes.
	Engine Engine

	// FindLeaks fills [Result.Leaks], Unclosed and Unjoined when the program exits. FindPaths adds [Leak.Paths].
	FindLeaks, FindPaths bool
	// Profile fills [Result.Sites].
	Profile bool

	// Checks sets the level of some checks, by the names that docs/faults.md lists, such as "uninitialized".
	Checks map[string]Level
	// OnWarning, if set, is told of each warning as it first comes.
	OnWarning func(Warning)

	// MaxHeap is the room that the allocator has, in bytes.
	MaxHeap uint64
	// MaxStack is the room for allocas, in bytes. Registers have as much again.
	MaxStack uint64
	// MaxSteps is how many bytecode instructions may run; 0 means any number.
	// On a [Machine], each call from Go may take so many, its callbacks included.
	MaxSteps uint64
	// MaxOutput is how many bytes Stdout and Stderr may be given, together; 0 means any number. If the program
	// writes more, they get exactly so many, and the run ends. On a [Machine], it counts as MaxSteps does.
	MaxOutput uint64
}

// A Level says what a check does with a mistake.
type Level = fault.Level

// The levels.
const (
	Allow Level = fault.Allow // it says nothing
	Warn  Level = fault.Warn  // it gives a [Warning] for each place, and the program goes on
	Deny  Level = fault.Deny  // it ends the run with a [*Fault]
)

// An Engine is a way to run a program's code.
type Engine = machine.Engine

// The engines.
const (
	Auto        Engine = machine.Auto        // it compiles what runs often, where the system allows that
	Interpreter Engine = machine.Interpreter // it makes no machine code
	Native      Engine = machine.Native      // it compiles every function at its first call, or does not start
)

// A Result is what is known of a run, however it ended.
type Result struct {
	// ExitStatus is the program's own, if it exited.
	ExitStatus int
	// Value is what [Options.Entry] returned, as text.
	Value string
	Steps uint64
	// NativeSteps is how many of the Steps were taken in machine code.
	NativeSteps uint64
	Heap        HeapStats
	Warnings    []Warning
	// Leaks has the blocks that were never freed, the most bytes first.
	Leaks []Leak
	// Unclosed has the files that were never closed, the oldest first. The standard streams are not among them.
	Unclosed []OpenFile
	// Unjoined has the threads that were neither joined nor detached.
	Unjoined []UnjoinedThread
	Sites    []AllocationSite
	// Threads is how many there were in all, the main one included.
	Threads int
	// Files is the working directory as the program left it, if [Options.Files] was set.
	Files fs.FS
}

// Run runs the program to its end, or until the context is done.
// The result is nil only if the program could not be started.
func (p *Program) Run(ctx context.Context, options Options) (result *Result, err error) {
	defer diagnose.CatchBug(&err)
	settings := launch.Options(options).Settle()
	entry, err := launch.FindEntry(p.compiled.Image, settings)
	if err != nil {
		return nil, err
	}
	run, err := launch.New(p.compiled, settings, settings.NewHost())
	if err != nil {
		return nil, err
	}
	m := newMachine(run)
	defer func() { err = cmp.Or(err, m.Close()) }()
	return m.runToExit(ctx, entry)
}

func (m *Machine) runToExit(ctx context.Context, entry *launch.Entry) (result *Result, err error) {
	run := m.run
	endCall := m.beginCall(ctx)
	defer endCall()
	stopListening := run.Machine.Process.Host.Listen(run.Machine.Interrupt)
	defer stopListening()
	m.hasStarted = true

	end := run.Attempt(func() { run.RunToExit(entry) })
	result = &Result{Value: entry.Value, Steps: run.Machine.Steps(), Heap: run.HeapStats(), Warnings: run.Warnings}
	result.NativeSteps = run.Machine.NativeSteps()
	result.Threads = run.Machine.Process.Threads.Started()
	result.Files = host.WorkingFolderOf(run.Machine.Process.Host)
	if exit, hasExited := end.(ending.Exit); hasExited {
		result.ExitStatus = exit.Status
	} else {
		err = run.Describer.Explain(end)
	}
	if err == nil && run.Settings.FindLeaks {
		result.Leaks = run.Describer.Leaks(run.Settings.FindPaths)
		result.Unclosed = run.Describer.Unclosed()
		result.Unjoined = run.Describer.Unjoined()
	}
	if run.Settings.Profile {
		result.Sites = run.Describer.AllocationSites()
	}
	return result, err
}
