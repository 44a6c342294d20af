package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// A Snapshot is a debugger's copy of a value, in the words that would hold it in memory.
// It can be shown without the machine, so also after that has gone back to before the value was made.
type Snapshot struct {
	Words memory.Words // all marked as defined

	// Each of these has an element for each word, or none if the value is defined.
	undefined []memory.Undefined
	unwritten []uint64 // the undefined bits that are not poison
}

// Contents views the value as bytes.
func (s Snapshot) Contents() memory.Contents {
	contents := s.Words.Contents()
	contents.Written = memory.WrittenExcept(s.unwritten...)
	return contents
}

func (m *Machine) snapshotOf(registers memory.Words) Snapshot {
	s := Snapshot{Words: registers.Clone()}
	if registers.AreDefined() {
		return s
	}
	s.Words.Define()
	for i := range registers.Len() {
		u := m.Memory.UndefinedIn(registers.At(i))
		s.undefined = append(s.undefined, u)
		s.unwritten = append(s.unwritten, m.Memory.UnwrittenIn(u))
	}
	return s
}

// SnapshotOf returns a constant as an instruction would get it. It refuses as [link.Image.Evaluate] does.
func (m *Machine) SnapshotOf(constant ir.Constant) Snapshot {
	s := Snapshot{Words: m.Program.InMemoryForm(constant)}
	undefined, isUndefined := constant.(ir.Undefined)
	if isUndefined && !undefined.IsPoison() && m.LevelOf(fault.ForUninitialized) != fault.Allow {
		for range s.Words.Len() {
			s.unwritten = append(s.unwritten, ^uint64(0))
		}
	}
	return s
}

// packed puts the lanes of a vector, each of which starts a register, side by side in so many words.
func (m *Machine) packed(lanes Snapshot, laneBits, words int) Snapshot {
	s := Snapshot{Words: memory.NewWords(words)}
	pack(s.Words, lanes.Words, laneBits)
	if lanes.undefined == nil {
		return s
	}
	s.unwritten = make([]uint64, words)
	arith.Pack(s.unwritten, lanes.unwritten, laneBits)

	s.undefined = make([]memory.Undefined, words)
	stride := arith.Words(laneBits)
	for i, u := range lanes.undefined {
		to := uint64(i/stride*laneBits + i%stride*64) // the bit that the register's lowest becomes
		u = u.Only(bytecode.Mask(min(laneBits-i%stride*64, 64)))
		s.undefined[to/64] = m.joined(s.undefined[to/64], shiftedLeft(u, to%64))
		if to%64 != 0 && u.Mask>>(64-to%64) != 0 {
			s.undefined[to/64+1] = shiftedRight(u, 64-to%64)
		}
	}
	return s
}

// InvokeWith is [Machine.Invoke] for a function of the program's that returns nothing.
// Its arguments stay as undefined as they were when their snapshots were taken.
func (m *Machine) InvokeWith(function pointer, args []Snapshot) {
	symbol, _ := m.Memory.FunctionAt(function)
	callee := m.load(symbol)
	signature := callee.body.Signature
	words := max(signature.Words(), 1)
	bridge := m.openBridge(words)
	params, first := m.fiber.words(bridge, bridgeArgs, words), 0
	for _, arg := range args {
		params.From(first).CopyFrom(arg.Words)
		for i, u := range arg.undefined {
			if tags := m.Memory.TagsFor(u); tags != 0 {
				params.Tags[first+i] = tags
				m.guardReaders(callee.start, bytecode.FirstParam+bytecode.Reg(first+i), 1)
			}
		}
		first += arg.Words.Len()
	}
	m.cross(bridge, function, signature, words, false)
}
