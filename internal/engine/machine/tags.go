package machine

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

// These keep the tags beside the registers for the inner loop, by the rules that package bytecode gives.
// They must stay small enough to be inlined. The commonest call nothing themselves and index no array,
// since Go spends an instruction on each nested call and on each check for nil.

// at is r[reg].
func (r *registers) at(reg bytecode.Reg) uint64 {
	return *(*uint64)(unsafe.Add(unsafe.Pointer(r), 8*uintptr(reg)))
}

// put gives an instruction its result, and returns the next one.
func put(r, t *registers, in *instr, bits, tags uint64) *instr {
	offset := 8 * uintptr(in.A)
	*(*uint64)(unsafe.Add(unsafe.Pointer(r), offset)) = bits
	*(*uint64)(unsafe.Add(unsafe.Pointer(t), offset)) = tags
	return (*instr)(unsafe.Add(unsafe.Pointer(in), bytecode.InstrSize))
}

// putNumber is put for a result that is no pointer.
func putNumber(r, t *registers, in *instr, bits uint64) *instr {
	offset := 8 * uintptr(in.A)
	*(*uint64)(unsafe.Add(unsafe.Pointer(r), offset)) = bits
	*(*uint64)(unsafe.Add(unsafe.Pointer(t), offset)) = 0
	return (*instr)(unsafe.Add(unsafe.Pointer(in), bytecode.InstrSize))
}

func lowCell(tags uint64) uint64 { return uint64(uint32(tags)) }

// areZero reports whether so many registers, or their tags, are.
func (r *registers) areZero(first, count bytecode.Reg) bool {
	var all uint64
	for i := range count {
		all |= r[first+i]
	}
	return all == 0
}

// tagsDisagree reports whether the operands of a comparison are equal but for their tags.
func tagsDisagree(r, t *registers, in *instr) bool {
	return r.at(in.B) == r.at(in.C) && t.at(in.B) != t.at(in.C)
}

// tagIfFarLarger returns the tag of a number if that is over twice as far from zero as another, and else none.
// The top bits of both, so many of them, do not count.
func tagIfFarLarger(tags, number, other, spareBits uint64) uint64 {
	if magnitude(number, spareBits)/2 > magnitude(other, spareBits) {
		return lowCell(tags)
	}
	return 0
}

func magnitude(word, spareBits uint64) uint64 {
	shifted := int64(word << (spareBits & 63))
	return uint64(shifted ^ shifted>>63)
}

// maskedTag returns the tag of whichever operand the other leaves much as it is, given the bits that each may change.
func maskedTag(t *registers, in *instr, changedByB, changedByC uint64) uint64 {
	switch {
	case changedByC&in.X == 0:
		return lowCell(t[in.B])
	case changedByB&in.X == 0:
		return lowCell(t[in.C])
	}
	return 0
}

// indexed returns the address of an indexed load or store.
func indexed(r *registers, in *instr) uint64 {
	return r.at(in.B) + (r.at(in.C)^uint64(in.D))*in.X + in.Y
}

func tagOfAddress(t *registers, in *instr) memory.Tag {
	return *(*memory.Tag)(unsafe.Add(unsafe.Pointer(t), 8*uintptr(in.B))) | memory.Tag(in.E)
}

// loadsTags reports whether a load has to look at the shadow.
func (m *Machine) loadsTags(in *instr, address uint64) bool {
	return in.N != bytecode.IgnoreTags && m.Memory.UseOfPage(address) != memory.NoTags
}

// mindsTags reports whether a store has tags to write, or may have some to end.
func (m *Machine) mindsTags(address, tags uint64) bool {
	return uint64(m.Memory.UseOfPage(address))|tags != 0
}

// mayCopyCells reports whether a store can write its tags to the shadow just as they are.
func (m *Machine) mayCopyCells(address, tags uint64) bool {
	return address%4 == 0 && (tags == 0 || m.Memory.UseOfPage(address) == memory.HoldsTags)
}

// mayPutFirstTag reports whether a store has no tag but that of its first byte, and can write that to the shadow.
func (m *Machine) mayPutFirstTag(address, tags uint64) bool {
	return tags == 0 || tags == lowCell(tags)&^3 && m.Memory.UseOfPage(address) == memory.HoldsTags
}

// cellsOfPair is not zero if either of two bytes shares its cell with a tag.
func (m *Machine) cellsOfPair(address uint64) uint64 {
	return uint64(*(*uint32)(m.Memory.CellsAt(address &^ 3)) | *(*uint32)(m.Memory.CellsAt((address + 1) &^ 3)))
}
