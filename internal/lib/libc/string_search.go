package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
)

// searchBytes is bytes.Index, in linear time and with polls.
func searchBytes(p *guest.Process, text, needle []byte) int {
	const longestQuick = 4096 // at worst, package bytes takes the product of the two lengths
	if len(needle) > longestQuick {
		return searchByHash(readerOf(p, text), uint64(len(text)), readerOf(p, needle), uint64(len(needle)), sameChar)
	}
	for start := 0; ; start += pollInterval {
		end := min(start+pollInterval+len(needle), len(text))
		if index := bytes.Index(text[start:end], needle); index >= 0 {
			return start + index
		}
		if end == len(text) {
			return -1
		}
		p.Poll()
	}
}

// searchString returns the index of a needle that holds no NUL, or else the string's length.
// It looks at ever longer prefixes, so that an early answer is a quick one however long the string is.
func searchString(p *guest.Process, s guest.Pointer, needle []byte) (index int, found bool) {
	rest := p.Rest(s)
	for window := 128; ; window *= 4 {
		text := rest[:min(window, len(rest))]
		length := bytes.IndexByte(text, 0)
		if length >= 0 {
			text = text[:length]
		}
		switch index := searchBytes(p, text, needle); {
		case index >= 0:
			return index, true
		case length >= 0:
			return length, false
		case window >= len(rest):
			p.Overrun(s)
		}
	}
}

func strchr(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	if index, found := searchString(p, s, []byte{byte(c)}); found || byte(c) == 0 {
		return s.Plus(index)
	}
	return 0
}

func strchrnul(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	index, _ := searchString(p, s, []byte{byte(c)})
	return s.Plus(index)
}

func strrchr(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	return memrchr(p, s, c, narrow.strlen(p, s)+1)
}

func strstr(p *guest.Process, s, needle guest.Pointer) guest.Pointer {
	if index, found := searchString(p, s, p.CString(needle)); found {
		return s.Plus(index)
	}
	return 0
}

func strnstr(p *guest.Process, s, needle guest.Pointer, limit uint64) guest.Pointer {
	return pointerAt(s, searchBytes(p, p.CStringN(s, limit), p.CString(needle)))
}

func memmem(p *guest.Process, s guest.Pointer, size uint64, needle guest.Pointer, needleSize uint64) guest.Pointer {
	return pointerAt(s, searchBytes(p, p.Read(s, size), p.Read(needle, needleSize)))
}

func strcasestr(p *guest.Process, s, needle guest.Pointer) guest.Pointer {
	return narrow.searchFolded(p, s, needle, asciiLower)
}

// searchFolded finds one string in another, taking each character as fold gives it.
func (t charType) searchFolded(p *guest.Process, s, needle guest.Pointer, fold func(uint32) uint32) guest.Pointer {
	index := searchByHash(t.open(p, s), noLimit, t.open(p, needle), t.strlen(p, needle), fold)
	return pointerAt(s, index*int(t.size(p)))
}

func sameChar(c uint32) uint32 { return c }

// searchByHash is Rabin and Karp's search. A text of no known length ends at a NUL.
func searchByHash(text charReader, textLength uint64, needle charReader, length uint64, fold func(uint32) uint32) int {
	const multiplier = 0x9e3779b97f4a7c15
	matchesAt := func(start uint64) bool {
		for i := range length {
			if fold(text.char(start+i)) != fold(needle.char(i)) {
				text.process.Poll() // a text can be made of such false leads
				return false
			}
		}
		return true
	}
	want, hash, oldest := uint64(0), uint64(0), uint64(1)
	for i := range length {
		want, oldest = want*multiplier+uint64(fold(needle.char(i))), oldest*multiplier
	}
	for end := uint64(0); ; end++ {
		if end >= length && hash == want && matchesAt(end-length) {
			return int(end - length)
		}
		if end == textLength || textLength == noLimit && text.char(end) == 0 {
			return -1
		}
		hash = hash*multiplier + uint64(fold(text.char(end)))
		if end >= length {
			hash -= oldest * uint64(fold(text.char(end-length)))
		}
	}
}

func stringSearchH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func2("strchr", strchr).Also("index"),
		guest.Func2("strchrnul", strchrnul),
		guest.Func2("strrchr", strrchr).Also("rindex"),
		guest.Func2("strstr", strstr),
		guest.Func3("strnstr", strnstr),
		guest.Func4("memmem", memmem),
		guest.Func2("strcasestr", strcasestr),
	}}
}
