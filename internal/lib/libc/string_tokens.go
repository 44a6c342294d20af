package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
)

// A charSet is the characters of a string.
type charSet struct {
	small   [256 / 64]uint64 // a bit for each member below 256
	members guest.CharReader
}

func (s *charSet) fill() {
	for i := uint64(0); s.members.Char(i) != 0; i++ {
		if c := s.members.Char(i); c < 256 {
			s.small[c/64] |= 1 << (c % 64)
		}
	}
}

func (s *charSet) has(c uint32) bool {
	if c < 256 {
		return s.small[c/64]>>(c%64)&1 != 0
	}
	return s.hasLarge(c)
}

func (s *charSet) hasLarge(c uint32) bool {
	i := uint64(0)
	for s.members.Char(i) != 0 && s.members.Char(i) != c {
		i++
	}
	return s.members.Char(i) == c
}

// span counts the leading characters that are inside a set, or outside it, and says whether the string goes on.
func (t charType) span(p *guest.Process, s, members guest.Pointer, inside bool) (length uint64, more bool) {
	set, text := charSet{members: t.open(p, members)}, t.open(p, s)
	set.fill()
	for ; ; length++ {
		if c := text.Char(length); c == 0 || set.has(c) != inside {
			return length, c != 0
		}
	}
}

func (t charType) strspn(p *guest.Process, s, members guest.Pointer) uint64 {
	length, _ := t.span(p, s, members, true)
	return length
}

func (t charType) strcspn(p *guest.Process, s, members guest.Pointer) uint64 {
	length, _ := t.span(p, s, members, false)
	return length
}

func (t charType) strpbrk(p *guest.Process, s, members guest.Pointer) guest.Pointer {
	if length, more := t.span(p, s, members, false); more {
		return t.plus(p, s, length)
	}
	return guest.Null
}

// cutField ends a string at its first delimiter, and returns what follows that. With none, it returns the string's end.
func (t charType) cutField(p *guest.Process, s, delimiters guest.Pointer) (rest guest.Pointer, found bool) {
	length, found := t.span(p, s, delimiters, false)
	if found {
		t.store(p, t.plus(p, s, length), 0)
		length++
	}
	return t.plus(p, s, length), found
}

func (t charType) nextToken(p *guest.Process, s, delimiters guest.Pointer) (token, rest guest.Pointer) {
	skipped, more := t.span(p, s, delimiters, true)
	token = t.plus(p, s, skipped)
	if !more {
		return guest.Null, token
	}
	rest, _ = t.cutField(p, token, delimiters)
	return token, rest
}

var tokenPosition = unguarded(
	&guest.Variable{Name: "the position that strtok keeps", Size: guest.PointerSize}, "strtok_r")

func strtok(p *guest.Process, s, delimiters guest.Pointer) guest.Pointer {
	return narrow.strtokR(p, s, delimiters, p.AddressOf(tokenPosition))
}

func (t charType) strtokR(p *guest.Process, s, delimiters, saved guest.Pointer) guest.Pointer {
	if s.IsNull() {
		s = p.LoadPointer(saved)
	}
	token, rest := t.nextToken(p, s, delimiters)
	p.StorePointer(saved, rest)
	return token
}

func strsep(p *guest.Process, saved, delimiters guest.Pointer) guest.Pointer {
	field := p.LoadPointer(saved)
	if field.IsNull() {
		return guest.Null
	}
	rest, found := narrow.cutField(p, field, delimiters)
	if !found {
		rest = guest.Null
	}
	p.StorePointer(saved, rest)
	return field
}

func stringTokensH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func2("strspn", narrow.strspn),
		guest.Func2("strcspn", narrow.strcspn),
		guest.Func2("strpbrk", narrow.strpbrk),
		guest.Func2("strtok", strtok),
		guest.Func3("strtok_r", narrow.strtokR).Also("__strtok_r", "strtok_s"),
		guest.Func2("strsep", strsep),
	}}
}
