package numeral

import (
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// libc++ gathers whatever could be part of a number, and fails unless strtoll or strtod then takes it all.
// So "1.5f" and "2cm" are no floats, and "09" is no integer unless the flags give a base.

// Atoms are the characters that libc++ may take for part of a number, apart from the punctuation.
const Atoms = "0123456789abcdefABCDEFxX+-pP"

// MostGroups is how many groups of digits libc++ keeps count of.
const MostGroups = 40

const caseBit = 'a' - 'A'

// A Scanner picks the characters of a number. Each step is given one, and which of the [Atoms] it is,
// or else zero. It reports whether the number goes on, and returns what to add to its text, if anything.
type Scanner struct {
	*Punctuation
	Length int   // of the text
	Last   byte  // its last character
	Run    int   // digits since the last separator
	Groups []int // the runs before it

	PastUnits    bool // a float's point or exponent has come
	ExponentMark byte // 'E' or 'P', which becomes lower case once it has come
}

func (s *Scanner) isSeparator(c rune) bool { return c == s.ThousandsSep && s.Grouping != "" }

func (s *Scanner) endGroup() {
	if !s.PastUnits && s.Grouping != "" && len(s.Groups) < MostGroups {
		s.Groups = append(s.Groups, s.Run)
		s.Run = 0
	}
}

func (s *Scanner) endUnits() {
	s.endGroup()
	s.PastUnits = true
}

func (s *Scanner) keep(atom byte) (kept byte, goesOn bool) {
	s.Length++
	s.Last = atom
	return atom, true
}

func isSign(atom byte) bool { return atom == '+' || atom == '-' }

// StepInInteger is the step for a base, which may be zero.
func (s *Scanner) StepInInteger(c rune, atom byte, base int) (kept byte, goesOn bool) {
	switch {
	case isSign(atom) && s.Length == 0, base == 16 && atom|caseBit == 'x' && s.Length <= 2 && s.Last == '0':
		s.Run = 0
	case s.isSeparator(c):
		s.endGroup()
		return 0, true
	case atom == 0, isSign(atom), atom|caseBit == 'p', base != 0 && number.Digit(atom) >= base:
		return 0, false
	default:
		s.Run++
	}
	return s.keep(atom)
}

// StepInFloat is the step for a float.
func (s *Scanner) StepInFloat(c rune, atom byte) (kept byte, goesOn bool) {
	switch {
	case c == s.DecimalPoint:
		if s.PastUnits {
			return 0, false
		}
		s.endUnits()
		atom = '.'
	case s.isSeparator(c):
		s.endGroup()
		return 0, !s.PastUnits
	case atom == 0:
		return 0, false
	case isSign(atom):
		if s.Length > 0 && s.Last|caseBit != s.ExponentMark|caseBit {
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
	return s.keep(atom)
}

func atomOf(c rune) byte {
	if isDigit(c) || uint32(c) < utf8.RuneSelf && strings.IndexByte(Atoms, byte(c)) >= 0 {
		return byte(c)
	}
	return 0
}

// gather adds what a step has kept to a text.
func (r *reader) gather(text []byte, kept byte) []byte {
	if len(text) == number.Longest {
		r.process.Unsupported("the program reads a number of more than %d characters", number.Longest)
	}
	if kept == 0 {
		return text
	}
	return append(text, kept)
}

func (r *reader) gatherInteger(s *Scanner, text []byte, base int) []byte {
	for ; ; r.advance() {
		kept, goesOn := s.StepInInteger(r.next, atomOf(r.next), base)
		if !goesOn {
			s.endUnits()
			return text
		}
		text = r.gather(text, kept)
	}
}

func (r *reader) gatheredInteger(t Type, flags Flags) (value uint64, ok bool) {
	s, base := Scanner{Punctuation: r.Punctuation}, flags.InputBase()
	text := r.gatherInteger(&s, make([]byte, 0, 32), base)
	value, scan := number.Integer{Base: base, Bits: t.bits(), Signed: types[t].signed}.Parse(text)
	if scan.Length == 0 || scan.Length < len(text) {
		return 0, false
	}
	return value, !scan.OutOfRange && r.Tolerates(s.Groups)
}

// gatheredPointer leaves the text to sscanf, which is content with any start of it.
func (r *reader) gatheredPointer() (value Value, ok bool) {
	text := r.gatherInteger(&Scanner{Punctuation: &Punctuation{}}, nil, 16)
	address, scan := number.Integer{Base: 16, Bits: Pointer.bits()}.Parse(text)
	return Value{Type: Pointer, Whole: address, isAbsent: scan.Length == 0}, scan.Length > 0
}

// gatheredFloat keeps an infinity or a tiny number that is out of range, though it fails.
func (r *reader) gatheredFloat(format softfloat.Format) (value softfloat.Float, ok bool) {
	s, text := Scanner{Punctuation: r.Punctuation, ExponentMark: 'E'}, make([]byte, 0, 32)
	for hasBegun := false; ; r.advance() {
		kept, goesOn := s.StepInFloat(r.next, atomOf(r.next))
		text = r.gather(text, kept)
		hasBegun = hasBegun || isDigit(rune(kept)) || kept == '.'
		startsWithLetter := !hasBegun && kept != 0 && !isSign(kept) // which is left in the stream
		if !goesOn || startsWithLetter {
			break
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

// gathered is libc++'s way to read a number.
func (r *reader) gathered(t Type, flags Flags) (value Value, ok bool) {
	value.Type = t
	switch {
	case t == Pointer:
		return r.gatheredPointer()
	case t.IsFloat():
		value.Float, ok = r.gatheredFloat(t.Format(r.process))
	default:
		value.Whole, ok = r.gatheredInteger(t, flags)
	}
	return value, ok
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
