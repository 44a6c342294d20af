package iostream

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

func (in input) extractCharacter() rune {
	c := chartype.EOF
	in.Raise(in.attempt(formatted, func(b streambuf.Buffer) ios.State {
		c = b.Get()
		return unless(c != chartype.EOF, ios.AtEnd|ios.Failed)
	}))
	return c
}

func (in input) extractCharacterInto(to guest.Pointer) { in.storeUnlessEOF(to, in.extractCharacter()) }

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

// extractors returns the overloads of operator>> that libc++ has inline, and the functions that read strings.
func extractors(ch chartype.Type) []member.Method[input] {
	const free = "std::operator>><CHAR>(std::istream&, "
	unbounded := func(in input, to guest.Pointer) { in.extractArray(to, unlimited) }
	all := []member.Method[input]{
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
	all = append(all, numberExtractors(func(name string) string {
		return inputPrefix + "_M_extract<" + name + ">(" + name + "&)"
	})...)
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

func libstdcxxIstreamH(ch chartype.Type) guest.Library {
	library := istreamH(abi.Libstdcxx, ch, libstdcxxReader, append(extractors(ch),
		member.Func0(inputPrefix+"gcount() const", input.count),
		member.Proc0(inputPrefix+"ignore()", input.ignoreOne),
		member.Proc1(inputPrefix+"ignore(long)", func(in input, limit int64) { in.ignore(limit, chartype.EOF) }))...)
	istream.defineMovable(&library, ch, onNothing, onBuffer)
	istream.add(&library, ch, member.Func0("sentry::operator bool() const", isSentryReady))
	iostream.defineMovable(&library, ch, onNothing, onBuffer)
	return library
}
