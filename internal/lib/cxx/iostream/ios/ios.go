// Package ios is std::ios_base and std::basic_ios: the state that every stream has,
// with its format, its locale and the buffer that it reads or writes.
package ios

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// A layout is one library's basic_ios: the offsets of the fields that both have, and the work on the others.
type layout struct {
	locale.IOSFields
	state, exceptions, buffer, tie int
	size                           int
	clearName                      string // what the exception blames that a state brings
	mangledBase                    string
	firstIndex                     int32             // of those that xalloc gives
	variables                      []*guest.Variable // that only this library exports
	variant
}

type variant interface {
	construct(IOS)
	init(s IOS, buffer guest.Pointer)
	destroy(Base)
	swap(s, other IOS)
	announce(b Base, event int32)
	ctype(IOS) guest.Pointer
	fill(IOS) rune

	// These return the rows of ios_base and of basic_ios.
	baseMembers(*itanium.Class) []guest.Function
	members(chartype.Type, *itanium.Class) []guest.Function
}

var layouts = [...]layout{abi.Libstdcxx: libstdcxxLayout, abi.Libcxx: libcxxLayout}

// Size returns the size of a basic_ios.
func Size(of abi.CxxLibrary) int { return layouts[of].size }

// A State is an ios_base::iostate.
type State = numeral.State

// The states, with the values that both libraries give them.
const (
	Good   State = 0
	Bad    State = 1
	AtEnd        = numeral.AtEnd
	Failed       = numeral.Failed
)

// An IOS is a basic_ios.
type IOS struct{ Base }

// Of returns the basic_ios that an object is.
func Of(o member.Object) IOS { return IOS{Base{o}} }

// Construct makes raw memory a basic_ios, but for its vtable pointer. It is of no use before Init or Move.
func Construct(o member.Object) { Of(o).layout().construct(Of(o)) }

// Init puts the stream on a buffer, with the default format.
func (s IOS) Init(buffer guest.Pointer) { s.layout().init(s, buffer) }

// Swap exchanges all but the buffers.
func (s IOS) Swap(other IOS) { s.layout().swap(s, other) }

// Fill returns the character that pads a field.
func (s IOS) Fill() rune { return s.layout().fill(s) }

func (s IOS) ctype() guest.Pointer { return s.layout().ctype(s) }

// Spaces returns the characters that the stream takes for white space.
func (s IOS) Spaces() locale.Spaces { return locale.SpacesOf(s.P, s.Char, s.ctype()) }

// Widen returns the stream's character for one of the program's source.
func (s IOS) Widen(c byte) rune { return locale.Widen(s.P, s.Char, s.ctype(), c) }

// Tie returns the ostream that is flushed before each transfer, or null.
func (s IOS) Tie() guest.Pointer { return s.Pointer(s.layout().tie) }

// SetTie sets what Tie returns.
func (s IOS) SetTie(stream guest.Pointer) { s.SetPointer(s.layout().tie, stream) }

// HasBuffer reports whether there is a buffer. A stream that has none is bad.
func (s IOS) HasBuffer() bool { return !s.Pointer(s.layout().buffer).IsNull() }

// Buffer returns the stream's buffer.
func (s IOS) Buffer() streambuf.Buffer { return streambuf.Of(s.Sibling(s.Pointer(s.layout().buffer))) }

// SetBuffer changes the buffer, and leaves the state alone.
func (s IOS) SetBuffer(buffer guest.Pointer) { s.SetPointer(s.layout().buffer, buffer) }

// Attach changes the buffer, and clears the state.
func (s IOS) Attach(buffer guest.Pointer) {
	s.SetBuffer(buffer)
	s.Reset(Good)
}

// Reset is clear: it sets the state, and throws if the program has asked for that.
func (s IOS) Reset(state State) {
	if !s.HasBuffer() {
		state |= Bad
	}
	s.setState(state)
	if state&s.exceptions() != 0 {
		failure.Throw(s.P, s.layout().clearName, 0)
	}
}

// Raise is setstate, but does nothing if there is nothing to add.
func (s IOS) Raise(state State) {
	if state != Good {
		s.Reset(s.State() | state)
	}
}

// HasFailed is fail.
func (s IOS) HasFailed() bool { return s.State()&(Bad|Failed) != 0 }

// Try runs a transfer. If that throws, the stream gets a state, and the exception
// goes on only if the program has asked for exceptions with that state.
func (s IOS) Try(state State, transfer func()) {
	if caught := itanium.Try(s.P, transfer); caught != nil {
		s.Handle(caught, state, state)
	}
}

// Handle adds to the state for an exception, which goes on only if the program has asked for any of some states.
func (s IOS) Handle(caught *itanium.Caught, state, askedFor State) {
	s.mark(state)
	if s.exceptions()&askedFor != 0 {
		caught.Rethrow()
	}
	caught.Discard()
}

func (s IOS) setExceptions(mask State) {
	s.SetInt(s.layout().exceptions, int32(mask))
	s.Reset(s.State())
}

// markInHandler is Try's handler for inlined code, which has caught the exception itself.
func (s IOS) markInHandler(state State) {
	if s.mark(state) {
		s.P.Call(s.P.Symbol("__cxa_rethrow"))
	}
}
