package vm

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/lib/libc/signals"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// The limits that apply where [Options] sets none.
const (
	DefaultMaxHeap  = 2 << 30
	DefaultMaxStack = 64 << 20
)

// Options describes one run, or one [Machine]. The zero value runs main with no input and discards its output.
// Entry, Signals, FindLeaks and Profile concern only [Program.Run].
type Options struct {
	// Args is argv, the program's name first.
	Args []string
	// Entry names a function to run in place of main. The Args after the first
	// are then read as its parameters, and [Result.Value] holds its result.
	Entry string

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Env is the environment, as NAME=value.
	Env []string
	// HostAccess gives the program the host's files, clock and randomness.
	HostAccess bool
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

	// FindLeaks fills [Result.Leaks] when the program exits, and FindPaths adds [Leak.Paths].
	FindLeaks, FindPaths bool
	// Profile fills [Result.Sites].
	Profile bool

	// MaxHeap is the room that the allocator has, in bytes.
	MaxHeap uint64
	// MaxStack is the room for allocas, in bytes. Registers have as much again.
	MaxStack uint64
	// MaxSteps is how many bytecode instructions may run; 0 means any number.
	// On a [Machine], each call from Go may take so many, its callbacks included.
	MaxSteps uint64
}

// A Result is what is known of a run, however it ended.
type Result struct {
	// ExitStatus is the program's own, if it exited.
	ExitStatus int
	// Value is what [Options.Entry] returned, as text.
	Value string
	Steps uint64
	Heap  HeapStats
	// Leaks has the blocks that were never freed, the most bytes first.
	Leaks []Leak
	Sites []AllocationSite
}

// A run is one machine and what is needed to describe its state.
type run struct {
	*machine.Machine
	options        Options
	result         Result
	allocatorName  string
	isWholeProgram bool // it goes from start-up to exit, and not by calls from Go
	locals         map[*ir.Function]map[ir.Value]debuginfo.Variable
	// shown gives the place to show for one in the IR, if that is not the same.
	shown func(ir.Pos) ir.Pos
}

// Run runs the program to its end, or until the context is done.
// The result is nil only if the program could not be started.
func (p *Program) Run(ctx context.Context, options Options) (result *Result, err error) {
	options.nameProgram()
	entry, err := p.findEntry(options)
	if err != nil {
		return nil, err
	}
	m, err := p.NewMachine(options)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, m.Close()) }()
	defer catchBug(&err)
	defer m.begin(ctx)()

	r := m.run
	defer r.Process.Host.Listen(r.Interrupt)()
	m.hasStarted = true
	err = r.explainEnd(r.execute(entry))
	r.result.Steps = r.Steps()
	r.result.Heap = r.heapStats()
	if err == nil && options.FindLeaks {
		r.result.Leaks = r.findLeaks()
	}
	if options.Profile {
		r.result.Sites = r.allocationSites()
	}
	return &r.result, err
}

func newRun(program *machine.Program, options Options, allocatorName string, world host.Host) (*run, error) {
	m, err := machine.New(program, options.machineConfig(world))
	return &run{
		Machine: m, options: options, allocatorName: allocatorName,
		locals: map[*ir.Function]map[ir.Value]debuginfo.Variable{}, shown: func(pos ir.Pos) ir.Pos { return pos },
	}, err
}

func (o *Options) nameProgram() {
	if len(o.Args) == 0 {
		o.Args = []string{"program"}
	}
}

func (o *Options) newHost() host.Host {
	return host.New(host.Config{
		Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Env: o.Env, System: o.HostAccess, Signals: o.Signals,
	})
}

// chooseAllocator returns the name that reports give the heap.
func (o *Options) chooseAllocator() string {
	if o.Allocator == nil {
		if o.Allocator = new(heap.FreeList); o.Collect {
			return "gc"
		}
	}
	return o.Allocator.Name()
}

func (o *Options) machineConfig(world host.Host) machine.Config {
	return machine.Config{
		Memory: memory.Config{
			HeapBytes: cmp.Or(o.MaxHeap, DefaultMaxHeap), StackBytes: cmp.Or(o.MaxStack, DefaultMaxStack),
			Allocator: o.Allocator, CollectAll: o.Collect, CollectAlways: o.CollectAlways, CountOrigins: o.Profile,
		},
		Host:           world,
		MaxSteps:       o.MaxSteps,
		DeliverSignals: func(p *guest.Process) { signals.Deliver(p) },
	}
}

// execute returns the value with which the run ended. Output is flushed by then, so that it precedes any report.
func (r *run) execute(entry entryPoint) any {
	return r.flushAfter(catch(func() { r.runFrom(entry) }))
}

func (r *run) startUp() libc.Program {
	return libc.Program{
		Args: r.options.Args, Relocate: r.ResolveIFuncs,
		Constructors: r.Program.Constructors(), Destructors: r.Program.Destructors(),
	}
}

func (r *run) runFrom(entry entryPoint) {
	r.isWholeProgram = true
	libc.Run(r.Process, r.startUp(), func(argc, argv, envp uint64) int32 { return entry(r, argc, argv, envp) })
}

// flushAfter writes the output that is still buffered, and returns the value that is to explain the end.
func (r *run) flushAfter(end any) any {
	exit, hasExited := end.(guest.Exit)
	if exit.IsAbrupt {
		return end
	}
	if killed, _ := end.(guest.Killed); killed.IsFromOutside { // who will not want to wait for a reader
		expired, cancel := context.WithCancel(context.Background())
		cancel()
		r.Rewatch(expired)
	}
	if failure := catch(r.Process.Flush); failure != nil && (hasExited || end == nil) {
		return failure
	}
	return end
}
