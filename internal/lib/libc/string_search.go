package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
)

// searchBytes is bytes.Index, in linear time and with polls.
func searchBytes(p *guest.Process, text, needle []byte) int {
	const longestQuick = 4096 // at worst, package bytes takes the product of the two lengths
	if len(needle) > longestQuick {
		search := hashSearch{process: p, needle: p.CharsOf(needle), length: uint64(len(needle)), fold: sameChar}
		return search.indexIn(p.CharsOf(text), uint64(len(text)))
	}
	if len(needle) == 1 && len(text) <= guest.PollInterval { // the usual strchr
		return bytes.IndexByte(text, needle[0])
	}
	for start := 0; ; start += guest.PollInterval {
		end := min(start+guest.PollInterval+len(needle), len(text))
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
	p.Scan(s, func(rest []byte) int {
		for window := 128; ; window *= 4 {
			text := rest[:min(window, len(rest))]
			length := bytes.IndexByte(text, 0)
			if length >= 0 {
				text = text[:length]
			}
			index = searchBytes(p, text, needle)
			switch {
			case index >= 0:
				found = true
				return index + len(needle)
			case length >= 0:
				index = length
				return length + 1
			case window >= len(rest):
				return len(rest) + 1 // there is no terminator
			}
		}
	})
	return index, found
}

func strchr(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	if index, found := searchString(p, s, []byte{byte(c)}); found || byte(c) == 0 {
		return s.Plus(index)
	}
	return guest.Null
}

func strchrnul(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	index, _ := searchString(p, s, []byte{byte(c)})
	return s.Plus(index)
}

func strrchr(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	text := p.CString(s)
	if byte(c) == 0 {
		return s.Plus(len(text))
	}
	return pointerAt(s, bytes.LastIndexByte(text, byte(c)))
}

func strstr(p *guest.Process, s, needle guest.Pointer) guest.Pointer {
	if index, found := searchString(p, s, p.CString(needle)); found {
		return s.Plus(index)
	}
	return guest.Null
}

func strnstr(p *guest.Process, s, needle guest.Pointer, limit uint64) guest.Pointer {
	return pointerAt(s, searchBytes(p, p.CStringN(s, limit), p.CString(needle)))
}

func memmem(p *guest.Process, s guest.Pointer, size uint64, needle guest.Pointer, needleSize uint64) guest.Pointer {
	p.CheckReadable(s, size)
	wanted := p.Read(needle, needleSize)
	var index int
	p.Scan(s, func(rest []byte) int {
		if size > uint64(len(rest)) { // a signal handler has taken the text away
			return len(rest) + 1
		}
		index = searchBytes(p, rest[:size], wanted)
		if index < 0 {
			return int(size)
		}
		return index + len(wanted)
	})
	return pointerAt(s, index)
}

func strcasestr(p *guest.Process, s, needle guest.Pointer) guest.Pointer {
	return narrow.searchFolded(p, s, needle, asciiLower)
}

// searchFolded finds one string in another, taking each character as fold gives it.
func (t charType) searchFolded(p *guest.Process, s, needle guest.Pointer, fold func(uint32) uint32) guest.Pointer {
	search := hashSearch{process: p, needle: t.open(p, needle), length: t.strlen(p, needle), fold: fold}
	index := search.indexIn(t.open(p, s), noLimit)
	return pointerAt(s, index*int(t.size(p)))
}

func sameChar(c uint32) uint32 { return c }

// A hashSearch is Rabin and Karp's search, which compares in full only where a rolling hash equals the needle's.
type hashSearch struct {
	process *guest.Process
	needle  guest.CharReader
	length  uint64 // of the needle
	fold    func(uint32) uint32
}

// indexIn returns where the needle first occurs, or -1. A text whose length is noLimit ends at a NUL.
func (s *hashSearch) indexIn(text guest.CharReader, textLength uint64) int {
	const multiplier = 0x9e3779b97f4a7c15
	length, fold := s.length, s.fold
	var wanted, hash uint64
	leavingWeight := uint64(1) // in the hash, of the character that has just left the window
	for i := range length {
		wanted = wanted*multiplier + uint64(fold(s.needle.Char(i)))
		leavingWeight *= multiplier
	}
	for end := uint64(0); ; end++ {
		if end >= length && hash == wanted && s.matchesAt(&text, end-length) {
			return int(end - length)
		}
		if end == textLength || textLength == noLimit && text.Char(end) == 0 {
			return -1
		}
		hash = hash*multiplier + uint64(fold(text.Char(end)))
		if end >= length {
			hash -= leavingWeight * uint64(fold(text.Char(end-length)))
		}
	}
}

func (s *hashSearch) matchesAt(text *guest.CharReader, start uint64) bool {
	for i := range s.length {
		if s.fold(text.Char(start+i)) != s.fold(s.needle.Char(i)) {
			s.process.Poll() // a text can consist of collisions
			return false
		}
	}
	return true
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
