package numeral

import (
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Atoms are the characters that libc++ may take for part of a number, apart from the punctuation.
const Atoms = "0123456789abcdefABCDEFxX+-pP"

// MostGroups is how many groups of digits libc++ keeps count of.
const MostGroups = 40

// A FloatScanner picks the characters that libc++ hands to strtod. It takes hexadecimal digits
// even in a decimal number, and strtod must use them all, so "1.5f" and "2cm" are failures.
type FloatScanner struct {
	*Punctuation
	InUnits      bool  // neither the point nor the exponent has come
	ExponentMark byte  // 'E' or 'P', which becomes lower case once it has come
	Last         byte  // the last character that was kept, or zero
	Run          int   // digits since the last separator
	Groups       []int // the runs before it
}

// Step is given a character, and the one of the [Atoms] that it is, or else zero.
// It reports whether the number goes on, and returns what to add to its text, if anything.
func (s *FloatScanner) Step(c rune, atom byte) (kept byte, goesOn bool) {
	const caseBit = 'a' - 'A'
	switch {
	case c == s.DecimalPoint:
		if !s.InUnits {
			return 0, false
		}
		s.endUnits()
		atom = '.'
	case c == s.ThousandsSep && s.Grouping != "":
		if s.InUnits && len(s.Groups) < MostGroups {
			s.Groups = append(s.Groups, s.Run)
			s.Run = 0
		}
		return 0, s.InUnits
	case atom == 0:
		return 0, false
	case atom == '+', atom == '-':
		if s.Last != 0 && s.Last|caseBit != s.ExponentMark|caseBit {
			return 0, false
		}
	case atom|caseBit == 'x':
		s.ExponentMark = 'P'
	case atom&^caseBit == s.ExponentMark:
		s.ExponentMark |= caseBit
		s.endUnits()
	case atom|caseBit != 'p':
		s.Run++
	}
	s.Last = atom
	return atom, true
}

func (s *FloatScanner) endUnits() {
	if s.InUnits && s.Grouping != "" && len(s.Groups) < MostGroups {
		s.Groups = append(s.Groups, s.Run)
	}
	s.InUnits = false
}

func atomOf(c rune) byte {
	if isDigit(c) || uint32(c) < utf8.RuneSelf && strings.IndexByte(Atoms, byte(c)) >= 0 {
		return byte(c)
	}
	return 0
}

// floatLikeStrtod keeps an infinity or a tiny number that is out of range, though it fails.
func (r *reader) floatLikeStrtod(format softfloat.Format) (value softfloat.Float, ok bool) {
	s := FloatScanner{Punctuation: r.Punctuation, InUnits: true, ExponentMark: 'E'}
	text := make([]byte, 0, 32)
	for hasBegun := false; ; r.advance() {
		kept, goesOn := s.Step(r.next, atomOf(r.next))
		if !goesOn {
			break
		}
		if kept == 0 {
			continue
		}
		if len(text) == number.Longest {
			r.process.Unsupported("the program reads a number of more than %d characters", number.Longest)
		}
		text = append(text, kept)
		hasBegun = hasBegun || isDigit(rune(kept)) || kept == '.'
		if !hasBegun && kept != '+' && kept != '-' {
			break // a letter cannot come first, and is left in the stream
		}
	}
	s.endUnits()
	value, scan := number.Float(text, format)
	if scan.Length == 0 || scan.Length < len(text) {
		return softfloat.Float{Format: format}, false
	}
	if scan.OutOfRange {
		errno.Set(r.process, errno.ERANGE)
	}
	return value, !scan.OutOfRange && r.Tolerates(s.Groups)
}

// Tolerates is libc++'s [Punctuation.Allows]. A group that has no limit may be of any size, and others may follow it.
func (pn *Punctuation) Tolerates(groups []int) bool {
	if len(groups) < 2 {
		return true
	}
	for i, size := range groups {
		want := pn.groupSize(len(groups) - 1 - i)
		mayBeShort := i == 0 && size > 0
		if want > 0 && (size > want || size < want && !mayBeShort) {
			return false
		}
	}
	return true
}
