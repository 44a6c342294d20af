package numeral

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/number"
)

// A Source yields the characters of a stream.
type Source interface {
	// Peek returns the next character and leaves it there, or returns chartype.EOF.
	Peek() rune
	// Skip passes the character that Peek returned.
	Skip()
}

// A State is an ios_base::iostate.
type State uint32

// SetBits takes the value from an argument.
func (s *State) SetBits(bits uint32) { *s = State(bits) }

// The states that reading a number may leave, with the values that both libraries give them.
const (
	AtEnd  State = 2
	Failed State = 4
)

type reader struct {
	*Punctuation
	*dialect
	process *guest.Process
	from    Source
	next    rune
	taken   int

	run       int   // digits since the last separator
	groups    []int // the runs before it
	malformed bool  // a separator had no digit before it
}

// Get reads a number, with no white space before it. The value is to be stored
// even on failure: it is zero if there was no number, and the nearest if the number was out of range.
func Get(p *guest.Process, from Source, t Type, flags Flags, pn *Punctuation) (Value, State) {
	r := reader{Punctuation: pn, dialect: dialectOf(p), process: p, from: from, next: from.Peek()}
	value := Value{Type: t}
	var ok bool
	switch {
	case t == Bool && flags&BoolAlpha != 0:
		truth, state := r.name()
		return Value{Type: t, Whole: truth}, state
	case t == Bool:
		value.Whole, ok = r.integer(Long, flags)
		if value.Whole > 1 {
			return Value{Type: t, Whole: 1}, stateOf(false, r.next == chartype.EOF && !r.badBoolHidesEnd)
		}
	case t == Pointer:
		value.Whole, ok = r.integer(t, Hex)
	case t.IsFloat() && r.readsLikeStrtod:
		value.Float, ok = r.floatLikeStrtod(t.Format(p))
	case t.IsFloat():
		value.Float, ok = r.float(t.Format(p))
	default:
		value.Whole, ok = r.integer(t, flags)
	}
	return value, stateOf(ok && r.wellGrouped(), r.next == chartype.EOF)
}

func stateOf(ok, atEnd bool) (state State) {
	if !ok {
		state = Failed
	}
	if atEnd {
		state |= AtEnd
	}
	return state
}

func (r *reader) advance() {
	r.taken++
	if r.taken%4096 == 0 {
		r.process.Poll()
	}
	r.from.Skip()
	r.next = r.from.Peek()
	if r.Region != "" {
		r.requirePlainMark()
	}
}

// requirePlainMark refuses a character within a number that a regional locale may take for a mark of its own.
func (r *reader) requirePlainMark() {
	switch r.next {
	case ',':
		charset.DigitGroups.RequireIn(r.process, r.Region)
	case '.':
		charset.DecimalPoint.RequireIn(r.process, r.Region)
	}
}

func (r *reader) atSeparator() bool {
	return r.next == r.ThousandsSep && (r.isGrouped() || r.takesAnySeparator && r.Grouping != "")
}

// accept skips either of two characters, unless the locale uses it for punctuation.
func (r *reader) accept(one, other rune) bool {
	isEither := r.next == one || r.next == other
	if !isEither || r.next == r.DecimalPoint || r.atSeparator() {
		return false
	}
	r.advance()
	return true
}

func (r *reader) sign() (negative bool) {
	negative = r.next == '-'
	return r.accept('-', '+') && negative
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// skipSeparators reports whether the number may go on.
func (r *reader) skipSeparators() bool {
	const mostGroups = 1 << 16
	for r.atSeparator() {
		r.malformed = r.run == 0 && !r.takesAnySeparator || len(r.groups) == mostGroups
		if r.malformed {
			return false
		}
		r.groups = append(r.groups, r.run)
		r.run = 0
		r.advance()
	}
	return true
}

// groupedDigit takes the next digit of a whole part, and any separator before it. It returns -1 if there is none.
func (r *reader) groupedDigit(base int) int {
	if r.next == r.ThousandsSep && !r.skipSeparators() {
		return -1
	}
	digit := number.Digit(byte(r.next))
	if uint32(r.next) > 'z' || digit >= base || r.next == r.DecimalPoint {
		return -1
	}
	r.run++
	r.advance()
	return digit
}

func (r *reader) wellGrouped() bool {
	switch {
	case len(r.groups) == 0:
		return true
	case r.takesAnySeparator:
		return r.Tolerates(append(r.groups, r.run))
	}
	return r.Allows(append(r.groups, r.run))
}

// radix skips a "0" or a "0x" that marks the base. IsNumber tells whether it was a "0", which is a number by itself.
func (r *reader) radix(flags Flags) (base int, isNumber bool) {
	base = flags.base()
	mustBeDecimal := base == 10 && flags&BaseField != 0
	if mustBeDecimal || !r.accept('0', '0') {
		return base, false
	}
	if base != 8 && r.accept('x', 'X') {
		return 16, false
	}
	if base == r.groupsZeroIn {
		r.run++
	}
	if base == 16 {
		return 16, true
	}
	return 8, true
}

func (r *reader) integer(t Type, flags Flags) (value uint64, ok bool) {
	if r.takesAnySeparator {
		r.skipSeparators()
	}
	negative := r.sign()
	overflow := false
	base, isNumber := r.radix(flags)
	for digit := r.groupedDigit(base); digit >= 0; digit = r.groupedDigit(base) {
		high, low := bits.Mul64(value, uint64(base))
		value = low + uint64(digit)
		isNumber = true
		overflow = overflow || high != 0 || value < low
	}
	if !isNumber || r.malformed {
		return 0, false
	}
	return number.Integer{Bits: t.bits(), Signed: types[t].signed}.Fit(value, negative, overflow)
}

// name reads the name of a truth value. It takes no more than it must to tell the two apart.
func (r *reader) name() (truth uint64, state State) {
	names := [2][]rune{r.FalseName, r.TrueName} // each is nil once it cannot match
	sawEnd := false
	for length := 0; len(names[0]) > length || len(names[1]) > length; length++ {
		next := r.from.Peek()
		continues := func(name []rune) bool { return len(name) > length && name[length] == next }
		sawEnd = next == chartype.EOF
		if !continues(names[0]) && !continues(names[1]) {
			break
		}
		for i, name := range names {
			if !continues(name) {
				names[i] = nil
			}
		}
		r.from.Skip()
		r.taken++
	}
	if r.peeksAfterName && !sawEnd {
		sawEnd = r.from.Peek() == chartype.EOF
	}
	isFalse, isTrue := len(names[0]) == r.taken, len(names[1]) == r.taken
	ok := isFalse || isTrue
	if !r.takesEitherName {
		ok = r.taken > 0 && isFalse != isTrue
	}
	if ok && isTrue {
		truth = 1
	}
	return truth, stateOf(ok, sawEnd)
}
