// Package ios is std::ios_base and std::basic_ios: the state that every stream has,
// with its format, its locale and the buffer that it reads or writes.
package ios

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// The fields that basic_ios adds to those of ios_base.
const (
	tieField    = baseSize
	fillField   = baseSize + 8 // a character, and then a bool that says whether it is set
	bufferField = baseSize + 16
	ctypeField  = baseSize + 24
	numPutField = baseSize + 32
	numGetField = baseSize + 40

	// Size is the size of a basic_ios.
	Size = baseSize + 48
)

// A State is an ios_base::iostate.
type State = numeral.State

// The states, with libstdc++'s values.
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
func Construct(o member.Object) IOS {
	constructBase(o)
	o.Clear(baseSize, Size)
	return Of(o)
}

// Init puts the stream on a buffer, with the default format.
func (s IOS) Init(buffer guest.Pointer) {
	s.resetFormat()
	s.cacheFacets(s.locale())
	s.SetFill(s.Widen(' '))
	s.SetTie(guest.Null)
	s.SetInt(exceptionsField, 0)
	s.Attach(buffer)
}

func (s IOS) cacheFacets(of guest.Pointer) {
	s.SetPointer(ctypeField, locale.Ctype(s.P, s.Char, of))
	s.SetPointer(numPutField, locale.NumPut(s.P, s.Char, of))
	s.SetPointer(numGetField, locale.NumGet(s.P, s.Char, of))
}

func (s IOS) ctype() guest.Pointer {
	facet := s.Pointer(ctypeField)
	if facet.IsNull() {
		itanium.ThrowBadCast(s.P)
	}
	return facet
}

// Spaces returns the characters that the stream takes for white space.
func (s IOS) Spaces() locale.Spaces { return locale.SpacesOf(s.P, s.Char, s.ctype()) }

// Widen returns the stream's character for one of the program's source.
func (s IOS) Widen(c byte) rune { return locale.Widen(s.P, s.Char, s.ctype(), c) }

// Fill returns the character that pads a field.
func (s IOS) Fill() rune {
	if !s.Bool(fillField + s.Char.Size()) {
		return s.Widen(' ')
	}
	return s.Character(fillField)
}

// SetFill sets the character that pads a field.
func (s IOS) SetFill(c rune) {
	s.SetCharacter(fillField, c)
	s.SetBool(fillField+s.Char.Size(), true)
}

// Tie returns the ostream that is flushed before each transfer, or null.
func (s IOS) Tie() guest.Pointer { return s.Pointer(tieField) }

// SetTie sets what Tie returns.
func (s IOS) SetTie(stream guest.Pointer) { s.SetPointer(tieField, stream) }

// HasBuffer reports whether there is a buffer. A stream that has none is bad.
func (s IOS) HasBuffer() bool { return !s.Pointer(bufferField).IsNull() }

// Buffer returns the stream's buffer.
func (s IOS) Buffer() streambuf.Buffer { return streambuf.Of(s.Sibling(s.Pointer(bufferField))) }

// SetBuffer changes the buffer, and leaves the state alone.
func (s IOS) SetBuffer(buffer guest.Pointer) { s.SetPointer(bufferField, buffer) }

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
	s.SetInt(stateField, int32(state))
	if state&s.exceptions() != 0 {
		failure.Throw(s.P, "basic_ios::clear", 0)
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
		if s.mark(state) {
			caught.Rethrow()
		}
		caught.Discard()
	}
}

func (s IOS) setExceptions(mask State) {
	s.SetInt(exceptionsField, int32(mask))
	s.Reset(s.State())
}

// Move takes all that another has, except its buffer.
func (s IOS) Move(other IOS) {
	s.move(other.This)
	s.Copy(other.Object, tieField, Size)
	s.SetBuffer(guest.Null)
	other.SetTie(guest.Null)
}

// Swap exchanges all but the buffers.
func (s IOS) Swap(other IOS) {
	s.swap(other.This)
	s.Exchange(other.Object, tieField, bufferField)
	s.Exchange(other.Object, ctypeField, Size)
}

func (s IOS) imbue(old, with guest.Pointer) {
	s.Base.imbue(old, with)
	s.cacheFacets(with)
	if s.HasBuffer() {
		s.Buffer().Imbue(with)
	}
}

func (s IOS) copyFormat(from guest.Pointer) {
	if from.Equal(s.This) {
		return
	}
	other := Of(s.Sibling(from))
	s.copyExtras(other.Base)
	s.Copy(other.Object, precisionField, exceptionsField)
	s.SetTie(other.Tie())
	s.SetFill(other.Fill())
	locale.Assign(s.P, s.locale(), other.locale())
	s.cacheFacets(s.locale())
	s.announce(copyEvent)
	s.setExceptions(other.exceptions())
}
