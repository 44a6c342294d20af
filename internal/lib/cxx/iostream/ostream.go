package iostream

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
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
		o.Raise(ios.Failed)
	}
	return state == ios.Good
}

// leave is the destructor of a sentry.
func (o output) leave() {
	flushes := o.Flags()&numeral.UnitBuffer != 0 && o.HasBuffer() && !itanium.IsUnwinding(o.P)
	if flushes {
		o.Raise(unless(o.Buffer().Sync() != -1, ios.Bad))
	}
}

// send makes a transfer under a sentry. The stream goes bad if that fails.
func (o output) send(transfer func(streambuf.Buffer) bool) { o.sendFor(0, transfer) }

// sendFor is send at the end of a chain of so many ties.
func (o output) sendFor(waiting int, transfer func(streambuf.Buffer) bool) {
	if o.enter(waiting) {
		sent := true
		o.Try(ios.Bad, func() { sent = transfer(o.Buffer()) })
		o.Raise(unless(sent, ios.Bad))
	}
	o.leave()
}

func (o output) put(c rune) {
	o.send(func(b streambuf.Buffer) bool { return b.Put(o.Char.Truncate(c)) != chartype.EOF })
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
		o.sendFor(waiting, func(b streambuf.Buffer) bool { return b.Sync() != -1 })
	}
}

func (o output) endLine() {
	o.put(o.Widen('\n'))
	o.flush()
}

func (o output) tell(c *guest.Call) {
	at := streambuf.Nowhere
	o.enter(0)
	if !o.HasFailed() {
		at = o.Buffer().SeekBy(0, io.SeekCurrent, streambuf.Out)
	}
	o.leave()
	at.Return(c)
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
func seekMethods[S any](name string, seek func(S, movement)) []member.Method[S] {
	byOffset := func(s S, offset int64, whence int32) {
		seek(s, func(b streambuf.Buffer, mode streambuf.Mode) streambuf.Position {
			return b.SeekBy(offset, whence, mode)
		})
	}
	toPosition := func(s S, c *guest.Call) {
		to := streambuf.TakePosition(c)
		seek(s, func(b streambuf.Buffer, mode streambuf.Mode) streambuf.Position { return b.SeekTo(to, mode) })
	}
	return []member.Method[S]{
		member.Proc2(name+"(long, std::_Ios_Seekdir)", byOffset),
		member.Proc(name+"(std::fpos<__mbstate_t>)", toPosition),
	}
}

// The fields of a sentry.
const (
	sentryReadyField  = 0 // whether a transfer may go ahead
	sentryStreamField = 8 // only in an ostream's
)

func isSentryReady(sentry member.Object) bool { return sentry.Bool(sentryReadyField) }

func constructOutputSentry(sentry member.Object, of guest.Pointer) {
	sentry.SetPointer(sentryStreamField, of)
	sentry.SetBool(sentryReadyField, outputOf(sentry.Sibling(of)).enter(0))
}

func destroyOutputSentry(sentry member.Object) {
	outputOf(sentry.Sibling(sentry.Pointer(sentryStreamField))).leave()
}

func ostreamH(ch chartype.Type) guest.Library {
	const prefix = "std::ostream::"
	library := guest.Library{Header: "ostream", Functions: slices.Concat(
		member.Bind(ch, prefix, streamOf, manipulators("operator<<", "std::ostream")...),
		member.Bind(ch, prefix, outputOf, seekMethods("seekp", output.seek)...),
		member.Bind(ch, prefix, outputOf,
			member.Proc1("put(CHAR)", output.putCarried),
			member.Proc2("write(CHAR const*, long)", output.write),
			member.Proc2("_M_write(CHAR const*, long)", func(o output, from guest.Pointer, count int64) {
				o.Raise(unless(o.Buffer().PutFrom(from, count) == count, ios.Bad))
			}),
			member.Proc0("flush()", output.flush),
			member.Method[output]{Name: "tellp()", Run: output.tell}),
		member.Bind(ch, prefix+"sentry::", member.Raw,
			member.Proc1("sentry(std::ostream&)", constructOutputSentry),
			member.Proc0("~sentry()", destroyOutputSentry),
			member.Func0("operator bool() const", isSentryReady)),
		member.Bind(ch, "std::", outputOf,
			member.Proc0("endl<CHAR>(std::ostream&)", output.endLine),
			member.Proc0("ends<CHAR>(std::ostream&)", func(o output) { o.put(0) }),
			member.Proc0("flush<CHAR>(std::ostream&)", output.flush)),
		member.Bind(ch, "", outputOf, inserters(ch)...),
	)}
	// This one is for the ostream in an iostream, whose istream has done all that there is to do.
	inIostream := constructor{parameters: "std::iostream&", finish: func(stream, *guest.Call) {}}
	ostream.define(&library, ch, append(plainConstructors(), inIostream)...)
	return library
}
