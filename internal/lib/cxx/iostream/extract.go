package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

func (in input) extractNumber(t numeral.Type, to guest.Pointer) {
	in.Raise(in.attempt(formatted, func(b streambuf.Buffer) ios.State {
		source := b.Source()
		state := locale.GetNumber(in.P, in.Char, in.This, b.This, source, t, to)
		source.Close()
		return state
	}))
}

func (in input) extractCharacter() rune {
	c := chartype.EOF
	in.Raise(in.attempt(formatted, func(b streambuf.Buffer) ios.State {
		c = b.Get()
		return unless(c != chartype.EOF, ios.AtEnd|ios.Failed)
	}))
	return c
}

func (in input) extractCharacterInto(to guest.Pointer) {
	if c := in.extractCharacter(); c != chartype.EOF {
		in.Char.Store(in.P, to, c)
	}
}

// scanWord reads up to limit characters that are not white space, and resets the width.
func (in input) scanWord(b streambuf.Buffer, limit int64, keep func(chartype.Text)) ios.State {
	spaces := in.Spaces()
	count, next := b.Scan(limit, spaces.Has, keep)
	in.SetWidth(0)
	state := unless(count > 0, ios.Failed)
	if count != limit {
		state |= endState(next)
	}
	return state
}

// limitedByWidth returns a size, or the stream's width if that is set and is less.
func (in input) limitedByWidth(size int64) int64 {
	if width := in.Width(); width > 0 {
		return min(width, size)
	}
	return size
}

func (in input) extractArray(to guest.Pointer, size int64) {
	in.Raise(in.attempt(formatted, func(b streambuf.Buffer) ios.State {
		word := array{in.Sibling(to)}
		state := in.scanWord(b, max(in.limitedByWidth(size), 1)-1, word.add)
		word.terminate()
		return state
	}))
}

// A stringTransfer reads characters into a string, and returns the state to raise.
type stringTransfer func(streambuf.Buffer, stdstring.String) ios.State

// fillString empties a string and makes a transfer to it.
// If that throws before it has stored anything, the stream has failed as well as gone bad.
func (in input) fillString(at guest.Pointer, kind formatting, transfer stringTransfer) {
	text := in.Sibling(at).AsString()
	state := in.attempt(kind, func(b streambuf.Buffer) ios.State {
		text.SetLen(0)
		return transfer(b, text)
	})
	if in.State()&ios.Bad != 0 && text.Len() == 0 {
		state |= ios.Failed
	}
	in.Raise(state)
}

func (in input) extractString(at guest.Pointer) {
	in.fillString(at, formatted, func(b streambuf.Buffer, word stdstring.String) ios.State {
		return in.scanWord(b, in.limitedByWidth(unlimited), word.Append)
	})
}

func (in input) extractLine(at guest.Pointer, delimiter rune) {
	delimiter = in.Char.Truncate(delimiter)
	in.fillString(at, unformatted, func(b streambuf.Buffer, line stdstring.String) ios.State {
		count, next := b.Scan(unlimited, func(c rune) bool { return c == delimiter }, line.Append)
		if next == chartype.EOF {
			return ios.AtEnd | unless(count > 0, ios.Failed)
		}
		b.Get()
		return ios.Good
	})
}

// extractAll is operator>> for a streambuf.
func (in input) extractAll(to guest.Pointer) {
	state := unless(!to.IsNull(), ios.Failed)
	isReady := in.enter(formatted)
	if isReady && !to.IsNull() {
		in.Try(ios.Failed, func() {
			count, ended := in.Buffer().CopyTo(streambuf.Of(in.Sibling(to)))
			state = unless(count > 0, ios.Failed) | unless(!ended, ios.AtEnd)
		})
	}
	in.Raise(state)
}

// extractors returns every operator>> but the manipulators', and the functions that read strings.
func extractors(ch chartype.Type) []member.Method[input] {
	const own, free = "std::istream::operator>>(", "std::operator>><CHAR>(std::istream&, "
	unbounded := func(in input, to guest.Pointer) { in.extractArray(to, unlimited) }
	all := []member.Method[input]{
		member.Proc1(own+"std::streambuf*)", input.extractAll),
		member.Proc1(free+"CHAR&)", input.extractCharacterInto),
		member.Proc1(free+"CHAR*)", unbounded),
		member.Proc1(free+"std::string&)", input.extractString),
		member.Proc2("std::getline<CHAR>(std::istream&, std::string&, CHAR)", input.extractLine),
		member.Proc1("std::getline<CHAR>(std::istream&, std::string&)", func(in input, at guest.Pointer) {
			in.extractLine(at, in.newline())
		}),
		member.Proc0("std::ws<CHAR>(std::istream&)", func(in input) {
			in.Raise(in.attempt(unformatted, in.skipSpace))
		}),
	}
	for _, t := range numberTypes {
		name := t.String()
		extract := func(in input, to guest.Pointer) { in.extractNumber(t, to) }
		all = append(all,
			member.Proc1(own+name+"&)", extract),
			member.Proc1("std::istream::_M_extract<"+name+">("+name+"&)", extract))
	}
	if ch == chartype.Wide {
		return append(all,
			member.Proc2("std::__istream_extract<CHAR>(std::istream&, CHAR*, long)", input.extractArray))
	}
	for _, name := range []string{"signed char", "unsigned char"} {
		name = "std::operator>><std::char_traits<char>>(std::istream&, " + name
		all = append(all, member.Proc1(name+"&)", input.extractCharacterInto), member.Proc1(name+"*)", unbounded))
	}
	return append(all, member.Proc2("std::__istream_extract(std::istream&, char*, long)", input.extractArray))
}

func (in input) newline() rune { return in.Widen('\n') }

func constructInputSentry(sentry member.Object, of guest.Pointer, keepsSpace int32) {
	kind := formatting(keepsSpace&1 == 0)
	sentry.SetBool(sentryReadyField, inputOf(sentry.Sibling(of)).enter(kind))
}

func istreamH(ch chartype.Type) guest.Library {
	const prefix = "std::istream::"
	library := guest.Library{Header: "istream", Functions: slices.Concat(
		member.Bind(ch, "", inputOf, extractors(ch)...),
		member.Bind(ch, prefix, streamOf, manipulators("operator>>", "std::istream")...),
		member.Bind(ch, prefix, inputOf, seekMethods("seekg", input.seek)...),
		member.Bind(ch, prefix, inputOf,
			member.Func0("gcount() const", input.count),
			member.Func0("get()", input.get),
			member.Proc1("get(CHAR&)", input.getInto),
			member.Proc3("get(CHAR*, long, CHAR)", input.getUntil),
			member.Proc2("get(CHAR*, long)", func(in input, to guest.Pointer, size int64) {
				in.getUntil(to, size, in.newline())
			}),
			member.Proc2("get(std::streambuf&, CHAR)", input.getToBuffer),
			member.Proc1("get(std::streambuf&)", func(in input, to guest.Pointer) { in.getToBuffer(to, in.newline()) }),
			member.Proc3("getline(CHAR*, long, CHAR)", input.getLine),
			member.Proc2("getline(CHAR*, long)", func(in input, to guest.Pointer, size int64) {
				in.getLine(to, size, in.newline())
			}),
			member.Proc0("ignore()", input.ignoreOne),
			member.Proc1("ignore(long)", func(in input, limit int64) { in.ignore(limit, chartype.EOF) }),
			member.Proc2("ignore(long, INT)", input.ignore),
			member.Func0("peek()", input.peek),
			member.Proc2("read(CHAR*, long)", input.read),
			member.Func2("readsome(CHAR*, long)", input.readSome),
			member.Proc1("putback(CHAR)", func(in input, c rune) { in.unget(ch.Truncate(c)) }),
			member.Proc0("unget()", func(in input) { in.unget(chartype.EOF) }),
			member.Func0("sync()", input.sync),
			member.Method[input]{Name: "tellg()", Run: input.tell}),
		member.Bind(ch, prefix+"sentry::", member.Raw,
			member.Proc2("sentry(std::istream&, bool)", constructInputSentry),
			member.Func0("operator bool() const", isSentryReady)),
	)}
	istream.define(&library, ch, plainConstructors()...)
	iostream.define(&library, ch, plainConstructors()...)
	return library
}
