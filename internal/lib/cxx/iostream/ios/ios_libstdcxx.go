package ios

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// The fields that basic_ios adds to those of ios_base.
const (
	tieField    = baseSize
	fillField   = baseSize + 8 // a character, and then a bool that says whether it is set
	bufferField = baseSize + 16
	ctypeField  = baseSize + 24
	numPutField = baseSize + 32
	numGetField = baseSize + 40
	iosSize     = baseSize + 48
)

// libstdcxx keeps the facets that a stream needs in fields of its own.
type libstdcxx struct{}

var libstdcxxLayout = layout{
	IOSFields:  *locale.IOSFieldsOf(abi.Libstdcxx),
	exceptions: exceptionsField, state: stateField, buffer: bufferField, tie: tieField, size: iosSize,
	clearName: "basic_ios::clear", mangledBase: "St8ios_base", firstIndex: 4, variant: libstdcxx{},
}

func (s IOS) cacheFacets(of guest.Pointer) {
	s.SetPointer(ctypeField, locale.Ctype(s.P, s.Char, of))
	s.SetPointer(numPutField, locale.NumPut(s.P, s.Char, of))
	s.SetPointer(numGetField, locale.NumGet(s.P, s.Char, of))
}

func (libstdcxx) ctype(s IOS) guest.Pointer {
	facet := s.Pointer(ctypeField)
	if facet.IsNull() {
		itanium.ThrowBadCast(s.P)
	}
	return facet
}

func (libstdcxx) fill(s IOS) rune {
	if !s.Bool(fillField + s.Char.Size()) {
		return s.Widen(' ')
	}
	return s.Character(fillField)
}

// SetFill sets the character that pads a field. Only libstdc++ does so out of line.
func (s IOS) SetFill(c rune) {
	s.SetCharacter(fillField, c)
	s.SetBool(fillField+s.Char.Size(), true)
}

// Move takes all that another has, except its buffer. Only libstdc++ does so out of line.
func (s IOS) Move(other IOS) {
	s.move(other.This)
	s.Copy(other.Object, tieField, iosSize)
	s.SetBuffer(guest.Null)
	other.SetTie(guest.Null)
}

func (libstdcxx) swap(s, other IOS) {
	s.swap(other.This)
	s.Exchange(other.Object, tieField, bufferField)
	s.Exchange(other.Object, ctypeField, iosSize)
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

func (libstdcxx) construct(s IOS) {
	constructBase(s.Object)
	s.Clear(baseSize, iosSize)
}

func (libstdcxx) init(s IOS, buffer guest.Pointer) {
	s.resetFormat()
	s.cacheFacets(s.locale())
	s.SetFill(s.Widen(' '))
	s.SetTie(guest.Null)
	s.SetInt(exceptionsField, 0)
	s.Attach(buffer)
}
