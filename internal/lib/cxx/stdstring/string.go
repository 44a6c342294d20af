// Package stdstring is std::string and std::wstring. Editing, searching and comparing are written once, over a
// [layout] that knows a library's fields and capacities. The versions followed are libstdc++ 12 and libc++ 22.
//
// A NUL always follows the characters. Those of a short ("local") string lie in the object, a long one's in a block.
// Inlined code reads and writes the fields too, so none of them is trusted.
package stdstring

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// Size returns the size of a string object.
func Size(target *abi.Target) int { return layouts[layoutOf(target)].size() }

// A String is a string object of the program's. Its lengths and indices are in characters.
type String struct {
	process *guest.Process
	at      guest.Pointer
	char    chartype.Type
	kind    layoutKind
}

// At returns the string that lies, or is to be constructed, at a pointer.
func At(p *guest.Process, at guest.Pointer, char chartype.Type) String {
	return String{process: p, at: at, char: char, kind: layoutOf(p.Target)}
}

func (s String) layout() layout { return layouts[s.kind] }

// Data returns where the characters lie.
func (s String) Data() guest.Pointer { return s.layout().data(s) }

// Len returns the number of characters.
func (s String) Len() uint64 { return s.layout().length(s) }

// Bytes reads the characters. The view is good until the string changes.
func (s String) Bytes() []byte { return s.process.Read(s.Data(), s.char.Bytes(s.Len())) }

// Text returns the characters to be copied, or to be read only in part.
func (s String) Text() chartype.Text { return s.source(s.all()) }

func (s String) firstCharacters(count uint64) chartype.Text {
	return s.source(operand{at: s.Data(), count: count})
}

// Capacity returns how long the string can grow without moving.
func (s String) Capacity() uint64 {
	_, _, capacity := s.layout().contents(s)
	return capacity
}

// Construct makes a string of raw memory.
func (s String) Construct(text chartype.Text) { text.CopyTo(s.process, s.construct(s.count(text))) }

// Destroy frees the characters.
func (s String) Destroy() {
	if block, isLong := s.layout().block(s); isLong {
		itanium.Delete(s.process, block)
	}
}

// Assign replaces the characters.
func (s String) Assign(text chartype.Text) { s.splice(0, s.Len(), s.count(text), text) }

// Append adds characters at the end.
func (s String) Append(text chartype.Text) { s.splice(s.Len(), 0, s.count(text), text) }

// Push adds one character at the end.
func (s String) Push(c rune) {
	data, length, capacity := s.layout().contents(s)
	if length >= capacity {
		data = s.relocate(length, 0, 1, chartype.Text{})
	}
	s.char.Store(s.process, s.char.Advance(data, int64(length)), c)
	s.setLenOf(data, length+1)
}

// Reserve makes room for so many characters, and for as many more as the library's reserve does.
func (s String) Reserve(wanted uint64) {
	if old := s.Capacity(); wanted > old {
		s.moveToBlock(s.layout().reserved(s, wanted, old))
	}
}

// Resize cuts the string to a length, or pads it with NULs.
func (s String) Resize(length uint64) { s.resize(operand{count: length, isRun: true}) }

// SetLen ends the string after so many characters, which must be within its capacity.
func (s String) SetLen(length uint64) { s.setLenOf(s.Data(), length) }

// setLenOf is SetLen for a caller that has already read where the characters lie.
func (s String) setLenOf(data guest.Pointer, length uint64) {
	s.layout().setLength(s, data, length)
	s.char.Store(s.process, s.char.Advance(data, int64(length)), 0)
}

func (s String) load(field int) uint64 {
	return binary.LittleEndian.Uint64(s.process.Read(s.at.Plus(field), 8))
}

func (s String) store(field int, value uint64) { s.process.StoreUint(s.at.Plus(field), 8, value) }

func (s String) pointerTo(index uint64) guest.Pointer {
	return s.Data().After(index * uint64(s.char))
}

func (s String) end() guest.Pointer { return s.pointerTo(s.Len()) }

// sibling returns another string of the same type.
func (s String) sibling(at guest.Pointer) String {
	s.at = at
	return s
}

func (s String) maxSize() uint64 { return s.layout().maxSize(s.char) }

func (s String) count(text chartype.Text) uint64 { return s.char.Count(text.Size()) }

// between counts the characters from one pointer to another. If they are reversed, the count is vast.
func (s String) between(first, last guest.Pointer) uint64 { return uint64(s.char.Between(first, last)) }
