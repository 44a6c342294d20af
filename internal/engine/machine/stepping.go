package machine

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// Stepping is how a debugger follows code that was compiled to be stepped.
type Stepping struct {
	Clock uint64 // how many IR instructions have been reached
	Alarm uint64
	// Hook is called before an instruction runs, if it has a trap or the clock has reached the alarm.
	Hook func()
	// Resumed, if set, is called when a fiber goes on after others have run.
	Resumed func()
	traps   func(*ir.Function) []*ir.Instruction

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
	past := m.Stepping.recent[uint8(time)]
	if past.time != time || time == 0 {
		return nil, 0, false
	}
	source, _ := m.sourceAt(Site((past.in - addressOf(m.code)) / bytecode.InstrSize))
	return source.Instruction, m.fiber.frameAt(past.frame), true
}

// SetTraps says which instructions of each function have a trap.
func (m *Machine) SetTraps(traps func(*ir.Function) []*ir.Instruction) {
	m.Stepping.traps = traps
	for _, function := range m.loaded {
		m.placeTraps(function)
	}
}

func (m *Machine) placeTraps(function loadedFunction) {
	if m.Stepping.traps == nil {
		return
	}
	trapped := m.Stepping.traps(function.body.IR)
	for i, source := range function.body.Sources {
		if in := &m.codeMemory.Items[function.start+i]; in.Op == bytecode.Mark {
			in.N = uint8(bit(slices.Contains(trapped, source.Instruction)))
		}
	}
}

// IsAtTrap reports whether the hook has been called for a trap.
func (m *Machine) IsAtTrap() bool { return m.fiber.at.in.Op == bytecode.Mark && m.fiber.at.in.N != 0 }

// An Activation is a call in progress.
type Activation struct {
	Site  Site
	Frame uint32 // the number that its allocas have; a deeper call has a greater one
}

// Activations yields the calls in progress, innermost first.
func (m *Machine) Activations() iter.Seq[Activation] {
	return func(yield func(Activation) bool) {
		t := &m.fiber
		if t.at.function != none && !yield(Activation{librarySite(t.at.function), t.frameNumber(t.at.r) + 1}) {
			return
		}
		for f := range m.frames() {
			if site := m.siteOf(f); site != nowhere && !yield(Activation{site, m.fiber.frameNumber(f.r)}) {
				return
			}
		}
	}
}

// Current returns the instruction that the hook has been called for, and its frame.
// There is none while the library begins or ends a thread.
func (m *Machine) Current() (*ir.Instruction, uint32) {
	if m.fiber.at.in == nil {
		return nil, 0
	}
	source, _ := m.sourceAt(Site(m.indexOf(m.fiber.at.in)))
	return source.Instruction, m.fiber.frameNumber(m.fiber.at.r)
}

// ValueIn returns what a call's registers hold for a value, as memory would hold it.
// That is stale if it has not been computed.
func (m *Machine) ValueIn(call Activation, value ir.Value) (Snapshot, bool) {
	first, ok := m.functionAround(int(call.Site % oneLevel)).body.Values[value]
	if !ok {
		return Snapshot{}, false
	}
	t := value.Type()
	held := m.snapshotOf(m.fiber.words(m.fiber.bottom(), call.Frame+first, m.Program.Words(t)))
	if t.Kind() != ir.VectorKind || m.Program.Bits(t)%64 == 0 {
		return held, true
	}
	return m.packed(held, m.Program.Bits(t), arith.Words(int(m.Program.Layout.BitsOf(t)))), true
}

// LiveIn returns the values that are still needed at a site.
// Of several that share registers, such as a pointer and its cast, it gives the first.
func (m *Machine) LiveIn(site Site) (live []ir.Value) {
	function := m.functionAround(int(site))
	isLive := map[bytecode.Reg]bool{}
	for _, group := range function.body.Roots(int(site)-function.start, false) {
		isLive[group.First] = true
	}
	consider := func(value ir.Value) {
		if first, ok := function.body.Values[value]; ok && isLive[first] {
			live = append(live, value)
			isLive[first] = false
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

// CallOf returns the activation that [Machine.InvokeWith] would give a function now.
// Its registers can be read until the machine runs again.
func (m *Machine) CallOf(function pointer) Activation {
	symbol, _ := m.Memory.FunctionAt(function)
	start := m.load(symbol).start
	return Activation{Site: Site(m.indexOf(start)), Frame: m.fiber.frameNumber(m.nextBridge().above(bridgeWindow))}
}
