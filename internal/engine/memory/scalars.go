package memory

// This file has shortcuts for accesses of one number or one pointer.

// TryLoad reads 1, 4 or 8 aligned bytes and the tag of the first, through a pointer that has its own tag.
// For any other access, or one above the watermark, it returns false.
func (m *Memory) TryLoad(p Pointer, size int) (word Word, ok bool) {
	if !isPlain(p, size) || !m.CanRead(p.Address, p.Tag, uint64(size)) {
		return Word{}, false
	}
	switch size {
	case 8:
		word.Bits = *(*uint64)(m.At(p.Address))
	case 4:
		word.Bits = uint64(*(*uint32)(m.At(p.Address)))
	default:
		word.Bits = uint64(*(*uint8)(m.At(p.Address)))
	}
	word.Tags = uint64(m.TagAt(p))
	return word, true
}

// TryStore is TryLoad for a write. It does nothing if it returns false.
func (m *Memory) TryStore(p Pointer, size int, bits uint64, tag Tag) bool {
	if !isPlain(p, size) || !m.CanWrite(p.Address, p.Tag, uint64(size)) {
		return false
	}
	use := m.UseOfPage(p.Address)
	if m.Observer != nil || tag != 0 && use != HoldsTags {
		return false
	}
	if m.LeavesGap(p.Address, p.Tag, uint64(size)) {
		m.setBits(p.low(), p.low()+uint64(size))
	}
	switch size {
	case 8:
		*(*uint64)(m.At(p.Address)) = bits
	case 4:
		*(*uint32)(m.At(p.Address)) = uint32(bits)
	default:
		*(*uint8)(m.At(p.Address)) = uint8(bits)
	}
	switch {
	case use == NoTags:
	case size == 8:
		*(*uint64)(m.CellsAt(p.Address)) = uint64(tag)
	case size == 4:
		*(*Tag)(m.CellsAt(p.Address)) = tag
	default:
		m.SetByteTag(p.Address, tag)
	}
	return true
}

func isPlain(p Pointer, size int) bool {
	return size == 1 || (size == 4 || size == 8) && p.Address%cellBytes == 0
}

// The rest serve the machine's inner loop, and must stay small enough to be inlined.
// A tag may be given to them only for a page that [HoldsTags].

// ByteTag returns the tag of one byte.
func (t *tagStore) ByteTag(address uint64) Tag {
	return (*Tag)(t.CellsAt(address &^ (cellBytes - 1))).startingAt(address % cellBytes)
}

// SetByteTag replaces the tag of one byte.
func (t *tagStore) SetByteTag(address uint64, tag Tag) {
	cell, index := (*Tag)(t.CellsAt(address&^(cellBytes-1))), Tag(address%cellBytes)
	if tag != 0 {
		*cell = tag + index
	} else if *cell%tagStep == index {
		*cell = 0
	}
}

// EraseAcrossCells ends the tags of the four bytes at an address that is no multiple of four.
func (t *tagStore) EraseAcrossCells(address uint64) {
	cells, index := (*[2]Tag)(t.CellsAt(address&^(cellBytes-1))), Tag(address%cellBytes)
	if cells[0]%tagStep >= index {
		cells[0] = 0
	}
	if cells[1]%tagStep < index {
		cells[1] = 0
	}
}
