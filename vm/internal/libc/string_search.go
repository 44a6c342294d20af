package libc

import (
	"bytes"

	"github.com/irrun/irrun/vm/internal/guest"
)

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
		switch index := bytes.Index(text, needle); {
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
	return pointerAt(s, bytes.Index(p.CStringN(s, limit), p.CString(needle)))
}

func strcasestr(p *guest.Process, s, needle guest.Pointer) guest.Pointer {
	return narrow.searchByHash(p, s, needle, asciiLower, narrow.strncasecmp)
}

// searchByHash is Rabin and Karp's search, for what package bytes cannot find. Characters are hashed
// as fold gives them, and compare has the last word.
func (t charType) searchByHash(p *guest.Process, s, needle guest.Pointer, fold func(uint32) uint32,
	compare func(p *guest.Process, left, right guest.Pointer, limit uint64) int32,
) guest.Pointer {
	const multiplier = 0x9e3779b97f4a7c15
	text, pattern, length := t.open(p, s), t.open(p, needle), t.strlen(p, needle)
	want, hash, oldest := uint64(0), uint64(0), uint64(1)
	for i := range length {
		want, oldest = want*multiplier+uint64(fold(pattern.char(i))), oldest*multiplier
	}
	for end := uint64(0); ; end++ {
		if end >= length && hash == want && compare(p, text.pointer(end-length), needle, length) == 0 {
			return text.pointer(end - length)
		}
		if text.char(end) == 0 {
			return 0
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
		guest.Func2("strcasestr", strcasestr),
	}}
}
