package iostream

import (
	"io"
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// An input is an istream.
type input struct{ stream }

func inputOf(o member.Object) input { return input{streamOf(o)} }

// countField has gcount: how many characters the last unformatted read took.
const countField = 8

const unlimited = math.MaxInt64

func (in input) count() int64 { return in.object().Long(countField) }

func (in input) setCount(count int64) { in.object().SetLong(countField, count) }

// endState returns AtEnd for EOF, and Good for any character.
func endState(c rune) ios.State { return unless(c != chartype.EOF, ios.AtEnd) }

func drop(chartype.Text) {}

func (in input) skipSpace(b streambuf.Buffer) ios.State {
	spaces := in.Spaces()
	_, next := b.Scan(unlimited, func(c rune) bool { return !spaces.Has(c) }, drop)
	return endState(next)
}

// enter is the constructor of a sentry, and reports whether input may go ahead.
func (in input) enter(kind formatting) bool {
	state := in.State()
	skipsSpace := kind == formatted && in.Flags()&numeral.SkipSpace != 0
	if state == ios.Good && (skipsSpace || !in.Tie().IsNull()) {
		in.Try(ios.Bad, func() {
			in.flushTie(0)
			if skipsSpace {
				state = in.skipSpace(in.Buffer())
			}
		})
		state |= in.State()
	}
	if state != ios.Good {
		in.Raise(state | ios.Failed)
	}
	return state == ios.Good
}

// attempt makes a transfer under a sentry, and returns the state to add, which is not yet raised.
func (in input) attempt(kind formatting, transfer func(streambuf.Buffer) ios.State) (state ios.State) {
	if in.enter(kind) {
		in.Try(ios.Bad, func() { state = transfer(in.Buffer()) })
	}
	return state
}

// counting resets gcount, and attempts an unformatted transfer that adds to it.
func (in input) counting(transfer func(streambuf.Buffer) ios.State) ios.State {
	in.setCount(0)
	return in.attempt(unformatted, transfer)
}

// requireSome raises a state, along with failure if nothing has been counted.
func (in input) requireSome(state ios.State) { in.Raise(state | unless(in.count() > 0, ios.Failed)) }

// takeOne counts the character that it reads.
func (in input) takeOne(b streambuf.Buffer) rune {
	c := b.Get()
	if c != chartype.EOF {
		in.setCount(in.count() + 1)
	}
	return c
}

// scan hands keep the characters before a delimiter, and counts them. It returns the character that is left to be read.
func (in input) scan(b streambuf.Buffer, limit int64, delimiter rune, keep func(chartype.Text)) (next rune) {
	isStop := func(c rune) bool { return c == delimiter }
	if delimiter == chartype.EOF && in.Char == chartype.Narrow {
		isStop = nil // no char is EOF, so none need be looked at
	}
	_, next = b.Scan(limit, isStop, func(text chartype.Text) {
		keep(text)
		in.setCount(in.count() + in.Count(text))
	})
	return next
}

func (in input) get() rune {
	c := chartype.EOF
	in.requireSome(in.counting(func(b streambuf.Buffer) ios.State {
		c = in.takeOne(b)
		return endState(c)
	}))
	return c
}

func (in input) getInto(to guest.Pointer) {
	if c := in.get(); c != chartype.EOF {
		in.Char.Store(in.P, to, c)
	}
}

// An array is memory of the program's that is being filled with characters.
type array struct{ member.Object }

func (a *array) add(text chartype.Text) {
	text.CopyTo(a.P, a.This)
	a.This = a.This.After(text.Size())
}

func (a *array) terminate() { a.SetCharacter(0, 0) }

// An ending deals with the character after a text, and returns the state to raise.
type ending func(b streambuf.Buffer, next rune) ios.State

// getText fills an array that has room for so many characters, the NUL included.
func (in input) getText(to guest.Pointer, size int64, delimiter rune, finish ending) {
	text := array{in.Sibling(to)}
	state := in.counting(func(b streambuf.Buffer) ios.State {
		next := in.scan(b, max(size, 1)-1, delimiter, text.add)
		return finish(b, next)
	})
	if size > 0 {
		text.terminate()
	}
	in.requireSome(state)
}

func (in input) getUntil(to guest.Pointer, size int64, delimiter rune) {
	leaveDelimiter := func(_ streambuf.Buffer, next rune) ios.State { return endState(next) }
	in.getText(to, size, in.Char.Truncate(delimiter), leaveDelimiter)
}

func (in input) getLine(to guest.Pointer, size int64, delimiter rune) {
	delimiter = in.Char.Truncate(delimiter)
	in.getText(to, size, delimiter, func(b streambuf.Buffer, next rune) ios.State {
		if next == chartype.EOF {
			return ios.AtEnd
		}
		if next != delimiter { // the array is full
			return ios.Failed
		}
		return unless(in.takeOne(b) != chartype.EOF, ios.Failed)
	})
}

func (in input) getToBuffer(at guest.Pointer, delimiter rune) {
	to := streambuf.Of(in.Sibling(at))
	delimiter = in.Char.Truncate(delimiter)
	in.requireSome(in.counting(func(b streambuf.Buffer) ios.State {
		for {
			next := b.Peek()
			if next == chartype.EOF || next == delimiter {
				return endState(next)
			}
			if to.Put(next) == chartype.EOF {
				return ios.Good
			}
			in.P.Poll()
			in.takeOne(b)
		}
	}))
}

func (in input) ignoreOne() {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State { return endState(in.takeOne(b)) }))
}

func (in input) ignore(limit int64, delimiter rune) {
	if limit == 1 && delimiter == chartype.EOF { // this does not wait for the character after
		in.ignoreOne()
		return
	}
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		if limit <= 0 {
			return ios.Good
		}
		next := in.scan(b, limit, delimiter, drop)
		if in.count() == limit {
			return ios.Good
		}
		if next != chartype.EOF {
			in.takeOne(b)
		}
		return endState(next)
	}))
}

func (in input) peek() rune {
	c := chartype.EOF
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		c = b.Peek()
		return endState(c)
	}))
	return c
}

func (in input) read(to guest.Pointer, count int64) {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		in.setCount(b.GetInto(to, count))
		return unless(in.count() == count, ios.AtEnd|ios.Failed)
	}))
}

func (in input) readSome(to guest.Pointer, limit int64) int64 {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		available := b.Available()
		if available > 0 {
			in.setCount(b.GetInto(to, min(available, limit)))
		}
		return unless(available != -1, ios.AtEnd)
	}))
	return in.count()
}

func (in input) forgetEnd() { in.Reset(in.State() &^ ios.AtEnd) }

// unget puts a character back, or the last one read if that is EOF.
func (in input) unget(c rune) {
	in.forgetEnd()
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State { return unless(b.Unget(c) != chartype.EOF, ios.Bad) }))
}

func (in input) sync() int32 {
	result := int32(-1)
	in.Raise(in.attempt(unformatted, func(b streambuf.Buffer) ios.State {
		if b.Sync() != -1 {
			result = 0
		}
		return unless(result == 0, ios.Bad)
	}))
	return result
}

func (in input) tell(c *guest.Call) {
	at := streambuf.Nowhere
	in.attempt(unformatted, func(b streambuf.Buffer) ios.State {
		at = b.SeekBy(0, io.SeekCurrent, streambuf.In)
		return ios.Good
	})
	at.Return(c)
}

func (in input) seek(move movement) {
	in.forgetEnd()
	in.Raise(in.attempt(unformatted, func(b streambuf.Buffer) ios.State {
		return unless(move(b, streambuf.In).Offset != -1, ios.Failed)
	}))
}
