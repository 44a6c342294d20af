package libc

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// A charType is char or wchar_t. What string.h and wchar.h have in common are its methods.
type charType bool

const (
	narrow charType = false
	wide   charType = true
)

// noLimit is the limit of a function that has none.
const noLimit = math.MaxUint64

func (t charType) size(p *guest.Process) uint64 {
	if t == narrow {
		return 1
	}
	return uint64(p.Target.WideCharSize)
}

// bytes returns the size of count characters.
func (t charType) bytes(p *guest.Process, count uint64) uint64 {
	return guest.ArrayBytes(count, t.size(p))
}

// plus returns a pointer moved by count characters.
func (t charType) plus(p *guest.Process, s guest.Pointer, count uint64) guest.Pointer {
	return s.After(count * t.size(p))
}

func (t charType) store(p *guest.Process, at guest.Pointer, c uint32) {
	p.StoreUint(at, int(t.size(p)), uint64(c))
}

// view returns the bytes of a string, without its terminator, reading at most limit characters.
func (t charType) view(p *guest.Process, s guest.Pointer, limit uint64) []byte {
	if t == narrow {
		return p.CStringN(s, limit)
	}
	text, length := t.open(p, s), uint64(0)
	for length < limit && text.Char(length) != 0 {
		length++
	}
	return text.Prefix(length)
}

// decode returns a string of the program's, in UTF-8 if it is wide.
func (t charType) decode(p *guest.Process, s guest.Pointer) string {
	if t == narrow {
		return string(p.CString(s))
	}
	text, runes := t.open(p, s), make([]rune, t.strlen(p, s))
	for i := range runes {
		runes[i] = rune(text.Char(uint64(i)))
	}
	return string(runes)
}

// encode is the inverse of decode, less the terminator.
func (t charType) encode(p *guest.Process, text []byte) (encoded []byte) {
	if t == narrow {
		return text
	}
	for _, r := range string(text) {
		encoded = charset.AppendWide(p, encoded, r)
	}
	return encoded
}

// open returns a reader of the characters at s.
func (t charType) open(p *guest.Process, s guest.Pointer) guest.CharReader {
	return p.Chars(s, t.size(p))
}
