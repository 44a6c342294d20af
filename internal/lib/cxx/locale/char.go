package locale

import (
	"encoding/binary"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// A Char is a type of characters, as its size.
type Char stdstring.Width

// The types char and wchar_t.
const (
	Narrow = Char(stdstring.Narrow)
	Wide   = Char(stdstring.Wide)
)

var chars = [...]Char{Narrow, Wide}

var spellings = [...]*strings.Replacer{
	Narrow: strings.NewReplacer("CHAR", "char", "OUT", "std::ostreambuf_iterator<char>", "IN", "std::istreambuf_iterator<char>", "@", "c", "WIDE", ""),
	Wide:   strings.NewReplacer("CHAR", "wchar_t", "OUT", "std::ostreambuf_iterator<wchar_t>", "IN", "std::istreambuf_iterator<wchar_t>", "@", "w", "WIDE", "w"),
}

// Spell fills in a name: CHAR is the type, @ its mangling, WIDE its prefix, and IN and OUT are the iterators of its streams.
func (char Char) Spell(name string) string { return spellings[char].Replace(name) }

// spellAll fills in the names of some functions.
func (char Char) spellAll(functions ...guest.Function) []guest.Function {
	for i := range functions {
		functions[i].Name = char.Spell(functions[i].Name)
	}
	return functions
}

// from cuts a value down to a character. A char is not negative.
func (char Char) from(value uint64) rune { return rune(value & (1<<(8*char) - 1)) }

func (char Char) decode(text []byte) []rune {
	characters := make([]rune, len(text)/int(char))
	for i := range characters {
		characters[i] = char.At(text, i)
	}
	return characters
}

// At returns one of the characters that some bytes hold.
func (char Char) At(text []byte, i int) rune {
	if char == Narrow {
		return rune(text[i])
	}
	return rune(binary.LittleEndian.Uint32(text[4*i:]))
}

// Encode returns characters as they lie in memory.
func (char Char) Encode(characters ...rune) (text []byte) {
	for _, c := range characters {
		text = binary.LittleEndian.AppendUint32(text, uint32(c))[:len(text)+int(char)]
	}
	return text
}

// span returns a view of the whole characters between two pointers.
func (char Char) span(p *guest.Process, first, last guest.Pointer) []byte {
	return p.Read(first, uint64(last-first)/uint64(char)*uint64(char))
}

// construct makes a string of ASCII text.
func (char Char) construct(p *guest.Process, at guest.Pointer, text string) {
	stdstring.At(p, at, stdstring.Width(char)).Construct(char.Encode([]rune(text)...))
}

// newText returns a C string of ASCII text, which lasts as long as the program.
func (char Char) newText(p *guest.Process, text string) guest.Pointer {
	return p.NewCString("a word of a locale's", string(char.Encode([]rune(text+"\x00")...)))
}
