package machine

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/engine/arith"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// Stepping is how a debugger follows code that was compiled to be stepped.
type Stepping struct {
	Clock uint64 // how many IR instructions have been reached
	Alarm uint64
	// Hook is called before an instruction runs, if it has a trap or the clock has reached the alarm.
	Hook  func()
	traps func(*ir.Function) []*ir.Instruction

	recent [1 << 8]reached // by the low bits of the time
}

type reached struct {
	time  uint64
	in    int
	frame uintptr
}

func (s *Stepping) tick(in *instr, r *registers) {
	s.Clock++
	s.recent[uint8(s.Clock)] = reached{s.Clock, addressOf(in), r.address()}
}

// Reached returns the instruction and the frame of a time that is just past, or false if that is no longer known.
func (m *Machine) Reached(time uint64) (*ir.Instruction, uint32, bool) {
	past := m.recent[uint8(time)]
	if past.time != time || time == 0 {
		return nil, 0, false
	}
	source, _ := m.sourceAt(Site((past.in - addressOf(m.code)) / bytecode.InstrSize))
	return source.Instruction, m.frameAt(past.frame), true
}

// SetTraps says which instructions of each function have a trap.
func (m *Machine) SetTraps(traps func(*ir.Function) []*ir.Instruction) {
	m.traps = traps
	for _, function := range m.loaded {
		m.placeTraps(function)
	}
}

func (m *Machine) placeTraps(function loadedFunction) {
	if m.traps == nil {
		return
	}
	trapped := m.traps(function.body.IR)
	for i, source := range function.body.Sources {
		if in := &m.codeMemory.Items[function.start+i]; in.Op == bytecode.Mark {
			in.N = uint8(bit(slices.Contains(trapped, source.Instruction)))
		}
	}
}

// IsAtTrap reports whether the hook has been called for a trap.
func (m *Machine) IsAtTrap() bool { return m.in.Op == bytecode.Mark && m.in.N != 0 }

// An Activation is a call in progress.
type Activation struct {
	Site  Site
	Frame uint32 // the number that its allocas have; a deeper call has a greater one
}

// Activations yields the calls in progress, innermost first.
func (m *Machine) Activations() iter.Seq[Activation] {
	return func(yield func(Activation) bool) {
		if m.function != none && !yield(Activation{librarySite(m.function), m.frameNumber(m.r) + 1}) {
			return
		}
		for f := range m.frames() {
			if site := m.siteOf(f); site != nowhere && !yield(Activation{site, m.frameNumber(f.r)}) {
				return
			}
		}
	}
}

// Current returns the instruction that the hook has been called for, and its frame.
func (m *Machine) Current() (*ir.Instruction, uint32) {
	source, _ := m.sourceAt(Site(m.indexOf(m.in)))
	return source.Instruction, m.frameNumber(m.r)
}

// ValueIn returns what a call's registers hold for a value, as memory would hold it. That is stale if it has not been computed.
func (m *Machine) ValueIn(call Activation, value ir.Value) ([]uint64, bool) {
	first, ok := m.functionAround(int(call.Site % oneLevel)).body.Values[value]
	if !ok {
		return nil, false
	}
	t := value.Type()
	words := slices.Clone(m.registerMemory.Items[call.Frame+first:][:m.Program.Words(t)])
	if t.Kind() != ir.VectorKind {
		return words, true
	}
	packed := make([]uint64, arith.Words(int(m.Program.Layout.BitsOf(t))))
	arith.Pack(packed, words, m.Program.Bits(t))
	return packed, true
}

// LiveIn returns the values that are still needed at a site. Of several that share registers, such as a pointer and its cast, it gives the first.
func (m *Machine) LiveIn(site Site) (live []ir.Value) {
	function := m.functionAround(int(site))
	isLive := map[bytecode.Reg]bool{}
	for _, group := range function.body.Roots(int(site) - function.start) {
		isLive[group.First] = true
	}
	consider := func(value ir.Value) {
		if first, ok := function.body.Values[value]; ok && isLive[first] {
			live, isLive[first] = append(live, value), false
		}
	}
	for _, param := range function.body.IR.Params() {
		consider(param)
	}
	for _, block := range function.body.IR.Dominators().Order() {
		for _, in := range block.Instructions() {
			consider(in)
		}
	}
	return live
}

// ForgetFresh stops guarding the blocks that the last call of the library allocated. That call must have returned.
func (m *Machine) ForgetFresh() { m.Fresh = m.Fresh[:m.fresh] }

// A Position is where execution stood, for [Machine.Unwind] to go back to. The zero value has no calls in progress.
type Position struct {
	place
	depth, guards int
}

// Position returns where execution stands.
func (m *Machine) Position() Position { return Position{m.place, len(m.nestings), len(m.guards)} }

// Frame returns the number of the innermost frame at a position, or 0.
func (m *Machine) Frame(at Position) uint32 {
	if at.in == nil {
		return 0
	}
	return m.frameNumber(at.r)
}

// Unwind abandons the calls that have been made since a position, after a fault or an exit.
func (m *Machine) Unwind(to Position) {
	if m.in == nil {
		return
	}
	m.popRootsAbove(m.Frame(to))
	m.PopFrames(m.Frame(to)+1, 0)
	if m.goTo(to.in, to.r); to.in == nil {
		to.function = none
	}
	m.place, m.nestings, m.guards, m.transferring = to.place, m.nestings[:to.depth], m.guards[:min(to.guards, len(m.guards))], false
}

// CallOf returns the activation that [Machine.Invoke] would give a function now. Its registers can be read until the machine runs again.
func (m *Machine) CallOf(function pointer) Activation {
	symbol, _ := m.FunctionAt(function)
	return Activation{Site(m.indexOf(m.load(symbol).start)), m.frameNumber(m.nextBridge().above(bridgeWindow))}
}
