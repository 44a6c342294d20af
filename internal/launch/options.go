package launch

import (
	"cmp"
	"io"
	"io/fs"
	"os"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// The limits that apply where [Options] sets none.
const (
	DefaultMaxHeap  = 2 << 30
	DefaultMaxStack = 64 << 20
)

// Options has the fields of vm.Options, which documents them.
// One is converted to the other, so Go's compiler keeps the two alike.
type Options struct {
	Args        []string
	Entry       string
	EntryIsMain bool

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Env            []string
	HostAccess     bool
	Files          fs.FS
	Signals        <-chan os.Signal

	Allocator              heap.Allocator
	Collect, CollectAlways bool

	Seed uint64

	Engine machine.Engine

	FindLeaks, FindPaths bool
	Profile              bool

	Checks    map[string]fault.Level
	OnWarning func(diagnose.Warning)

	MaxHeap, MaxStack, MaxSteps, MaxOutput uint64
}

// Settings are options with their defaults filled in.
type Settings struct {
	Options
	heapName string // as reports give it
}

// Settle fills in the defaults.
func (o Options) Settle() Settings {
	s := Settings{Options: o}
	s.SetArgs(o.Args)
	s.MaxHeap = cmp.Or(o.MaxHeap, DefaultMaxHeap)
	s.MaxStack = cmp.Or(o.MaxStack, DefaultMaxStack)
	if o.Allocator == nil {
		s.Allocator = new(heap.FreeList)
	}
	s.heapName = s.Allocator.Name()
	if o.Allocator == nil && o.Collect {
		s.heapName = "gc"
	}
	return s
}

// SetArgs sets argv, which must have at least the program's name.
func (s *Settings) SetArgs(args []string) {
	if len(args) == 0 {
		args = []string{"program"}
	}
	s.Args = args
}

// NewHost returns as much of the world as the options let a program see.
func (s *Settings) NewHost() host.Host {
	return host.New(host.Config{
		Stdin: s.Stdin, Stdout: s.Stdout, Stderr: s.Stderr, Env: s.Env, Signals: s.Signals,
		System: s.HostAccess, Files: s.Files,
	})
}

func (s *Settings) machineConfig(world host.Host, levels fault.Levels) machine.Config {
	return machine.Config{
		Memory: memory.Config{
			HeapBytes:     s.MaxHeap,
			StackBytes:    s.MaxStack,
			Allocator:     s.Allocator,
			CollectAll:    s.Collect,
			CollectAlways: s.CollectAlways,
			CountOrigins:  s.Profile,
		},
		Host:           world,
		Levels:         levels,
		Schedule:       sched.Config{Seed: s.Seed, HasFixedClock: !s.HostAccess},
		Engine:         s.Engine,
		MaxSteps:       s.MaxSteps,
		DeliverSignals: func(p *guest.Process) { signals.Deliver(p) },
	}
}
