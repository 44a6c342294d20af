// Package format is std::vformat_to, which libstdc++ 16 compiles into the library for C++20.
// For other versions of either, and for libc++, nearly all of <format> is in the header.
//
// It formats the standard types itself, and calls the program's formatters for all others.
package format

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// The fields of a basic_format_context.
const (
	argumentsWordField = 0
	argumentsListField = 8
	sinkField          = 16
	localeField        = 24
	hasLocaleField     = 32
)

// A formatter is at work on one format string.
type formatter struct {
	*guest.Process
	char    chartype.Type
	context guest.Pointer

	start     guest.Pointer // of the format string
	text      []byte
	at, end   int // in characters
	numbering numbering
	nextID    uint64
}

// A numbering says how a format string chooses its arguments. It must keep to one way.
type numbering uint32

const (
	undecided numbering = iota
	manual
	automatic
)

var formatError = itanium.DerivedException("std::format_error", "St12format_error", itanium.RuntimeError)

// These are the library's own words, which a program may print.
const (
	unmatchedLeft  = "unmatched '{' in format string"
	unmatchedRight = "unmatched '}' in format string"
	invalidID      = "invalid arg-id in format string"
	unknownType    = "unrecognized argument type"
)

func throw(p *guest.Process, problem string) {
	itanium.ThrowMessage(p, formatError, "format error: "+problem)
}

func (f *formatter) fail(problem string) { throw(f.Process, problem) }

func formatTo(char chartype.Type) func(*guest.Process, *guest.Call) {
	return func(p *guest.Process, call *guest.Call) {
		sink := call.Pointer()
		length, start := call.Pair()
		context := call.Pointer()
		f := &formatter{Process: p, char: char, context: context, start: start.Pointer(), end: int(length.Bits)}
		f.text = p.Read(f.start, guest.ArrayBytes(length.Bits, uint64(char)))
		f.run()
		guest.Return(call, sink)
	}
}

func (f *formatter) peekAt(index int) rune {
	if index >= f.end {
		return chartype.EOF
	}
	return f.char.At(f.text, index)
}

func (f *formatter) peek() rune { return f.peekAt(f.at) }

// accept skips a character, if it comes next.
func (f *formatter) accept(c rune) bool {
	if f.peek() != c {
		return false
	}
	f.at++
	return true
}

// find returns the index of the next of either character, or the end.
func (f *formatter) find(one, other rune) int {
	index := f.at
	for index < f.end && f.peekAt(index) != one && f.peekAt(index) != other {
		index++
	}
	return index
}

func (f *formatter) run() {
	for f.at < f.end {
		f.Poll()
		index := f.find('{', '}')
		switch brace := f.peekAt(index); {
		case brace == chartype.EOF:
			f.copyUpTo(index)
		case f.peekAt(index+1) == brace:
			f.copyUpTo(index + 1)
			f.at++
		case brace == '}':
			f.fail(unmatchedRight)
		case f.find('}', '}') == f.end:
			f.fail(unmatchedLeft)
		default:
			f.copyUpTo(index)
			f.at++
			f.replaceField()
		}
	}
}

func (f *formatter) copyUpTo(index int) {
	size := f.char.Size()
	f.write(chartype.Made(f.text[f.at*size : index*size]))
	f.at = index
}

func (f *formatter) replaceField() {
	id := f.argumentID(':')
	f.accept(':')
	f.format(f.argument(id))
	if !f.accept('}') {
		f.fail(unmatchedLeft)
	}
}

// argumentID reads the number of an argument, or takes the next one if there is none.
// It must be followed by a closing brace or by the other character, which is left to be read.
func (f *formatter) argumentID(other rune) uint64 {
	isEnd := func() bool { return f.peek() == '}' || f.peek() == other }
	if isEnd() {
		f.requireNumbering(automatic)
		f.nextID++
		return f.nextID - 1
	}
	var id uint64
	ok := f.accept('0')
	if !ok {
		id, ok = f.number()
	}
	if !ok || !isEnd() {
		f.fail(invalidID)
	}
	f.requireNumbering(manual)
	return id
}

func (f *formatter) requireNumbering(way numbering) {
	if f.numbering != undecided && f.numbering != way {
		f.fail("conflicting indexing style in format string")
	}
	f.numbering = way
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// number reads digits, and reports whether there are some, and they fit an unsigned short.
func (f *formatter) number() (value uint64, ok bool) {
	const largest = 1<<16 - 1
	first := f.at
	for ; isDigit(f.peek()) && value <= largest; f.at++ {
		value = 10*value + uint64(f.peek()-'0')
	}
	return value, f.at > first && value <= largest
}

// punctuation is that of the context's locale, which is the global one unless the call names another.
func (f *formatter) punctuation() *numeral.Punctuation {
	if hasLocale := f.context.Plus(hasLocaleField); f.LoadUint(hasLocale, 1) == 0 {
		locale.Construct(f.Process, f.context.Plus(localeField))
		f.StoreUint(hasLocale, 1, 1)
	}
	punctuation := locale.Punctuation(f.Process, f.char, f.context.Plus(localeField))
	charset.DigitGroups.RequireIn(f.Process, punctuation.Region)
	return punctuation
}

// write fills the sink's buffer, and has the sink make room whenever that is full.
func (f *formatter) write(text chartype.Text) {
	const bufferField, lengthField, nextField = 8, 16, 24 // of a _Sink
	const overflowSlot = 0
	sink := f.LoadPointer(f.context.Plus(sinkField))
	for text.Size() > 0 {
		next := f.LoadPointer(sink.Plus(nextField))
		used := next.Sub(f.LoadPointer(sink.Plus(bufferField)))
		room := guest.ArrayBytes(f.LoadUint(sink.Plus(lengthField), 8), uint64(f.char)) - used
		size := min(room, text.Size())
		text.Head(size).CopyTo(f.Process, next)
		text = text.Skip(size)
		f.StorePointer(sink.Plus(nextField), next.After(size))
		if size == room {
			itanium.CallVirtual(f.Process, sink, overflowSlot)
		}
	}
}

func (f *formatter) repeat(character []byte, count uint64) {
	const atOnce = 256
	piece := bytes.Repeat(character, int(min(count, atOnce)))
	for ; count > 0; count -= min(count, atOnce) {
		f.write(chartype.Made(piece[:int(min(count, atOnce))*len(character)]))
	}
}

// libstdcxxH returns what <format> leaves out of line.
func libstdcxxH() guest.Library {
	const (
		sink       = "std::__format::_Sink_iter<CHAR>"
		context    = "std::basic_format_context<" + sink + ", CHAR>"
		parameters = "(" + sink + ", std::WIDEstring_view, " + context + "&)"
	)
	library := guest.Library{Header: "format"}
	itanium.Define(&library, formatError)
	for _, char := range chartype.All {
		name := char.Spell("std::__format::__do_vformat_to<CHAR, 1u>" + parameters)
		library.Functions = append(library.Functions,
			guest.Function{Name: name, Run: formatTo(char)},
			guest.Proc0(char.Spell("std::basic_format_arg<"+context+">::_M_handle_unrecognized() const"),
				func(p *guest.Process) { throw(p, unknownType) }),
		)
	}
	return library
}

// Libraries returns the header that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{libcxxH()}
	}
	return []guest.Library{libstdcxxH()}
}
