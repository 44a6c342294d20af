package iostream

import (
	"io"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// An output is an ostream.
type output struct{ stream }

func outputOf(o member.Object) output { return output{streamOf(o)} }

// longestTie bounds a chain of tied streams. Natively, a circle of them overflows the stack.
const longestTie = 32

// flushTie flushes the stream that this one is tied to. Waiting is the length of the chain of ties so far.
func (s stream) flushTie(waiting int) {
	if tie := s.Tie(); !tie.IsNull() {
		if waiting == longestTie {
			s.P.Fault(fault.StackOverflow, s.object().This, "streams are tied to each other in a circle")
		}
		outputOf(s.Sibling(tie)).flushFor(waiting + 1)
	}
}

// enter is the constructor of a sentry, and reports whether output may go ahead.
func (o output) enter(waiting int) bool {
	state := o.State()
	if state == ios.Good && !o.Tie().IsNull() {
		o.flushTie(waiting)
		state = o.State()
	}
	if state&ios.Bad != 0 {
		o.Raise(o.habits().afterBadOutput)
	}
	return state == ios.Good
}

// leave is the destructor of a sentry.
func (o output) leave() {
	if o.Flags()&numeral.UnitBuffer != 0 && o.HasBuffer() && !itanium.IsUnwinding(o.P) {
		o.habits().endUnit(o)
	}
}

func (o output) syncOrGoBad() { o.Raise(unless(o.Buffer().Sync() != -1, ios.Bad)) }

// send makes a transfer under a sentry. The stream goes bad if that fails.
func (o output) send(transfer func(streambuf.Buffer) bool) { o.sendFor(0, ios.Bad, transfer) }

// sendFor is send at the end of a chain of so many ties, with the state that a failure leaves.
func (o output) sendFor(waiting int, failure ios.State, transfer func(streambuf.Buffer) bool) {
	if o.habits().catchesOwnFailure {
		o.guard(waiting, func() { o.Raise(unless(transfer(o.Buffer()), failure)) })
		return
	}
	if o.enter(waiting) {
		sent := true
		o.Try(ios.Bad, func() { sent = transfer(o.Buffer()) })
		o.Raise(unless(sent, failure))
	}
	o.leave()
}

// guard does some work under a sentry. The stream goes bad if either throws.
func (o output) guard(waiting int, work func()) {
	o.Try(ios.Bad, func() {
		if o.enter(waiting) {
			work()
		}
		o.leave()
	})
}

func (o output) putCarried(c guest.Carried) {
	o.send(func(b streambuf.Buffer) bool { return b.PutCarried(c) != chartype.EOF })
}

func (o output) write(from guest.Pointer, count int64) {
	o.send(func(b streambuf.Buffer) bool { return b.PutFrom(from, count) == count })
}

func (o output) flush() { o.flushFor(0) }

func (o output) flushFor(waiting int) {
	if o.HasBuffer() {
		o.sendFor(waiting, ios.Bad, func(b streambuf.Buffer) bool { return b.Sync() != -1 })
	}
}

func (o output) tell(*guest.Call) streambuf.Position {
	if o.HasFailed() {
		return streambuf.Nowhere
	}
	return o.Buffer().SeekBy(0, io.SeekCurrent, streambuf.Out)
}

func (o output) insertNumber(value numeral.Value) {
	o.sendFor(0, o.habits().afterShortNumber, func(b streambuf.Buffer) bool { return o.putNumber(b, value) })
}

func (o output) putNumber(b streambuf.Buffer, value numeral.Value) bool {
	return locale.PutNumber(o.P, o.Char, o.This, b.This, b.Writer(), o.Fill(), value)
}

// numberInserters returns a method for each type of number, with the name that spell makes of the type's.
func numberInserters(spell func(typeName string) string) (all []member.Method[output]) {
	for _, t := range numberTypes {
		name := spell(strings.Replace(t.String(), "*", " const*", 1))
		all = append(all, member.Proc(name, func(o output, c *guest.Call) { o.insertNumber(t.Take(c)) }))
	}
	return all
}

// copyFrom is the heart of operator<< for a streambuf, and returns the state to raise.
func (o output) copyFrom(from guest.Pointer) ios.State {
	count, _ := streambuf.Of(o.Sibling(from)).CopyTo(o.Buffer())
	return unless(count > 0, ios.Failed)
}

func (o output) seek(move movement) {
	o.enter(0)
	if !o.HasFailed() {
		o.Raise(unless(move(o.Buffer(), streambuf.Out).Offset != -1, ios.Failed))
	}
	o.leave()
}

// A movement is a seek of a buffer, in the direction that the stream has.
type movement func(streambuf.Buffer, streambuf.Mode) streambuf.Position

// seekMethods returns the overloads that move by an offset and to a position.
func seekMethods[S interface{ Process() *guest.Process }](
	of abi.CxxLibrary, name string, seek func(S, movement),
) []member.Method[S] {
	byOffset := func(s S, offset int64, whence int32) {
		seek(s, func(b streambuf.Buffer, mode streambuf.Mode) streambuf.Position {
			return b.SeekBy(offset, whence, mode)
		})
	}
	toPosition := func(s S, c *guest.Call) {
		to := streambuf.TakePosition(s.Process(), c)
		seek(s, func(b streambuf.Buffer, mode streambuf.Mode) streambuf.Position { return b.SeekTo(to, mode) })
	}
	return []member.Method[S]{
		member.Proc2(name+"("+member.NamesIn(of).Seek+")", byOffset),
		member.Proc(name+"(std::fpos<__mbstate_t>)", toPosition),
	}
}

// The fields of a sentry.
const (
	sentryReadyField  = 0 // whether a transfer may go ahead
	sentryStreamField = 8 // only in an ostream's
)

func constructOutputSentry(sentry member.Object, of guest.Pointer) {
	sentry.SetPointer(sentryStreamField, of)
	sentry.SetBool(sentryReadyField, outputOf(sentry.Sibling(of)).enter(0))
}

func destroyOutputSentry(sentry member.Object) {
	outputOf(sentry.Sibling(sentry.Pointer(sentryStreamField))).leave()
}

const outputPrefix = "std::ostream::"

// ostreamH returns the rows that the libraries share, and one's own.
func ostreamH(of abi.CxxLibrary, ch chartype.Type, own ...member.Method[output]) guest.Library {
	return guest.Library{Header: "ostream", Functions: slices.Concat(
		member.Bind(ch, "", outputOf, own...),
		member.Bind(ch, outputPrefix, streamOf, manipulators("operator<<", "std::ostream")...),
		member.Bind(ch, outputPrefix, outputOf, slices.Concat(
			seekMethods(of, "seekp", output.seek),
			numberInserters(func(name string) string { return "operator<<(" + name + ")" }),
			[]member.Method[output]{
				member.Proc1("put(CHAR)", output.putCarried),
				member.Proc0("flush()", output.flush),
			})...),
		member.Bind(ch, outputPrefix+"sentry::", member.Raw,
			member.Proc1("sentry(std::ostream&)", constructOutputSentry),
			member.Proc0("~sentry()", destroyOutputSentry)),
	)}
}
