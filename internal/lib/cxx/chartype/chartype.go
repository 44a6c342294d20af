// Package chartype is the parameter that most of the library's templates have: char or wchar_t.
//
// A character is a rune, and a char is never negative. A slice of bytes holds
// characters as they lie in the program's memory.
package chartype

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// A Type is char or wchar_t. Its value is its size in bytes.
type Type uint8

// The types char and wchar_t.
const (
	Narrow Type = 1
	Wide   Type = 4
)

// All lists both types.
var All = [...]Type{Narrow, Wide}

// EOF stands for a character where there is none.
const EOF rune = -1

// Size returns the size of a character in bytes.
func (t Type) Size() int { return int(t) }

// shift is the logarithm of the size, which spares a division. The mask lets Go omit its check of the shift's range.
func (t Type) shift() uint { return uint(t) >> 1 & 3 }

// Bytes returns the size of so many characters. It saturates, at a size that no object has.
func (t Type) Bytes(count uint64) uint64 { return min(count, 1<<61) << t.shift() }

// StreamBytes is like Bytes for a std::streamsize, which means no characters if it is negative.
func (t Type) StreamBytes(count int64) uint64 { return uint64(min(max(count, 0), 1<<60)) << t.shift() }

// Count returns how many whole characters fit in so many bytes.
func (t Type) Count(bytes uint64) uint64 { return bytes >> t.shift() }

// Advance moves a pointer by so many characters.
func (t Type) Advance(at guest.Pointer, count int64) guest.Pointer {
	return at.Plus(int(count << t.shift()))
}

// Between counts the characters from one pointer to another. The count is negative if they are reversed.
func (t Type) Between(first, last guest.Pointer) int64 { return int64(last.Sub(first)) >> t.shift() }

// Truncate makes a character of an argument or a result, whose upper bits may hold anything.
func (t Type) Truncate(c rune) rune {
	if t == Narrow {
		return rune(byte(c))
	}
	return c
}

// At returns one of the characters in some bytes.
func (t Type) At(text []byte, index int) rune {
	if t == Narrow {
		return rune(text[index])
	}
	return rune(binary.LittleEndian.Uint32(text[4*index:]))
}

// Decode returns all the characters in some bytes.
func (t Type) Decode(text []byte) []rune {
	characters := make([]rune, len(text)>>t.shift())
	for i := range characters {
		characters[i] = t.At(text, i)
	}
	return characters
}

// Append adds the bytes of a character.
func (t Type) Append(text []byte, c rune) []byte {
	if t == Narrow {
		return append(text, byte(c))
	}
	return binary.LittleEndian.AppendUint32(text, uint32(c))
}

// Encode returns the bytes of some characters.
func (t Type) Encode(characters ...rune) (text []byte) {
	for _, c := range characters {
		text = t.Append(text, c)
	}
	return text
}

// Load reads a character from the program's memory.
func (t Type) Load(p *guest.Process, at guest.Pointer) rune { return t.At(p.Read(at, uint64(t)), 0) }

// Store writes a character to the program's memory.
func (t Type) Store(p *guest.Process, at guest.Pointer, c rune) { p.StoreUint(at, t.Size(), uint64(c)) }

// Range returns the whole characters between two pointers.
func (t Type) Range(p *guest.Process, first, last guest.Pointer) Text {
	return InMemory(p, first, t.Count(last.Sub(first))<<t.shift())
}

// ReadRange is Range for characters that all decide something.
func (t Type) ReadRange(p *guest.Process, first, last guest.Pointer) []byte {
	return t.Range(p, first, last).Read(p)
}

// Length counts the characters before a NUL, as strlen or wcslen does.
func (t Type) Length(p *guest.Process, at guest.Pointer) (length int64) {
	if t == Narrow {
		return int64(len(p.CString(at)))
	}
	for range charset.Wide(p, at) {
		length++
	}
	return length
}
