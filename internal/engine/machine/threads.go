package machine

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/native/isa"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
)

// These are the instructions that only a program with threads has. Each follows its access, which is known to be valid.

// touch may let other threads run only if the access is in a race. Elsewhere no program could tell the difference.
// So a lost update really happens, and the schedule does not depend on which accesses irrun has optimised away.
func (m *Machine) touch(in *instr) {
	races, r := m.Memory.Races, m.fiber.at.r
	size, kind := in.X+r[in.D], race.Kind(in.N)
	if races == nil || races.IsRepeat(uint32(r[in.B]), size, kind) {
		return
	}
	at := m.fiber.word(r, in.B).Defined().Pointer()
	// Half of a copy is not followed by a switch, since the other half is still to be recorded.
	if isRace := m.Process.Record(at, size, kind); isRace && in.D == bytecode.Zero {
		m.observe(at, size, 1)
	}
}

// endPause does a Touch that native code has paused at, and returns where that goes on. It returns 0 if the code has
// come back for something else, or if the access is in a race. The frame is out of date, but for its link.
func (m *Machine) endPause() (landing uintptr) {
	pause, index := m.tier.Paused()
	if pause.Size == 0 {
		return 0
	}
	races, at := m.Memory.Races, &m.fiber.at
	address, size := uint32(m.tier.Saved[isa.ScratchA]), uint64(pause.Size)
	at.in, at.r = &m.codeMemory.Items[index], (*registers)(m.tier.Frame)
	var place uint32
	if !races.IsRepeat(address, size, pause.Kind) {
		place = m.Process.PlaceOfAccess()
	}
	from := race.Origin{Stack: uint32(at.r[bytecode.Link] >> 32), Site: uint32(index)}
	if !races.TryRecord(address, size, pause.Kind, place, from) {
		return 0
	}
	return m.tier.LandingAt(index)
}

// WatchRaces implements [guest.Fibers]. The native code that has been made so far leaves out each Touch.
func (m *Machine) WatchRaces() {
	m.Memory.WatchRaces()
	m.discardAll()
}

func (m *Machine) synchronize(in *instr) {
	r, order := m.fiber.at.r, race.Order(in.K)
	at := m.fiber.word(r, in.B).Defined().Pointer()
	switch p := m.Process; {
	case m.Memory.Races == nil:
		return
	case in.N == bytecode.Fence:
		m.Memory.Races.Fence(order)
		return
	case in.N == bytecode.AtomicLoad:
		p.NoteAtomicLoad(at, in.X, order)
	case in.N == bytecode.AtomicStore:
		p.NoteAtomicStore(at, in.X, order)
	case in.N == bytecode.AtomicExchange && r[in.C] == 0:
		p.NoteAtomicLoad(at, in.X, race.Order(in.Y))
	default:
		p.NoteAtomicUpdate(at, in.X, order)
	}
	m.observe(at, in.X, sched.EventTicks)
}

func (m *Machine) observe(at pointer, size uint64, ticks int64) {
	m.threads.Observe(at.Address, firstWordOf(m.Memory.Unchecked(at, size)), ticks)
	m.heedAlert()
}

func firstWordOf(bytes []byte) (word uint64) {
	switch {
	case len(bytes) >= 8:
		return binary.LittleEndian.Uint64(bytes)
	case len(bytes) == 4:
		return uint64(binary.LittleEndian.Uint32(bytes))
	}
	for i, each := range bytes {
		word |= uint64(each) << (8 * i)
	}
	return word
}

// heedAlert follows a place at which other threads may have run, and sent this one a signal or cancelled it.
func (m *Machine) heedAlert() {
	if m.threads.Running.IsAlerted {
		m.offerSignals()
	}
}

// threadLocal returns the running thread's copy of a symbol. The first thread has the one that was linked.
func (m *Machine) threadLocal(number int) pointer {
	switch symbol := &m.Program.Symbols[number]; {
	case symbol.Variable != nil:
		return m.Process.AddressOf(symbol.Variable)
	case m.threads.Running.Number == 0 || symbol.Binding != link.Defined:
		return symbol.Pointer
	}
	copies := m.Process.ThreadLocals()
	own, exists := copies[number]
	if !exists {
		if own, exists = m.Program.CopyForThread(&m.Memory, number); !exists {
			m.Process.Unsupported("the threads' stacks and thread-local variables have filled their room")
		}
		copies[number] = own
	}
	return own
}
