// Package machine runs bytecode.
//
// The inner loop, in loop.go, does the common instructions and calls nothing, so
// that its state stays in the processor's registers. For anything else, a failed
// check included, it returns, and step.go takes that one instruction.
//
// Code and frames lie outside Go's heap and hold no Go pointers. A call from the
// library back into the program, as qsort makes, is the only recursion in Go.
// A run ends by a panic, which leaves the frames in place for the report.
package machine

import (
	"context"
	"errors"
	"sync"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A Program is an image and its bytecode, which is compiled on first call and shared by all machines.
type Program struct {
	*link.Image
	compiler  *compile.Compiler
	isStepped bool
	mutex     sync.Mutex
	bodies    map[*ir.Function]*bytecode.Function
}

// NewProgram returns a program of which nothing is compiled yet.
func NewProgram(image *link.Image, mode compile.Mode) *Program {
	return &Program{
		Image: image, compiler: compile.New(image, mode), isStepped: mode == compile.Stepped,
		bodies: map[*ir.Function]*bytecode.Function{},
	}
}

// Body returns the bytecode of a definition. It refuses one whose IR is gone before it is compiled.
func (p *Program) Body(function *ir.Function) *bytecode.Function {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bodies[function] == nil {
		if p.HasLostBody(function) {
			link.Refuse("the body of %s was deleted before it was compiled", ir.Describe(function))
		}
		p.bodies[function] = p.compiler.Compile(function)
	}
	return p.bodies[function]
}

// Config sets a machine's surroundings and limits.
type Config struct {
	Memory   memory.Config
	Host     host.Host
	MaxSteps uint64 // 0 for no limit
	// DeliverSignals runs the handlers of the signals that have come, if any.
	DeliverSignals func(*guest.Process)
}

type (
	instr = bytecode.Instr
	// registers is a frame. It has room for any index, so that Go checks none.
	registers [1 << 32]uint64
)

// A Machine is one run of a program.
type Machine struct {
	memory.Memory
	place
	horizon int // see meter.go
	Stepping
	entries    []entry
	code       *instr
	fastLimit  uintptr // calls whose frames end below this need no closer look
	stackLimit uintptr

	Program *Program
	Process *guest.Process

	codeMemory     hostmem.Array[instr]
	registerMemory hostmem.Array[uint64]
	loaded         []loadedFunction
	codeSize       int
	replacement
	signatures     []callShape
	library        []*guest.Function     // as far as it has been called
	resolved       map[*ir.Alias]pointer // ifuncs
	symbols        symbolCache
	nestings       []place
	calls          []*guest.Call // one for each depth of nesting
	scratch        []uint64
	contexts       contextTable
	meter          meter
	transferring   bool
	deliverSignals func(*guest.Process)
	offeredAt      uint64 // the clock at the last offer in stepped code, which the handler's first mark must not repeat
	unwinding
}

// A place is where execution stands.
type place struct {
	in       *instr
	r        *registers
	function int      // the library function that the instruction is calling, or none
	args     []uint64 // of that function
	fresh    int      // how many of the fresh blocks belong to library calls further out
}

const none = -1

// New returns a machine with its globals initialised.
func New(program *Program, config Config) (*Machine, error) {
	m := &Machine{Program: program, place: place{function: none}, deliverSignals: config.DeliverSignals}
	m.Process = guest.NewProcess(m, new(guest.Thread), &m.Memory, program.Target, config.Host)
	m.meter.limit, m.meter.context = config.MaxSteps, context.Background()
	if err := m.open(config.Memory); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Machine) open(config memory.Config) (err error) {
	config.PointerSize, config.Roots, config.Here = m.Program.Target.PointerSize, m.roots, m.Here
	if err := m.Open(&m.Program.Plan, config); err != nil {
		return err
	}
	if err := m.openCode(); err != nil {
		return err
	}
	words := config.StackBytes/8 + 2*bridgeWindow
	if m.registerMemory, err = hostmem.Reserve[uint64](words); err != nil {
		return err
	}
	if !m.registerMemory.Commit(words) {
		return errors.New("the system has too little memory for the stack")
	}
	bottom := uintptr(unsafe.Pointer(&m.registerMemory.Items[0]))
	m.stackLimit, m.fastLimit = bottom+uintptr(8*words), bottom+uintptr(6*words)
	return m.Program.Initialize(&m.Memory, m.Process)
}

// Close gives back all memory and files.
func (m *Machine) Close() error {
	m.Process.Close()
	return errors.Join(m.Memory.Close(), m.codeMemory.Release(), m.registerMemory.Release())
}

// The moves below are all the pointer arithmetic that the machine does.

func advance(in *instr, bytes int) *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), bytes)) }

func next(in *instr) *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), bytecode.InstrSize)) }

// entryOf is m.entries[symbol] with no check.
func (m *Machine) entryOf(symbol uint64) *entry {
	return (*entry)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.entries)), symbol*uint64(unsafe.Sizeof(entry{}))))
}

func addressOf(in *instr) int { return int(uintptr(unsafe.Pointer(in))) }

func (r *registers) above(words uint64) *registers {
	return (*registers)(unsafe.Add(unsafe.Pointer(r), 8*words))
}

func (r *registers) below(words uint64) *registers {
	return (*registers)(unsafe.Add(unsafe.Pointer(r), -8*int(words)))
}

func (r *registers) address() uintptr { return uintptr(unsafe.Pointer(r)) }

func (r *registers) span(first bytecode.Reg, words int) []uint64 { return r[first:][:words:words] }

// frameNumber orders frames by depth.
func (m *Machine) frameNumber(r *registers) uint32 { return m.frameAt(r.address()) }

func (m *Machine) frameAt(address uintptr) uint32 {
	return uint32((address - uintptr(unsafe.Pointer(&m.registerMemory.Items[0]))) / 8)
}
