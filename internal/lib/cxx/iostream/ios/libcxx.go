package ios

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// libcxx looks a stream's facets up at each use. Of basic_ios, its headers inline nearly all.
type libcxx struct{}

// The fields of an ios_base, after its vtable pointer, and then those that basic_ios adds.
const (
	libcxxFormatField     = 8 // the flags, the precision and the width
	libcxxStateField      = 32
	libcxxExceptionsField = 36
	libcxxBufferField     = 40
	libcxxLocaleField     = 48 // null before init
	libcxxListsField      = 56
	libcxxBaseSize        = 136

	libcxxTieField  = libcxxBaseSize
	libcxxFillField = libcxxBaseSize + 8 // an int_type, which is EOF until it is first needed
	libcxxFieldsEnd = libcxxFillField + 4
)

var libcxxLayout = layout{
	IOSFields: *locale.IOSFieldsOf(abi.Libcxx),
	state:     libcxxStateField, exceptions: libcxxExceptionsField, buffer: libcxxBufferField, tie: libcxxTieField,
	size:      libcxxBaseSize + 16,
	clearName: "ios_base::clear", mangledBase: chartype.InLibcxx("ios_base"),
	variables: []*guest.Variable{indexCount}, variant: libcxx{},
}

func (libcxx) construct(s IOS) { s.SetPointer(libcxxLocaleField, guest.Null) }

func (l libcxx) init(s IOS, buffer guest.Pointer) {
	l.initBase(s, buffer)
	s.SetTie(guest.Null)
	s.SetInt(libcxxFillField, chartype.EOF)
}

func (libcxx) initBase(s IOS, buffer guest.Pointer) {
	s.Clear(libcxxStateField, libcxxBaseSize)
	s.useDefaultFormat()
	s.Attach(buffer)
	locale.Construct(s.P, s.locale())
}

func (libcxx) destroy(b Base) {
	if b.Pointer(libcxxLocaleField).IsNull() {
		return
	}
	if callbackList.length(b) > 0 {
		b.announceEnd()
	}
	locale.Destroy(b.P, b.locale())
	for _, each := range allLists {
		each.release(b)
	}
}

func (libcxx) ctype(s IOS) guest.Pointer { return locale.Ctype(s.P, s.Char, s.locale()) }

func (libcxx) fill(s IOS) rune {
	if s.Int(libcxxFillField) == chartype.EOF {
		s.SetInt(libcxxFillField, s.Widen(' '))
	}
	return s.Char.Truncate(s.Int(libcxxFillField))
}

func (l libcxx) swap(s, other IOS) {
	l.swapBases(s, other.This)
	s.Exchange(other.Object, libcxxTieField, libcxxFieldsEnd)
}

func (libcxx) swapBases(s IOS, with guest.Pointer) {
	s.Exchange(s.Sibling(with), libcxxFormatField, libcxxBufferField)
	s.Exchange(s.Sibling(with), libcxxLocaleField, libcxxBaseSize)
}

// moveBase initializes an ios_base with all that another has, except its buffer.
func (libcxx) moveBase(s IOS, from guest.Pointer) {
	other := Of(s.Sibling(from))
	s.Copy(other.Object, libcxxFormatField, libcxxBaseSize)
	s.SetBuffer(guest.Null)
	locale.Copy(s.P, s.locale(), other.locale())
	other.Clear(libcxxListsField, libcxxBaseSize)
}

func (libcxx) copyBaseFormat(s IOS, from guest.Pointer) {
	other := Of(s.Sibling(from))
	for _, each := range allLists {
		if !each.reserve(s.Base, each.length(other.Base)) {
			itanium.ThrowBadAlloc(s.P)
		}
	}
	for _, each := range allLists {
		each.copy(s.Base, other.Base)
	}
	s.Copy(other.Object, libcxxFormatField, libcxxStateField)
	locale.Assign(s.P, s.locale(), other.locale())
}

func (l libcxx) copyFormat(s IOS, from guest.Pointer) {
	if from.Equal(s.This) {
		return
	}
	other := Of(s.Sibling(from))
	l.announce(s.Base, eraseEvent)
	l.copyBaseFormat(s, from)
	s.Copy(other.Object, libcxxTieField, libcxxFieldsEnd)
	l.announce(s.Base, copyEvent)
	s.setExceptions(other.exceptions())
}

func (l libcxx) baseMembers(*itanium.Class) []guest.Function {
	return member.Bind(chartype.Narrow, baseName+"::", Of,
		member.Proc1("init(void*)", l.initBase),
		member.Proc1("clear(unsigned int)", IOS.Reset),
		member.Proc1("move(std::ios_base&)", l.moveBase),
		member.Proc1("swap(std::ios_base&)", l.swapBases),
		member.Proc1("copyfmt(std::ios_base const&)", l.copyBaseFormat),
		member.Make0("getloc() const", func(s IOS, result guest.Pointer) { locale.Copy(s.P, result, s.locale()) }),
		member.Func1("iword(int)", longList.word),
		member.Func1("pword(int)", pointerList.word),
		member.Proc2(registerCallback, addCallback),
		member.Proc1("__call_callbacks(std::ios_base::event)", func(s IOS, event int32) { l.announce(s.Base, event) }),
		member.Proc0("__set_badbit_and_consider_rethrow()", func(s IOS) { s.markInHandler(Bad) }),
		member.Proc0("__set_failbit_and_consider_rethrow()", func(s IOS) { s.markInHandler(Failed) }),
	)
}

func (l libcxx) members(ch chartype.Type, _ *itanium.Class) []guest.Function {
	return member.Bind(ch, Name+"::", Of, member.Proc1("copyfmt(std::ios const&)", l.copyFormat))
}
