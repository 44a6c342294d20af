package libc

import (
	"bytes"
	"cmp"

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

// A charSet is the characters of a string.
type charSet struct {
	small   [256 / 64]uint64
	members charReader
}

func (s *charSet) fill() {
	for i := uint64(0); s.members.char(i) != 0; i++ {
		if c := s.members.char(i); c < 256 {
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
	for s.members.char(i) != 0 && s.members.char(i) != c {
		i++
	}
	return s.members.char(i) == c
}

// span counts the leading characters that are inside a set, or outside it, and says whether the string goes on.
func (t charType) span(p *guest.Process, s, members guest.Pointer, inside bool) (length uint64, more bool) {
	set, text := charSet{members: t.open(p, members)}, t.open(p, s)
	set.fill()
	for ; ; length++ {
		if c := text.char(length); c == 0 || set.has(c) != inside {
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
	return 0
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
	if token = t.plus(p, s, skipped); !more {
		return 0, token
	}
	rest, _ = t.cutField(p, token, delimiters)
	return token, rest
}

type tokenState struct{ rest guest.Pointer }

var tokens = guest.NewState[tokenState](nil)

func (s *tokenState) HeldPointers(visit func(guest.Pointer)) { visit(s.rest) }

func strtok(p *guest.Process, s, delimiters guest.Pointer) (token guest.Pointer) {
	state := tokens.Of(p)
	token, state.rest = narrow.nextToken(p, cmp.Or(s, state.rest), delimiters)
	return token
}

func (t charType) strtokR(p *guest.Process, s, delimiters, saved guest.Pointer) guest.Pointer {
	if s == 0 {
		s = p.LoadPointer(saved)
	}
	token, rest := t.nextToken(p, s, delimiters)
	p.StorePointer(saved, rest)
	return token
}

func strsep(p *guest.Process, saved, delimiters guest.Pointer) guest.Pointer {
	field := p.LoadPointer(saved)
	if field == 0 {
		return 0
	}
	rest, found := narrow.cutField(p, field, delimiters)
	if !found {
		rest = 0
	}
	p.StorePointer(saved, rest)
	return field
}

func stringSearchH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func2("strchr", strchr).Also("index"),
		guest.Func2("strchrnul", strchrnul),
		guest.Func2("strrchr", strrchr).Also("rindex"),
		guest.Func2("strstr", strstr),
		guest.Func3("strnstr", strnstr),
		guest.Func2("strcasestr", strcasestr),
		guest.Func2("strspn", narrow.strspn),
		guest.Func2("strcspn", narrow.strcspn),
		guest.Func2("strpbrk", narrow.strpbrk),
		guest.Func2("strtok", strtok),
		guest.Func3("strtok_r", narrow.strtokR).Also("__strtok_r", "strtok_s"),
		guest.Func2("strsep", strsep),
	}}
}
