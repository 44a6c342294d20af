package member

import (
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// EOF stands for a character where there is none. No byte is negative.
const EOF rune = -1

// A Char is a character type.
type Char struct {
	Size     int
	shift    int
	code     string // in mangled names
	spelling *strings.Replacer
}

// The types char and wchar_t.
var (
	Narrow = &Char{Size: 1, code: "c", spelling: strings.NewReplacer("CHAR", "char", "INT", "int", "PATH", "std::string")}
	Wide   = &Char{Size: 4, shift: 2, code: "w", spelling: strings.NewReplacer(
		"CHAR", "wchar_t", "INT", "unsigned int", "PATH", "std::string",
		"std::ios_base", "std::ios_base", "std::istreambuf_iterator", "std::istreambuf_iterator",
		"std::i", "std::wi", "std::ostr", "std::wostr", "std::of", "std::wof", "std::str", "std::wstr", "std::fi", "std::wfi", "std::fs", "std::wfs",
	)}
)

// Spell turns a declaration into the one for this type. In it, CHAR is char_type, INT is int_type,
// PATH is std::string for either, and the classes have their names for char, such as std::ostream.
func (ch *Char) Spell(declaration string) string { return ch.spelling.Replace(declaration) }

// Mangle returns the mangled name of a template of the character type and its traits, such as "basic_ios".
func (ch *Char) Mangle(template string) string {
	return "St" + counted(template) + ch.arguments() + "E"
}

// MangleIn is like Mangle, for a template in another namespace.
func (ch *Char) MangleIn(namespace, template string) string {
	return "N" + counted(namespace) + counted(template) + ch.arguments() + "EE"
}

// MangleWithAllocator is like Mangle, for the templates that hold a string.
func (ch *Char) MangleWithAllocator(template string) string {
	return "NSt7__cxx11" + counted(template) + ch.arguments() + "SaI" + ch.code + "EEE"
}

func (ch *Char) arguments() string { return "I" + ch.code + "St11char_traitsI" + ch.code + "E" }

func counted(name string) string { return strconv.Itoa(len(name)) + name }

// Decode returns the first character of some text, which is characters as they lie in memory.
func (ch *Char) Decode(text []byte) rune {
	if ch.Size == 1 {
		return rune(text[0])
	}
	return rune(binary.LittleEndian.Uint32(text))
}

// Encode sets the first character of some text.
func (ch *Char) Encode(text []byte, c rune) {
	if ch.Size == 1 {
		text[0] = byte(c)
	} else {
		binary.LittleEndian.PutUint32(text, uint32(c))
	}
}

// Of makes a character of an argument or a result, whose upper bits may hold anything.
func (ch *Char) Of(c rune) rune {
	if ch.Size == 1 {
		return rune(byte(c))
	}
	return c
}

// Count returns the number of characters in some text.
func (ch *Char) Count(text []byte) int64 { return int64(len(text) >> ch.shift) }

// Bytes returns the size of so many characters, or of none if that is negative. It saturates, at a size that no object has.
func (ch *Char) Bytes(count int64) uint64 { return uint64(min(max(count, 0), 1<<60)) << ch.shift }

// Step moves a pointer by so many characters.
func (ch *Char) Step(at guest.Pointer, count int64) guest.Pointer {
	return at + guest.Pointer(count<<ch.shift)
}

// Between counts the characters from one pointer to another.
func (ch *Char) Between(first, last guest.Pointer) int64 { return int64(last-first) >> ch.shift }

// Length counts the characters before a NUL.
func (ch *Char) Length(p *guest.Process, at guest.Pointer) (length int64) {
	if ch.Size == 1 {
		return int64(len(p.CString(at)))
	}
	for range charset.Wide(p, at) {
		length++
	}
	return length
}
