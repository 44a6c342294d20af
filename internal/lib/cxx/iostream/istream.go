package iostream

import (
	"io"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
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

func (in input) addToCount(count int64) { in.setCount(in.count() + count) }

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
		prepare := func() {
			in.flushTie(0)
			if skipsSpace {
				state = in.skipSpace(in.Buffer())
			}
		}
		if in.habits().sentryCatches {
			in.Try(ios.Bad, prepare)
		} else {
			prepare()
		}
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
		in.addToCount(1)
	}
	return c
}

func (in input) stopAt(delimiter rune) func(rune) bool {
	if delimiter == chartype.EOF && in.Char == chartype.Narrow {
		return nil // no char is EOF, so none need be looked at
	}
	return func(c rune) bool { return c == delimiter }
}

// scan hands keep the characters before a delimiter, and counts them. It returns the character that is left to be read.
func (in input) scan(b streambuf.Buffer, limit int64, delimiter rune, keep func(chartype.Text)) (next rune) {
	_, next = b.Scan(limit, in.stopAt(delimiter), func(text chartype.Text) {
		keep(text)
		in.addToCount(in.Count(text))
	})
	return next
}

// takeNext is get, with the way in which its state is raised.
func (in input) takeNext(raise func(ios.State)) rune {
	c := chartype.EOF
	raise(in.counting(func(b streambuf.Buffer) ios.State {
		c = in.takeOne(b)
		return unless(c != chartype.EOF, ios.AtEnd|ios.Failed)
	}))
	return c
}

func (in input) storeUnlessEOF(to guest.Pointer, c rune) {
	if c != chartype.EOF {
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

// readLine is the heart of getline, for an array that has room for so many characters, the NUL included.
func (in input) readLine(b streambuf.Buffer, line *array, size int64, delimiter rune) ios.State {
	switch in.scan(b, max(size, 1)-1, delimiter, line.add) {
	case chartype.EOF:
		return ios.AtEnd
	case delimiter:
		return unless(in.takeOne(b) != chartype.EOF, ios.Failed)
	}
	return ios.Failed // the array is full
}

// pour moves the characters before a delimiter to another buffer, one at a time, and counts them.
func (in input) pour(from, to streambuf.Buffer, delimiter rune) ios.State {
	for {
		next := from.Peek()
		if next == chartype.EOF || next == delimiter {
			return endState(next)
		}
		if to.Put(next) == chartype.EOF {
			return ios.Good
		}
		in.P.Poll()
		in.takeOne(from)
	}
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

func (in input) forgetEnd() { in.Reset(in.State() &^ ios.AtEnd) }

// unget puts a character back, or the last one read if that is EOF.
func (in input) unget(c rune) {
	in.forgetEnd()
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State { return unless(b.Unget(c) != chartype.EOF, ios.Bad) }))
}

// readReady is the heart of readsome. It also returns how many characters it has asked the buffer for.
func (in input) readReady(b streambuf.Buffer, to guest.Pointer, limit int64) (wanted int64, state ios.State) {
	available := b.Available()
	if available > 0 {
		wanted = min(available, limit)
		in.setCount(b.GetInto(to, wanted))
	}
	return wanted, unless(available != -1, ios.AtEnd)
}

// sync returns the given result if the buffer is not asked, or throws.
func (in input) sync(otherwise int32) int32 {
	result := otherwise
	in.Raise(in.attempt(unformatted, func(b streambuf.Buffer) ios.State {
		if b.Sync() == -1 {
			result = -1
			return ios.Bad
		}
		result = 0
		return ios.Good
	}))
	return result
}

func (in input) tell(*guest.Call) streambuf.Position {
	at := streambuf.Nowhere
	in.attempt(unformatted, func(b streambuf.Buffer) ios.State {
		at = b.SeekBy(0, io.SeekCurrent, streambuf.In)
		return ios.Good
	})
	return at
}

func (in input) seek(move movement) {
	in.forgetEnd()
	in.Raise(in.attempt(unformatted, func(b streambuf.Buffer) ios.State {
		return unless(move(b, streambuf.In).Offset != -1, ios.Failed)
	}))
}

func (in input) extractNumber(t numeral.Type, to guest.Pointer) {
	in.Raise(in.attempt(formatted, func(b streambuf.Buffer) ios.State {
		source := b.Source()
		state := locale.GetNumber(in.P, in.Char, in.This, b.This, source, t, to)
		source.Close()
		return state
	}))
}

func (in input) newline() rune { return in.Widen('\n') }

func constructInputSentry(sentry member.Object, of guest.Pointer, keepsSpace int32) {
	kind := formatting(keepsSpace&1 == 0)
	sentry.SetBool(sentryReadyField, inputOf(sentry.Sibling(of)).enter(kind))
}

// numberExtractors returns a method for each type of number, with the name that spell makes of the type's.
func numberExtractors(spell func(typeName string) string) (all []member.Method[input]) {
	for _, t := range numberTypes {
		all = append(all, member.Proc1(spell(t.String()), func(in input, to guest.Pointer) { in.extractNumber(t, to) }))
	}
	return all
}

const inputPrefix = "std::istream::"

// istreamH returns the rows that the libraries share, and one's own.
func istreamH(of abi.CxxLibrary, ch chartype.Type, r *reader, own ...member.Method[input]) guest.Library {
	return guest.Library{Header: "istream", Functions: slices.Concat(
		member.Bind(ch, "", inputOf, own...),
		member.Bind(ch, inputPrefix, streamOf, manipulators("operator>>", "std::istream")...),
		member.Bind(ch, inputPrefix, inputOf, slices.Concat(
			r.methods(),
			seekMethods(of, "seekg", input.seek),
			numberExtractors(func(name string) string { return "operator>>(" + name + "&)" }),
			[]member.Method[input]{
				member.Func0("peek()", input.peek),
				member.Proc2("read(CHAR*, long)", input.read),
				member.Proc1("putback(CHAR)", func(in input, c rune) { in.unget(ch.Truncate(c)) }),
				member.Proc0("unget()", func(in input) { in.unget(chartype.EOF) }),
				streambuf.ReturnsPosition("tellg()", input.tell),
			})...),
		member.Bind(ch, inputPrefix+"sentry::", member.Raw,
			member.Proc2("sentry(std::istream&, bool)", constructInputSentry)),
	)}
}
