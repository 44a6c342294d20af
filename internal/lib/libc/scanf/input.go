package scanf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/lib/libc/number"
)

// tick counts a small piece of work, since neither the input nor the format need be short.
func (s *scanner) tick() {
	const pollInterval = 256
	s.ticks++
	if s.ticks%pollInterval == 0 {
		s.process.Poll()
	}
}

// first returns the character that the rest of the format begins with, as a source would give it.
func (s *scanner) first(format []byte) int { return int(uint32(s.format.First(format))) }

// peek is the source's Peek, but within the width.
func (s *scanner) peek() int {
	if s.room == 0 {
		return EOF
	}
	return s.source.Peek()
}

func (s *scanner) advance() int {
	s.tick()
	c := s.source.Get()
	if c != EOF {
		s.consumed++
	}
	return c
}

func (s *scanner) isSpace(c int) bool {
	if c < utf8.RuneSelf {
		return number.IsSpace(byte(c))
	}
	const unbreakable = "\u0085\u00a0\u2007\u202f" // white space to Unicode, but not to iswspace
	return s.Wide && s.charset.UTF8 && unicode.IsSpace(rune(c)) && !strings.ContainsRune(unbreakable, rune(c))
}

func (s *scanner) skipSpace() {
	for s.isSpace(s.source.Peek()) {
		s.advance()
	}
}
