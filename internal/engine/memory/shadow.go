package memory

import (
	"unsafe"
)

// A Shadow holds the tags of the pointers that lie in some bytes, whether of memory or of registers.
//
// A tag belongs to its pointer's first byte. Whatever copies that byte takes the tag along, and whatever overwrites it
// ends the tag. So tags survive copies in pieces of any size, and a stale one never meets a new pointer.
//
// There is one cell for every four bytes, since no two pointers start closer than that. It holds a tag plus the
// index, among its four, of the byte that has the tag. An aligned copy therefore just copies the cells.
//
// The zero value has no tags, and must not be written to.
type Shadow struct {
	cells []Tag
	skew  uint64 // how many of the first cell's bytes come before those that are shadowed
}

const (
	cellBytes = 4
	tagStep   = cellBytes
)

// startingAt returns the tag in a cell if it belongs to one of the cell's bytes, and else none.
func (cell Tag) startingAt(index uint64) Tag {
	if uint64(cell%tagStep) != index {
		return 0
	}
	return cell - Tag(index)
}

// NewShadow returns room for the tags of so many bytes.
func NewShadow(size uint64) Shadow {
	return Shadow{cells: make([]Tag, alignUp(size, cellBytes)/cellBytes)}
}

// ShadowOfWords views the Tags of some words, which lie side by side as those of registers do.
func ShadowOfWords(tags []uint64) Shadow {
	return Shadow{cells: unsafe.Slice((*Tag)(unsafe.Pointer(unsafe.SliceData(tags))), 2*len(tags))}
}

// From returns the shadow of the bytes from an offset on.
func (s Shadow) From(offset uint64) Shadow {
	if s.cells == nil {
		return s
	}
	offset += s.skew
	return Shadow{cells: s.cells[offset/cellBytes:], skew: offset % cellBytes}
}

// At returns the tag of the pointer that starts at an offset, or none.
func (s Shadow) At(offset uint64) Tag {
	if s.cells == nil {
		return 0
	}
	offset += s.skew
	return s.cells[offset/cellBytes].startingAt(offset % cellBytes)
}

// Put gives a tag to the pointer that starts at an offset. It does nothing if the tag is none.
func (s Shadow) Put(offset uint64, tag Tag) {
	if tag != 0 {
		offset += s.skew
		s.cells[offset/cellBytes] = tag + Tag(offset%cellBytes)
	}
}

// covering returns the cells of the first bytes. The first and the last may have other bytes too.
func (s Shadow) covering(size uint64) []Tag {
	if s.cells == nil || size == 0 {
		return nil
	}
	return s.cells[:(s.skew+size+cellBytes-1)/cellBytes]
}

// offsetOfTag returns which byte has the tag in a cell. It wraps if that byte comes before those that are shadowed.
func (s Shadow) offsetOfTag(cell int) uint64 {
	return uint64(cell)*cellBytes + uint64(s.cells[cell]%tagStep) - s.skew
}

// hasTags reports whether any of the first bytes has a tag.
func (s Shadow) hasTags(size uint64) bool {
	for i, cell := range s.covering(size) {
		if cell != 0 && s.offsetOfTag(i) < size {
			return true
		}
	}
	return false
}

// Erase ends the tags of the first bytes.
func (s Shadow) Erase(size uint64) {
	cells := s.covering(size)
	for i := range cells {
		if cells[i] != 0 && s.offsetOfTag(i) < size { // a cell that is left alone costs no memory
			cells[i] = 0
		}
	}
}

// CopyFrom gives the first bytes the tags of those of another shadow. The two may overlap.
func (s Shadow) CopyFrom(from Shadow, size uint64) {
	if from.cells != nil && (s.skew|from.skew|size)%cellBytes == 0 {
		copy(s.covering(size), from.covering(size))
		return
	}
	type placedTag struct {
		offset uint64
		tag    Tag
	}
	found := make([]placedTag, 0, 8)
	for i, cell := range from.covering(size) {
		if offset := from.offsetOfTag(i); cell != 0 && offset < size {
			found = append(found, placedTag{offset, cell - cell%tagStep})
		}
	}
	s.Erase(size)
	for _, each := range found {
		s.Put(each.offset, each.tag)
	}
}
