package numeral

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/charset"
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
	if t != Bool {
		value, ok := r.number(t, flags)
		return value, stateOf(ok, r.next == chartype.EOF)
	}
	if flags&BoolAlpha != 0 {
		truth, state := r.name()
		return Value{Type: t, Whole: truth}, state
	}
	long, ok := r.number(Long, flags)
	if long.Whole > 1 {
		return Value{Type: t, Whole: 1}, stateOf(false, r.next == chartype.EOF && !r.badBoolHidesEnd)
	}
	return Value{Type: t, Whole: long.Whole}, stateOf(ok, r.next == chartype.EOF)
}

func (r *reader) number(t Type, flags Flags) (value Value, ok bool) {
	if r.gathersFirst {
		return r.gathered(t, flags)
	}
	return r.parsed(t, flags)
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

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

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
