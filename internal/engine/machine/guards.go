package machine

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// The inner loop takes every register to be defined, and nearly all are. When an instruction first gives a result
// that is not, each instruction that may read that result is guarded: its opcode is replaced by one that looks at the
// register, and then either goes on as before or leaves the instruction to [Machine.executeCarefully].
// So only the code that undefined bits really reach pays for them.

// A guard lies beside each instruction, at a fixed distance. Those that are never used cost no memory.
type guard struct {
	always  uint64 // has its top bit set if the instruction is careful whatever the registers hold
	watched [4]bytecode.Reg
	op      bytecode.Op // the instruction's own
	count   uint8       // of watched
	// hasSpread says that the readers of the instruction's result are guarded.
	hasSpread      bool
	hasGivenPoison bool
	repeats        uint32 // how often it has given poison since that was reported
	feedbacks      uint32 // how often poison has come back to it
	_              uint32
}

// Each guard has the size of an instruction.
var _ [bytecode.InstrSize]byte = [unsafe.Sizeof(guard{})]byte{}

func (m *Machine) guardOf(in *instr) *guard {
	return (*guard)(unsafe.Add(unsafe.Pointer(in), m.toGuards))
}

// alarm is negative if a register that the guard watches has undefined bits.
func (g *guard) alarm(t *registers) int64 {
	return int64(g.always | t.at(g.watched[0]) | t.at(g.watched[1]) | t.at(g.watched[2]) | t.at(g.watched[3]))
}

// opOf returns an instruction's own opcode, which may have been guarded or fused.
func (m *Machine) opOf(in *instr) bytecode.Op {
	if in.Op == guarded {
		return m.guardOf(in).op
	}
	return unfused[in.Op]
}

// guardReaders guards the readers of some registers, from an instruction on.
func (m *Machine) guardReaders(from *instr, first, words bytecode.Reg) {
	function := m.functionAround(m.indexOf(from))
	if function.body == nil { // the bridge
		return
	}
	search := m.searches[function.body]
	if search == nil {
		search = function.body.NewReaderSearch()
		m.searches[function.body] = search
	}
	for reg := first; reg < first+words; reg++ {
		search.From(m.indexOf(from)-function.start, reg, func(reader int, reg bytecode.Reg) {
			m.placeGuard(&m.codeMemory.Items[function.start+reader]).watch(reg)
		})
	}
}

// spreadFrom guards the readers of an instruction's result, which has undefined bits.
func (m *Machine) spreadFrom(in *instr, words bytecode.Reg) {
	if g := m.guardOf(in); !g.hasSpread {
		g.hasSpread = true
		m.noteChange(in)
		m.guardReaders(next(in), in.A, words)
	}
}

func (m *Machine) placeGuard(in *instr) *guard {
	m.noteChange(in)
	g := m.guardOf(in)
	g.op, in.Op = m.opOf(in), guarded
	if before := advance(in, -bytecode.InstrSize); before.Op != guarded {
		before.Op = unfused[before.Op]
	}
	return g
}

func (g *guard) watch(reg bytecode.Reg) {
	if int(g.count) == len(g.watched) {
		g.beAlwaysAlarmed()
		return
	}
	g.watched[g.count] = reg
	g.count++
}

func (g *guard) beAlwaysAlarmed() { g.always = 1 << 63 }

// forgetGuards readies the room of a function that is unloaded for another.
func (m *Machine) forgetGuards(function loadedFunction) {
	delete(m.searches, function.body)
	delete(m.undefined.searchesWords, function.body)
	for i := range function.body.Code {
		if g := m.guardOf(&m.codeMemory.Items[function.start+i]); *g != (guard{}) {
			*g = guard{}
		}
	}
}

// rewrite changes a loaded instruction, and keeps its guard.
func (m *Machine) rewrite(in *instr, replacement instr) {
	m.noteChange(in)
	if in.Op == guarded {
		m.guardOf(in).op, replacement.Op = replacement.Op, guarded
	}
	*in = replacement
}
