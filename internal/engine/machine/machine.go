// Package machine runs bytecode.
//
// The inner loop, in loop.go, does the common instructions and calls nothing, so
// that its state stays in the processor's registers. For anything else, a failed
// check included, it returns, and slow.go takes that one instruction.
// Undefined bits never reach the inner loop; guards.go says how.
//
// A [Machine] has what all of a program's threads share: memory, code and the limits on the run.
// A fiber has what is in progress: frames, allocas and exceptions (fibers.go).
//
// Code and frames lie outside Go's heap and hold no Go pointers. A call from the
// library back into the program, as qsort makes, is the only recursion in Go.
// A run ends by a panic (see package ending), which leaves the frames in place for the report.
package machine

import (
	"context"
	"errors"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/ir"
)

// Config sets a machine's surroundings and limits.
type Config struct {
	Memory   memory.Config
	Host     host.Host
	MaxSteps uint64 // 0 for no limit
	Levels   fault.Levels
	Schedule sched.Config
	Engine   Engine
	// DeliverSignals runs the handlers of the signals that have come, if any.
	DeliverSignals func(*guest.Process)
}

type instr = bytecode.Instr

// A Machine is one run of a program. What the inner loop reads comes first, where offsets are short.
type Machine struct {
	Memory   memory.Memory
	fiber    fiberState // of the one that is running
	horizon  int        // see meter.go
	Stepping Stepping
	entries  []entry // by symbol
	code     *instr  // the first of codeMemory
	toGuards int     // from an instruction, in bytes
	threads  *sched.Scheduler

	Program *Program
	Process *guest.Process

	fiberTable
	tiers
	codeMemory hostmem.Array[instr]
	codeRoom   int // in instructions
	codeSize   int
	loaded     []loadedFunction // in the order of their addresses
	replaced   replacement

	signatures []callLayout
	library    []*guest.Function     // as far as it has been called
	resolved   map[*ir.Alias]pointer // ifuncs
	symbols    symbolCache
	pads       map[*instr]*pad // by call; nil for one that is no invoke
	shadow     shadowStack
	contexts   contextTable
	scratch    memory.Words

	searches  map[*bytecode.Function]*bytecode.ReaderSearch // of the functions that have guards
	undefined undefinedState
	alone     [2]instr // what [Machine.step] runs

	warnings       warningTable
	meter          meter
	deliverSignals func(*guest.Process)
	offeredAt      uint64 // the clock at stepped code's last offer of signals, which a handler must not repeat
}

// New returns a machine with its globals initialised.
func New(program *Program, config Config) (*Machine, error) {
	m := &Machine{Program: program, deliverSignals: config.DeliverSignals}
	m.Process = guest.NewProcess(m, &m.Memory, program.Target, config.Host, config.Schedule)
	m.threads = &m.Process.Threads
	m.searches = map[*bytecode.Function]*bytecode.ReaderSearch{}
	m.undefined = undefinedState{map[memory.CauseID][2]uint64{}, map[*bytecode.Function]bool{}}
	m.warnings = warningTable{levels: config.Levels, keyed: map[uint64]func(){}}
	m.meter.limit = config.MaxSteps
	m.meter.context = context.Background()
	if err := m.open(config.Memory, config.Engine); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Machine) open(config memory.Config, engine Engine) error {
	if m.Program.isStepped {
		engine = Interpreter
	}
	config.WantsChart = engine != Interpreter
	config.Roots = m.roots
	config.Here = m.Here
	config.HasFibers = m.Program.Starts != guest.StartsNothing || m.Program.isStepped // whose user may type anything
	config.StartsWritten = m.LevelOf(fault.ForUninitialized) == fault.Allow
	if err := m.Memory.Open(&m.Program.Plan, config); err != nil {
		return err
	}
	if err := m.openCode(); err != nil {
		return err
	}
	if err := m.openFirstFiber(); err != nil {
		return err
	}
	if err := m.openTiers(engine); err != nil {
		return err
	}
	return m.Program.Initialize(&m.Memory, m.Process)
}

// Close gives back all memory and files.
func (m *Machine) Close() error {
	if m.first != nil {
		m.show(m.first)
		m.endOtherFibers()
	}
	m.Process.Close()
	return errors.Join(m.closeTier(), m.Memory.Close(), m.codeMemory.Release(), m.fiber.close())
}
