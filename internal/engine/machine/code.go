package machine

import (
	"errors"
	"slices"
	"sort"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/ir"
)

// maxCode keeps every offset into the code within a link's 32 bits.
const maxCode = 1 << 24

// An entry is what a call needs to know of a function.
type entry struct {
	start       *instr
	frameBytes  uintptr
	nativeBytes uint64
	signature   uint16
	takesWords  bool // all its parameters are integers or pointers of 64 bits
	// mayLackResult says that it returns nothing, and that a call has expected something.
	mayLackResult bool
	body          *bytecode.Function
}

type loadedFunction struct {
	start  int
	body   *bytecode.Function
	record *record
}

func (m *Machine) openCode() error {
	const share = 32 // of the host's address space, where that is short
	room := 1 + hostmem.Room()/share/uint64(bytecode.InstrSize)
	m.codeRoom = int(min(maxCode, room))
	reserved, err := hostmem.Reserve[instr](2 * uint64(m.codeRoom)) // the guards lie above the code
	if err != nil {
		return err
	}
	m.codeMemory, m.toGuards = reserved, m.codeRoom*bytecode.InstrSize
	m.code = m.copyIn(bridgeCode)
	if m.code == nil {
		return errors.New("the system has too little memory for the code")
	}
	m.addEntries()
	return nil
}

// notLoaded has a frame that no stack can hold, so that the inner loop leaves the call without a test of its own.
var notLoaded = entry{frameBytes: 1 << 62}

func (m *Machine) addEntries() {
	m.entries = append(m.entries, slices.Repeat([]entry{notLoaded}, len(m.Program.Symbols)-len(m.entries))...)
	m.growTier()
}

// copyIn returns where it has loaded some code, or nil if there is no room.
func (m *Machine) copyIn(code []instr) *instr {
	start := m.roomFor(len(code))
	end, guards := uint64(start+len(code)), uint64(m.codeRoom)
	if end > guards || !m.codeMemory.Commit(end) || !m.codeMemory.CommitRange(guards+uint64(start), guards+end) {
		return nil
	}
	m.codeSize = max(m.codeSize, start+copy(m.codeMemory.Items[start:], code))
	fuse(m.codeMemory.Items[start:], code)
	return &m.codeMemory.Items[start]
}

// load returns the entry of a defined function, which is compiled and copied in if this is its first call.
func (m *Machine) load(symbol uint32) *entry {
	callee := &m.entries[symbol]
	if callee.body != nil {
		return callee
	}
	body := m.Program.Body(m.Program.Symbols[symbol].Global.(*ir.Function))
	start := m.copyIn(body.Code)
	if start == nil {
		m.Process.Unsupported("the program's bytecode is over %d instructions", m.codeRoom)
	}
	*callee = entry{
		start:       start,
		frameBytes:  8 * uintptr(body.FrameSize),
		nativeBytes: body.NativeBytes,
		signature:   body.SignatureNumber,
		takesWords:  isOfWords(body.Signature),
		body:        body,
	}
	loaded := loadedFunction{m.indexOf(start), body, &record{start: m.indexOf(start), symbol: int(symbol), body: body}}
	m.loaded = slices.Insert(m.loaded, m.loadedAfter(loaded.start), loaded)
	m.placeTraps(loaded)
	m.learnSignatures()
	m.growTier()
	if m.engine == Native {
		m.compile(loaded.record)
	}
	return callee
}

func (m *Machine) indexOf(in *instr) int {
	return (addressOf(in) - addressOf(m.code)) / bytecode.InstrSize
}

// currentSite returns the [Site] of the instruction that is running, as memory records it.
func (m *Machine) currentSite() uint32 { return uint32(m.indexOf(m.fiber.at.in)) }

// currentBody returns the function that is running, or nil for the bridge.
func (m *Machine) currentBody() *bytecode.Function {
	return m.functionAround(m.indexOf(m.fiber.at.in)).body
}

// functionAround returns the function that holds the instruction at an index. It has no body for the bridge.
func (m *Machine) functionAround(index int) loadedFunction {
	after := m.loadedAfter(index)
	if after == 0 {
		return loadedFunction{}
	}
	return m.loaded[after-1]
}

func (m *Machine) loadedAfter(index int) int {
	return sort.Search(len(m.loaded), func(i int) bool { return m.loaded[i].start > index })
}

func (f loadedFunction) holds(index int) bool {
	return f.start <= index && index < f.start+len(f.body.Code)
}
