package format

import (
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A spec is what follows the colon in a field.
type spec struct {
	fill             []byte // one code point, as it lies in memory
	align, sign      rune   // or 0
	isAlternate      bool
	padsWithZeros    bool
	width, precision amount
	isLocalized      bool
	presentation     rune // or 0
}

// An amount is a width or a precision.
type amount struct {
	isGiven, isArgument bool
	value               uint64
}

func (f *formatter) valueOf(of amount) uint64 {
	if of.isArgument {
		return f.count(of.value)
	}
	return of.value
}

// acceptAny skips one of some characters and returns it, or else returns 0.
func (f *formatter) acceptAny(characters string) rune {
	c := f.peek()
	if c == chartype.EOF || !strings.ContainsRune(characters, c) {
		return 0
	}
	f.at++
	return c
}

// parseSpec reads a spec that may have only some options and presentations.
// An option is named by the character that starts it, and + stands for any sign.
func (f *formatter) parseSpec(options, presentations string) (s spec) {
	has := func(option rune) bool { return strings.ContainsRune(options, option) }
	s.fill, s.align = f.parseAlignment()
	if has('+') {
		s.sign = f.acceptAny("+- ")
	}
	s.isAlternate = has('#') && f.accept('#')
	s.padsWithZeros = has('0') && f.accept('0')
	if f.peek() == '0' {
		f.fail("width must be non-zero in format string")
	}
	s.width = f.parseAmount()
	if has('.') && f.accept('.') {
		s.precision = f.parseAmount()
		if !s.precision.isGiven {
			f.fail("missing precision after '.' in format string")
		}
	}
	s.isLocalized = has('L') && f.accept('L')
	s.presentation = f.acceptAny(presentations)
	if f.peek() != '}' && f.peek() != chartype.EOF {
		f.fail("failed to parse format-spec")
	}
	return s
}

func (f *formatter) parseAlignment() (fill []byte, align rune) {
	const alignments = "<>^"
	first := f.at
	size := f.char.Size()
	if c := f.peek(); c != chartype.EOF && c != '{' && c != '}' {
		length := 1
		if f.char == chartype.Narrow {
			_, length = utf8.DecodeRune(f.text[first:])
		}
		f.at += length
		align = f.acceptAny(alignments)
		if align != 0 {
			return f.text[first*size : (first+length)*size], align
		}
		f.at = first
	}
	return f.char.Encode(' '), f.acceptAny(alignments)
}

func (f *formatter) parseAmount() amount {
	if isDigit(f.peek()) {
		value, ok := f.number()
		if !ok {
			f.fail("invalid width or precision in format-spec")
		}
		return amount{isGiven: true, value: value}
	}
	if !f.accept('{') {
		return amount{}
	}
	if f.peek() == chartype.EOF {
		f.fail(unmatchedLeft)
	}
	id := f.argumentID('}')
	f.at++
	return amount{isGiven: true, isArgument: true, value: id}
}

// pad writes text that takes so many columns, filled to the spec's width. Align is the default for its type.
func (f *formatter) pad(s spec, text []byte, columns uint64, align rune) {
	width := f.valueOf(s.width)
	padding := width - min(columns, width)
	if s.align != 0 {
		align = s.align
	}
	var before uint64
	switch align {
	case '>':
		before = padding
	case '^':
		before = padding / 2
	}
	f.repeat(s.fill, before)
	f.write(chartype.Made(text))
	f.repeat(s.fill, padding-before)
}
