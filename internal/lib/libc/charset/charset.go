// Package charset converts between wide characters and the bytes of the program's locale.
package charset

import (
	"iter"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A Charset is the encoding of multibyte text: ASCII in the C locale, or UTF-8.
type Charset struct {
	UTF8  bool
	Names map[string]string // of the locale in use, by category; "C" if absent
}

var (
	global = guest.NewState[Charset](nil)
	inUse  = guest.NewThreadState(func(p *guest.Process) **Charset { return new(Global(p)) })
)

// Global returns the process's charset, for setlocale to change.
func Global(p *guest.Process) *Charset { return global.Of(p) }

// Of returns the charset that the running thread uses.
func Of(p *guest.Process) *Charset { return *inUse.Of(p) }

// Use sets the running thread's charset.
func Use(p *guest.Process, chosen *Charset) { *inUse.Of(p) = chosen }

// SuspendRegion gives the running thread the conventions of the C locale, until it calls the result.
func SuspendRegion(p *guest.Process) (resume func()) {
	before := Of(p)
	Use(p, &Charset{UTF8: before.UTF8})
	return func() { Use(p, before) }
}

// Invalid stands for bytes that encode no character.
const Invalid rune = -1

// Append encodes a character, or reports that the charset lacks it.
func (c Charset) Append(text []byte, character rune) ([]byte, bool) {
	if !utf8.ValidRune(character) || character >= utf8.RuneSelf && !c.UTF8 {
		return text, false
	}
	return utf8.AppendRune(text, character), true
}

// Decode returns the character that starts with a byte.
// It gets further bytes from next, which returns a negative number at the end.
func (c Charset) Decode(first byte, next func() int) rune {
	if first < utf8.RuneSelf {
		return rune(first)
	}
	encoded := append(make([]byte, 0, utf8.UTFMax), first)
	for c.UTF8 && !utf8.FullRune(encoded) {
		following := next()
		if following < 0 {
			break
		}
		encoded = append(encoded, byte(following))
	}
	if character, size := utf8.DecodeRune(encoded); size > 1 {
		return character
	}
	return Invalid
}

// Narrow yields the characters of a multibyte string, and reads no further than it is asked to.
func Narrow(p *guest.Process, at guest.Pointer) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		var size uint64
		next := func() int {
			p.Pace(size)
			size++
			return int(p.Read(at, size)[size-1]) // from the start, so that a fault tells of the whole string
		}
		for first := next(); first != 0; first = next() {
			if !yield(Of(p).Decode(byte(first), next)) {
				return
			}
		}
	}
}

// Wide yields the characters of a wide string, and reads no further than it is asked to.
func Wide(p *guest.Process, at guest.Pointer) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		size := p.Target.WideCharSize
		for i := 0; ; i++ {
			p.Pace(uint64(i))
			p.CheckReadable(at, uint64((i+1)*size)) // so that a fault tells of the whole string
			if character := rune(p.LoadUint(at.Plus(i*size), size)); character == 0 || !yield(character) {
				return
			}
		}
	}
}

// AppendWide appends a wchar_t as it lies in memory.
func AppendWide(p *guest.Process, to []byte, character rune) []byte {
	for i := range p.Target.WideCharSize {
		to = append(to, byte(character>>(8*i)))
	}
	return to
}
