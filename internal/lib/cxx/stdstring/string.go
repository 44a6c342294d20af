// Package stdstring is libstdc++'s std::string and std::wstring. A string is 32 bytes:
//
//	 0  CHAR*   the characters, which a NUL always follows
//	 8  size_t  their number
//	16  either the characters of a short ("local") string, or the capacity of the block that holds a long one's
//
// Inlined code reads and writes these fields too, so none of them is trusted.
// Capacities and messages are those of libstdc++ 12.
package stdstring

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// Size is the size of a string object.
const Size = 32

const (
	dataField   = 0
	lengthField = 8
	localField  = 16 // the characters of a short string, or the capacity of a long one
	localSize   = Size - localField
)

// A String is a string object of the program's. Its lengths and indices are in characters.
type String struct {
	process *guest.Process
	at      guest.Pointer
	char    chartype.Type
}

// At returns the string that lies, or is to be constructed, at a pointer.
func At(p *guest.Process, at guest.Pointer, char chartype.Type) String {
	return String{process: p, at: at, char: char}
}

// Data returns where the characters lie.
func (s String) Data() guest.Pointer { return s.process.LoadPointer(s.at.Plus(dataField)) }

// Len returns the number of characters.
func (s String) Len() uint64 { return s.load(lengthField) }

// Bytes reads the characters. The view is good until the string changes.
func (s String) Bytes() []byte { return s.process.Read(s.Data(), s.char.Bytes(s.Len())) }

// Text returns the characters to be copied, or to be read only in part.
func (s String) Text() chartype.Text { return s.source(s.all()) }

func (s String) firstCharacters(count uint64) chartype.Text {
	return s.source(operand{at: s.Data(), count: count})
}

// Capacity returns how long the string can grow without moving.
func (s String) Capacity() uint64 { return s.capacityOf(s.Data()) }

// capacityOf is Capacity for a caller that has already read where the characters lie.
func (s String) capacityOf(data guest.Pointer) uint64 {
	if data.Equal(s.local()) {
		return s.localCapacity()
	}
	return s.load(localField)
}

// Construct makes a string of raw memory.
func (s String) Construct(text chartype.Text) { text.CopyTo(s.process, s.construct(s.count(text))) }

// Destroy frees the characters.
func (s String) Destroy() {
	if data := s.Data(); !data.Equal(s.local()) {
		itanium.Delete(s.process, data)
	}
}

// Assign replaces the characters.
func (s String) Assign(text chartype.Text) { s.splice(0, s.Len(), s.count(text), text) }

// Append adds characters at the end.
func (s String) Append(text chartype.Text) { s.splice(s.Len(), 0, s.count(text), text) }

// Push adds one character at the end.
func (s String) Push(c rune) {
	length, data := s.Len(), s.Data()
	if length >= s.capacityOf(data) {
		data = s.relocate(length, 0, 1, chartype.Text{})
	}
	s.char.Store(s.process, s.char.Advance(data, int64(length)), c)
	s.setLenOf(data, length+1)
}

// Reserve makes room for so many characters. Like any growth, it at least doubles the capacity.
func (s String) Reserve(capacity uint64) {
	if old := s.Capacity(); capacity > old {
		s.moveToBlock(s.grownCapacity(capacity, old))
	}
}

// SetLen ends the string after so many characters, which must be within its capacity.
func (s String) SetLen(length uint64) {
	s.store(lengthField, length)
	s.char.Store(s.process, s.pointerTo(length), 0)
}

// setLenOf is SetLen for a caller that has already read where the characters lie.
func (s String) setLenOf(data guest.Pointer, length uint64) {
	s.store(lengthField, length)
	s.char.Store(s.process, s.char.Advance(data, int64(length)), 0)
}

func (s String) load(field int) uint64 {
	return binary.LittleEndian.Uint64(s.process.Read(s.at.Plus(field), 8))
}

func (s String) store(field int, value uint64) { s.process.StoreUint(s.at.Plus(field), 8, value) }

func (s String) setData(data guest.Pointer) { s.process.StorePointer(s.at.Plus(dataField), data) }

func (s String) local() guest.Pointer { return s.at.Plus(localField) }

func (s String) isLocal() bool { return s.Data().Equal(s.local()) }

func (s String) pointerTo(index uint64) guest.Pointer {
	return s.Data().After(index * uint64(s.char))
}

func (s String) end() guest.Pointer { return s.pointerTo(s.Len()) }

// sibling returns another string of the same type.
func (s String) sibling(at guest.Pointer) String {
	return String{process: s.process, at: at, char: s.char}
}

func (s String) maxSize() uint64 { return (s.char.Count(1<<63) - 2) / 2 }

func (s String) localCapacity() uint64 { return s.char.Count(localSize) - 1 }

func (s String) count(text chartype.Text) uint64 { return s.char.Count(text.Size()) }

// between counts the characters from one pointer to another. If they are reversed, the count is vast.
func (s String) between(first, last guest.Pointer) uint64 { return uint64(s.char.Between(first, last)) }
