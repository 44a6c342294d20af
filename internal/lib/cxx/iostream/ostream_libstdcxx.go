package iostream

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// insert writes the count characters that text sends, padded to the stream's width.
func (o output) insert(count int64, text func(streambuf.Buffer) bool) {
	o.send(func(b streambuf.Buffer) bool {
		width := o.Width()
		if width == 0 {
			return text(b)
		}
		o.SetWidth(0)
		if o.Flags()&numeral.AdjustField == numeral.Left {
			return text(b) && o.pad(b, max(width, 0)-count)
		}
		return o.pad(b, max(width, 0)-count) && text(b)
	})
}

func (o output) pad(b streambuf.Buffer, count int64) bool {
	fill := o.Fill()
	for ; count > 0; count-- {
		o.P.Poll()
		if b.Put(fill) == chartype.EOF {
			return false
		}
	}
	return true
}

func (o output) insertText(from guest.Pointer, count int64) {
	o.insert(count, func(b streambuf.Buffer) bool { return b.PutFrom(from, count) == count })
}

func (o output) insertCharacter(c rune) {
	if o.Width() == 0 {
		o.put(c)
	} else {
		o.insert(1, func(b streambuf.Buffer) bool { return b.PutText(b.Single(c)) })
	}
}

// insertCarried is insertCharacter for a char that need not be written, unless it is shown or set in a field.
func (o output) insertCarried(c guest.Carried) {
	if o.Width() == 0 {
		o.putCarried(c)
		return
	}
	o.P.Decide(c, 1)
	o.insertCharacter(c.Int32())
}

func (o output) insertCString(text guest.Pointer) {
	if text.IsNull() {
		o.Raise(ios.Bad)
	} else {
		o.insertText(text, o.Char.Length(o.P, text))
	}
}

// insertWidened writes text that is bytes, whatever the stream's characters are.
func (o output) insertWidened(text []byte) {
	o.insert(int64(len(text)), func(b streambuf.Buffer) bool {
		for _, c := range text {
			if b.Put(o.Widen(c)) == chartype.EOF {
				return false
			}
		}
		return true
	})
}

func (o output) insertNarrowCString(text guest.Pointer) {
	if text.IsNull() {
		o.Raise(ios.Bad)
	} else {
		o.insertWidened(o.P.CString(text))
	}
}

func (o output) insertString(at guest.Pointer) {
	text := o.Sibling(at).AsString()
	o.insertText(text.Data(), int64(text.Len()))
}

// insertAll is operator<< for a streambuf.
func (o output) insertAll(from guest.Pointer) {
	isReady := o.enter(0)
	if from.IsNull() {
		o.Raise(ios.Bad)
	} else if isReady {
		state := ios.Good
		o.Try(ios.Failed, func() { state = o.copyFrom(from) })
		o.Raise(state)
	}
	o.leave()
}

// inserters returns the overloads of operator<< that libc++ has inline, or has otherwise.
func inserters(ch chartype.Type) []member.Method[output] {
	const own, free = "std::ostream::operator<<(", "std::operator<< <CHAR>(std::ostream&, "
	all := []member.Method[output]{
		member.Proc2("std::__ostream_insert<CHAR>(std::ostream&, CHAR const*, long)", output.insertText),
		member.Proc1(free+"std::string const&)", output.insertString),
		member.Proc1(own+"std::streambuf*)", output.insertAll),
		member.Proc0(own+"decltype(nullptr))", func(o output) { o.insertWidened([]byte("nullptr")) }),
	}
	all = append(all, numberInserters(func(name string) string {
		return outputPrefix + "_M_insert<" + name + ">(" + name + ")"
	})...)
	if ch == chartype.Wide {
		return append(all,
			member.Proc1(free+"CHAR)", output.insertCharacter),
			member.Proc1(free+"CHAR const*)", output.insertCString),
			member.Proc1(free+"char)", func(o output, c rune) { o.insertCharacter(o.Widen(byte(c))) }),
			member.Proc1(free+"char const*)", output.insertNarrowCString))
	}
	for _, name := range []string{"char", "signed char", "unsigned char"} {
		name = "std::operator<< <std::char_traits<char>>(std::ostream&, " + name
		all = append(all,
			member.Proc1(name+")", output.insertCarried),
			member.Proc1(name+" const*)", output.insertCString))
	}
	return all
}

func (o output) endLine() {
	o.put(o.Widen('\n'))
	o.flush()
}

func (o output) put(c rune) {
	o.send(func(b streambuf.Buffer) bool { return b.Put(o.Char.Truncate(c)) != chartype.EOF })
}

func isSentryReady(sentry member.Object) bool { return sentry.Bool(sentryReadyField) }

func (o output) tellUnderSentry(c *guest.Call) streambuf.Position {
	o.enter(0)
	at := o.tell(c)
	o.leave()
	return at
}

func libstdcxxOstreamH(ch chartype.Type) guest.Library {
	library := ostreamH(abi.Libstdcxx, ch, append(inserters(ch),
		member.Proc2(outputPrefix+"write(CHAR const*, long)", output.write),
		member.Proc2(outputPrefix+"_M_write(CHAR const*, long)", func(o output, from guest.Pointer, count int64) {
			o.Raise(unless(o.Buffer().PutFrom(from, count) == count, ios.Bad))
		}),
		streambuf.ReturnsPosition(outputPrefix+"tellp()", output.tellUnderSentry),
		member.Proc0("std::endl<CHAR>(std::ostream&)", output.endLine),
		member.Proc0("std::ends<CHAR>(std::ostream&)", func(o output) { o.put(0) }),
		member.Proc0("std::flush<CHAR>(std::ostream&)", output.flush))...)
	// This one is for the ostream in an iostream, whose istream has done all that there is to do.
	inIostream := constructor{parameters: "std::iostream&", finish: func(stream, *guest.Call) {}}
	ostream.defineMovable(&library, ch, onNothing, onBuffer, inIostream)
	ostream.add(&library, ch, member.Func0("sentry::operator bool() const", isSentryReady))
	return library
}
