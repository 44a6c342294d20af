package modifier

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// A Format is a format string, narrow or wide. Its syntax is ASCII, so it is parsed as bytes either way.
type Format struct {
	Bytes []byte // one for each character
	wide  []rune
}

// WideFormat copies a wide format out of the program.
func WideFormat(p *guest.Process, at guest.Pointer) Format {
	const longest = 4 << 20
	var f Format
	for character := range charset.Wide(p, at) {
		if len(f.wide) == longest {
			p.Unsupported("a wide format of more than %d characters", longest)
		}
		f.Bytes = append(f.Bytes, byte(min(uint32(character), 0xff)))
		f.wide = append(f.wide, character)
	}
	return f
}

// First returns the character that rest begins with, in its full width. Rest must be a suffix of Bytes.
func (f *Format) First(rest []byte) rune {
	if f.wide == nil {
		return rune(rest[0])
	}
	return f.wide[len(f.wide)-len(rest)]
}
