package scanf

import (
	"bytes"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// keep moves the next character to the token.
func (s *scanner) keep() {
	s.room--
	s.token = append(s.token, byte(s.advance()))
}

// accept keeps the next character if it is this one, or this lower-case letter in either case.
func (s *scanner) accept(want byte) bool {
	c := s.peek()
	if 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	if c != int(want) {
		return false
	}
	s.keep()
	return true
}

func (s *scanner) acceptSign() bool { return s.accept('-') || s.accept('+') }

func isDigit(c, base int) bool { return c < utf8.RuneSelf && number.Digit(byte(c)) < base }

// acceptDigits keeps a run of digits, and reports whether there were any.
func (s *scanner) acceptDigits(base int) bool {
	before := len(s.token)
	for isDigit(s.peek(), base) && len(s.token) < number.Longest {
		s.keep()
	}
	return len(s.token) > before
}

// require reads a word, and reports whether it was there. Like glibc, it consumes the character that differs.
func (s *scanner) require(word string) bool {
	for _, letter := range []byte(word) {
		if !s.accept(letter) {
			if s.peek() != EOF {
				s.keep()
			}
			return false
		}
	}
	return true
}

func baseOf(verb byte) int {
	switch verb {
	case 'i':
		return 0
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X', 'p':
		return 16
	}
	return 10
}

// acceptInteger returns the base of what it kept, and whether that has a digit.
func (s *scanner) acceptInteger(base int) (int, bool) {
	s.acceptSign()
	zero := s.accept('0')
	switch {
	case zero && (base == 0 || base == 16) && s.accept('x'):
		base = 16
	case zero && (base == 2 || base == 0 && s.C23) && s.accept('b'):
		base = 2
	case zero && base == 0:
		base = 8
	case base == 0:
		base = 10
	}
	return base, s.acceptDigits(base) || zero
}

func (s *scanner) integer(d *directive) outcome {
	target := s.process.Target
	base, ok := s.acceptInteger(baseOf(d.verb))
	s.source.Peek() // glibc looks past a full field too, and so may see the end
	if d.verb == 'p' {
		d.length.Size = target.PointerSize
		if len(s.token) == 0 && s.room >= len("(nil)") {
			ok = s.acceptNil()
		}
	}
	if !ok {
		return matchingFailure
	}
	syntax := number.Integer{
		Base:         base,
		Bits:         8 * max(d.length.Size, target.LongSize), // glibc converts with strtol, and then truncates
		Signed:       d.verb == 'd' || d.verb == 'i',
		BinaryPrefix: base == 2,
	}
	value, scan := syntax.Parse(s.token)
	result := s.judge(scan)
	if result == matched && !d.suppress {
		s.process.StoreUint(s.destination(d), d.length.Size, value)
		s.assigned++
	}
	return result
}

func (s *scanner) acceptNil() bool {
	return s.accept('(') && s.accept('n') && s.accept('i') && s.accept('l') && s.accept(')')
}

// judge sets errno for a number that was read. Endless digits fail with ENOMEM, as they do in glibc.
func (s *scanner) judge(scan number.Scan) outcome {
	if len(s.token) >= number.Longest {
		errno.Set(s.process, errno.ENOMEM)
		return inputFailure
	}
	if scan.OutOfRange {
		errno.Set(s.process, errno.ERANGE)
	}
	return matched
}

// acceptFloat keeps what may be a number, and reports whether it is worth converting.
func (s *scanner) acceptFloat() bool {
	s.acceptSign()
	switch {
	case s.accept('n'):
		return s.require("an")
	case s.accept('i'):
		return s.require("nf") && (!s.accept('i') || s.require("nity"))
	}
	base, exponentMark := 10, byte('e')
	hasDigits := s.accept('0')
	if hasDigits && s.room > 1 && s.accept('x') {
		base, exponentMark = 16, 'p'
		hasDigits = false // the zero was part of the prefix
	}
	hasDigits = s.acceptDigits(base) || hasDigits
	if s.accept('.') {
		hasDigits = s.acceptDigits(base) || hasDigits
	}
	if hasDigits && s.accept(exponentMark) {
		s.acceptSign()
		s.acceptDigits(10)
	}
	return hasDigits || bytes.HasSuffix(s.token, []byte("."))
}

func (s *scanner) float(d *directive) outcome {
	charset.DecimalPoint.Require(s.process)
	format := softfloat.Single
	if d.length.LongDouble {
		format = s.process.Target.LongDouble
	} else if d.length.Long {
		format = softfloat.Double
	}
	if !s.acceptFloat() {
		return matchingFailure
	}
	value, scan := number.Float(s.token, format)
	if scan.Length == 0 {
		return matchingFailure
	}
	result := s.judge(scan)
	if result == matched && !d.suppress {
		s.process.StoreFloat(s.destination(d), value)
		s.assigned++
	}
	return result
}
