package machine

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

func wordsOfBytes(size uint64) bytecode.Reg { return bytecode.Reg((size + 7) / 8) }

func maskOfBytes(size uint64) uint64 { return bytecode.Mask(8 * int(min(size, 8))) }

// loadUndefined is a shortcut for the load of one word, if that has undefined bits and so needs no tags.
func (m *Machine) loadUndefined(from pointer, size uint64) (isDone bool) {
	if !m.Memory.CanWrite(from.Address, from.Tag, size) {
		return false
	}
	written := m.Memory.WrittenOf(from, size)
	if written.Missing() == 0 {
		return false
	}
	var word [8]byte
	copy(word[:], m.Memory.Unchecked(from, size))
	m.fiber.setResult(memory.Number(binary.LittleEndian.Uint64(word[:])))
	m.takeUndefined(from, size, written)
	return true
}

// takeUndefined follows a load from memory that is not all written.
func (m *Machine) takeUndefined(from pointer, size uint64, written memory.Written) {
	for word := range wordsOfBytes(size) {
		offset := 8 * uint64(word)
		if missing := written.From(offset).Missing(); missing != 0 {
			u := m.Memory.UndefinedAt(from.After(offset), missing)
			u.Cause = m.Memory.Extend(u.Cause, memory.Loaded, m.Here())
			m.setUndefined(m.fiber.at.in, word, wordsOfBytes(size), u)
		}
	}
}

func (m *Machine) storeCarefully(code *instr, access bytecode.Access) {
	to, here := m.addressOfAccess(code, access), m.Here()
	stored := make([]memory.Undefined, 0, 2)
	for word := range wordsOfBytes(access.Size) {
		u := m.undefinedIn(code.A + word).Only(maskOfBytes(access.Size - 8*uint64(word)))
		u.Cause = m.Memory.Extend(u.Cause, memory.Stored, here)
		stored = append(stored, u)
	}
	m.stepAsDefined(code)
	for word, u := range stored {
		m.Memory.SetUndefined(to.Plus(8*word), u)
	}
}

// fillUndefined follows a memset of a byte that has undefined bits.
func (m *Machine) fillUndefined(to pointer, size uint64, u memory.Undefined) {
	u.Mask = u.Mask & 0xff * 0x0101010101010101
	for offset := uint64(0); offset < size && u.Mask != 0; offset += 8 {
		m.Memory.SetUndefined(to.After(offset), u.Only(maskOfBytes(size-offset)))
	}
}

// loadAcrossEnd serves an aligned load of an integer that starts inside its object and ends outside. That cannot trap,
// so string functions do it to read a word at a time. The excess is undefined, and is a fault if it decides anything.
func (m *Machine) loadAcrossEnd(from pointer, size uint64) (isDone bool) {
	const minSize, maxSize = 4, 64
	if size < minSize || size > maxSize || bits.OnesCount64(size) != 1 || from.Address%size != 0 {
		return false
	}
	inside := m.Memory.RestWithTags(from)
	if inside.Size() == 0 || inside.Size() >= size || !m.isPlainLoadOfIntegers() {
		return false
	}
	object, _ := m.Memory.Find(from)
	if from.Sub(object.First)+inside.Size() != object.Size { // a protected page is in the way
		return false
	}
	in, words := m.fiber.at.in, wordsOfBytes(size)
	result := m.registers(in.A, uint64(words))
	result.Clear()
	result.Contents().CopyFrom(inside)
	if slices.Contains(inside.Bytes, 0) && m.searchesWordsForZeros(m.currentBody()) {
		m.takeUndefined(from, inside.Size(), inside.Written)
		return true
	}
	cause := memory.CauseIn(memory.Overrun, object)
	cause.Place = m.Here()
	id := m.Memory.Intern(cause)
	m.undefined.operands[id] = [2]uint64{from.Sub(object.First), size}
	for word := bytecode.Reg(inside.Size() / 8); word < words; word++ {
		offset := 8 * uint64(word)
		excess := maskOfBytes(size-offset) &^ maskOfBytes(max(inside.Size(), offset)-offset)
		m.setUndefined(in, word, words, memory.Undefined{Mask: excess, Cause: id})
	}
	return true
}

func (m *Machine) isPlainLoadOfIntegers() bool {
	load := m.innermostInstruction()
	return load.Op() == ir.Load && !load.Has(ir.Volatile) && load.Type().Scalar().Kind() == ir.IntKind
}

// searchesWordsForZeros recognises, by its constant, the trick that tests all the bytes of a word at once.
// Such code may branch on what follows a string's end, and only then find that it makes no difference.
func (m *Machine) searchesWordsForZeros(body *bytecode.Function) bool {
	const topOfEachByte = 0x8080808080808080
	searches, isKnown := m.undefined.searchesWords[body]
	if !isKnown {
		searches = slices.ContainsFunc(body.Code, func(in instr) bool {
			return in.X == topOfEachByte || in.X == topOfEachByte>>32
		})
		m.undefined.searchesWords[body] = searches
	}
	return searches
}
