// Package iostream is the streams: istream, ostream and iostream, those
// on strings and on files, and cin, cout, cerr and clog, all for char and wchar_t.
//
// A stream keeps nothing in Go. Its state is a basic_ios (package ios), a virtual base that it
// finds through its vtable, and its characters go through a buffer (package streambuf).
// Where the standard leaves a choice, it behaves as libstdc++ 12 does, or as libc++ 19 does.
package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// Libraries returns the headers that this package and those under it serve.
func Libraries(of abi.CxxLibrary) []guest.Library {
	all := slices.Concat(streambuf.Libraries(of), ios.Libraries(of))
	if of == abi.Libcxx {
		return withDarwinNames(append(all, libcxxHeaders()...))
	}
	return append(all, libstdcxxHeaders()...)
}

// Habits are the choices in which the libraries differ, within the functions that they share.
type habits struct {
	// sentryCatches says that an istream's sentry treats an exception as a transfer does.
	sentryCatches bool
	// catchesOwnFailure says that output has its sentry, and the raising of its state, inside its handler.
	// So an exception for failbit is caught at once, and only makes the stream bad.
	catchesOwnFailure bool
	// afterBadOutput is what an ostream's sentry adds if the stream is bad, and afterShortNumber
	// what a number leaves that could not all be written.
	afterBadOutput, afterShortNumber ios.State
	// endUnit is the flush after each output to a stream that has unitbuf.
	endUnit func(output)
}

var habitsOf = [...]habits{abi.Libstdcxx: libstdcxxHabits, abi.Libcxx: libcxxHabits}

// A stream is an object of any of the stream classes, or the istream or ostream in one.
// Its field This, which it has from its basic_ios, is the address of that virtual base.
type stream struct {
	ios.IOS
	offset int // of the basic_ios in the istream or ostream
}

// virtualBaseEntry is where a vtable has the offset of the basic_ios, counting from its first function.
const virtualBaseEntry = -24

func streamOf(o member.Object) stream {
	offset := o.Sibling(o.Pointer(0)).Long(virtualBaseEntry)
	return stream{IOS: ios.Of(o.Part(int(offset))), offset: int(offset)}
}

func (s stream) habits() *habits { return &habitsOf[s.Cxx] }

func (s stream) object() member.Object { return s.Part(-s.offset) }

// noteOpening sets the state by the result of a filebuf's open.
func (s stream) noteOpening(result guest.Pointer) {
	if result.IsNull() {
		s.Raise(ios.Failed)
	} else {
		s.Reset(ios.Good)
	}
}

// manipulators returns the three operators that call a function with the stream.
func manipulators(operator, class string) []member.Method[stream] {
	onState := func(s stream, function guest.Pointer) { s.P.Call(function, s.This.Word()) }
	return []member.Method[stream]{
		member.Func1(operator+"("+class+"& (*)("+class+"&))", func(s stream, function guest.Pointer) guest.Pointer {
			return s.P.Call(function, s.object().This.Word()).Pointer()
		}),
		member.Proc1(operator+"(std::ios& (*)(std::ios&))", onState),
		member.Proc1(operator+"(std::ios_base& (*)(std::ios_base&))", onState),
	}
}

// numberTypes has the types that streams have operators for.
var numberTypes = []numeral.Type{
	numeral.Bool, numeral.Short, numeral.UnsignedShort, numeral.Int, numeral.UnsignedInt,
	numeral.Long, numeral.UnsignedLong, numeral.LongLong, numeral.UnsignedLongLong,
	numeral.Float, numeral.Double, numeral.LongDouble, numeral.Pointer,
}

// unless returns a state to raise if something has not worked, and Good if it has.
func unless(worked bool, state ios.State) ios.State {
	if worked {
		return ios.Good
	}
	return state
}

// A formatting tells the two kinds of input apart. Formatted input first skips white space, if the flags say so.
type formatting bool

const (
	formatted   formatting = true
	unformatted formatting = false
)
