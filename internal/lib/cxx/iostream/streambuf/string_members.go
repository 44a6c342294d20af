package streambuf

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// ConstructString makes raw memory an empty stringbuf.
func ConstructString(o member.Object, mode Mode) String {
	s := String{construct(o, stringKind)}
	s.SetInt(stringModeField, int32(mode))
	s.storage().Construct(chartype.Text{})
	return s
}

// ConstructStringCopy makes raw memory a stringbuf that has a copy of a string.
func ConstructStringCopy(o member.Object, text guest.Pointer, mode Mode) {
	o.Part(stringField).AsString().Construct(o.Sibling(text).AsString().Text())
	String{construct(o, stringKind)}.open(mode)
}

// ConstructStringTaking makes raw memory a stringbuf that takes a string over.
func ConstructStringTaking(o member.Object, text guest.Pointer, mode Mode) {
	ConstructString(o, mode).take(text)
}

// MoveString makes raw memory a stringbuf that takes the place of another.
func MoveString(o member.Object, from guest.Pointer) {
	other := StringOf(o.Sibling(from))
	marks := other.mark()
	moveFields(o, from)
	StringOf(o).restore(marks)
	other.rewind()
}

// moveFields leaves the areas of both buffers for the caller to mend.
func moveFields(o member.Object, from guest.Pointer) {
	other := StringOf(o.Sibling(from))
	s := String{constructCopy(o, stringKind, other.Buffer)}
	s.SetInt(stringModeField, int32(other.mode()))
	s.storage().MoveConstruct(other.storage())
}

// Destroy is the destructor.
func (s String) Destroy() {
	s.storage().Destroy()
	locale.Destroy(s.P, s.locale())
}

// Assign is the move assignment.
func (s String) Assign(from guest.Pointer) {
	other := StringOf(s.Sibling(from))
	marks := other.mark()
	s.assign(from)
	s.Imbue(other.locale())
	s.SetInt(stringModeField, int32(other.mode()))
	s.storage().MoveAssign(other.storage())
	other.rewind()
	s.restore(marks)
}

// Swap exchanges two stringbufs.
func (s String) Swap(with guest.Pointer) {
	other := StringOf(s.Sibling(with))
	mine, theirs := s.mark(), other.mark()
	s.Exchange(other.Object, getArea, stringModeField+4)
	s.storage().Swap(other.storage())
	s.restore(theirs)
	other.restore(mine)
}

func (s String) rewind() { s.expose(s.storage().Data(), 0, 0) }

// marks are the areas as offsets, which hold while the string moves. They are laid out as in the
// headers' __xfer_bufptrs: the put pointer counts from its area, and a start of -1 is no area.
type marks struct{ Get, Put [3]int64 }

// mark also brings the string's length up to date, so that all of it moves.
func (s String) mark() marks {
	m := marks{Get: [3]int64{-1, -1, -1}, Put: [3]int64{-1, -1, -1}}
	start, count := s.Contents()
	if start != s.storage().Data() {
		return m
	}
	s.storage().SetLen(uint64(count))
	offset := func(at guest.Pointer) int64 { return s.Char.Between(start, at) }
	if get := s.area(getArea); get.start != 0 {
		m.Get = [3]int64{offset(get.start), offset(get.next), offset(get.end)}
	}
	if put := s.area(putArea); put.start != 0 {
		m.Put = [3]int64{offset(put.start), s.used(put), offset(put.end)}
	}
	return m
}

func (s String) restore(m marks) {
	at := func(offset int64) guest.Pointer { return s.Char.Advance(s.storage().Data(), offset) }
	if m.Get[0] >= 0 {
		s.setArea(getArea, area{at(m.Get[0]), at(m.Get[1]), at(m.Get[2])})
	}
	if m.Put[0] >= 0 {
		s.setArea(putArea, area{at(m.Put[0]), at(m.Put[0] + m.Put[1]), at(m.Put[2])})
	}
}

// A transfer is an __xfer_bufptrs: the buffer that is moved to, and then the marks.
func beginTransfer(transfer member.Object, from, to guest.Pointer) {
	m := StringOf(transfer.Sibling(from)).mark()
	transfer.SetPointer(0, to)
	for i := range 3 {
		transfer.SetLong(8+8*i, m.Get[i])
		transfer.SetLong(32+8*i, m.Put[i])
	}
}

func endTransfer(transfer member.Object) {
	var m marks
	for i := range 3 {
		m.Get[i], m.Put[i] = transfer.Long(8+8*i), transfer.Long(32+8*i)
	}
	StringOf(transfer.Sibling(transfer.Pointer(0))).restore(m)
}

func (s String) copyOut(result guest.Pointer) {
	text := s.Sibling(result).AsString()
	text.Construct(chartype.Text{})
	text.Assign(s.text(s.Contents()))
}

func (s String) moveOut(result guest.Pointer) {
	if start, count := s.Contents(); start == s.storage().Data() {
		s.storage().SetLen(uint64(count))
		s.Sibling(result).AsString().MoveConstruct(s.storage())
	} else {
		s.copyOut(result)
	}
	s.rewind()
}

func (s String) copyIn(text guest.Pointer) {
	s.storage().Assign(s.Sibling(text).AsString().Text())
	s.open(s.mode())
}

func (s String) take(text guest.Pointer) {
	s.storage().MoveAssign(s.Sibling(text).AsString())
	s.open(s.mode())
}

func (s String) view(c *guest.Call) {
	start, count := s.Contents()
	c.ReturnWords(uint64(count), uint64(start))
}

// StringAccessors returns the members that the string streams hand on to their buffers.
func StringAccessors() []member.Method[String] {
	return []member.Method[String]{
		member.Make0("str() const", String.copyOut),
		member.Make0("str() const &", String.copyOut),
		member.Make0("str() &&", String.moveOut),
		member.Proc1("str(std::string const&)", String.copyIn),
		member.Proc1("str(std::string&&)", String.take),
		{Name: "view() const", Run: String.view},
	}
}

func stringbufH(ch chartype.Type) guest.Library {
	const prefix, allocator = stringName + "::", "std::allocator<CHAR> const&"
	empty := func(o member.Object, mode Mode) { ConstructString(o, mode) }
	plain := func(o member.Object) { empty(o, In|Out) }
	library := guest.Library{Header: "sstream", Functions: slices.Concat(
		member.Bind(ch, prefix, member.Raw,
			member.Proc0("basic_stringbuf()", plain),
			member.Proc0("basic_stringbuf("+allocator+")", plain),
			member.Proc1("basic_stringbuf(std::_Ios_Openmode)", empty),
			member.Proc1("basic_stringbuf(std::_Ios_Openmode, "+allocator+")", empty),
			member.Proc2("basic_stringbuf(std::string const&, std::_Ios_Openmode)", ConstructStringCopy),
			member.Proc2("basic_stringbuf(std::string&&, std::_Ios_Openmode)", ConstructStringTaking),
			member.Proc1("basic_stringbuf(std::stringbuf&&)", MoveString),
			member.Proc1("basic_stringbuf(std::stringbuf&&, "+allocator+")", MoveString),
			member.Proc1("basic_stringbuf(std::stringbuf&&, std::stringbuf::__xfer_bufptrs&&)", moveFields),
			member.Proc1("basic_stringbuf(std::stringbuf&&, "+allocator+", std::stringbuf::__xfer_bufptrs&&)", moveFields),
			member.Proc2("__xfer_bufptrs::__xfer_bufptrs(std::stringbuf const&, std::stringbuf*)", beginTransfer),
			member.Proc0("__xfer_bufptrs::~__xfer_bufptrs()", endTransfer),
			member.Proc0("get_allocator() const", func(member.Object) {})),
		member.Bind(ch, prefix, StringOf, StringAccessors()...),
		member.Bind(ch, prefix, StringOf,
			member.Proc1("operator=(std::stringbuf&&)", String.Assign),
			member.Proc1("swap(std::stringbuf&)", String.Swap),
			member.Proc1("_M_stringbuf_init(std::_Ios_Openmode)", String.open),
			member.Proc3("_M_sync(CHAR*, unsigned long, unsigned long)", String.expose),
			member.Proc0("_M_update_egptr()", func(s String) { s.catchUp() }),
			member.Proc3("_M_pbump(CHAR*, CHAR*, long)", func(s String, start, end guest.Pointer, offset int64) {
				s.setArea(putArea, area{start, ch.Advance(start, offset), end})
			})),
	)}
	itanium.Define(&library, &itanium.Class{
		Name: ch.SpellStream(stringName), Own: "basic_stringbuf", Mangled: ch.MangleWithAllocator("basic_stringbuf"), Base: describeBase(ch),
		Destroy: func(p *guest.Process, this guest.Pointer) {
			StringOf(member.Object{P: p, This: this, Char: ch}).storage().Destroy()
		},
		Virtuals: virtuals(ch, stringClass{}, setbufSlot, seekoffSlot, seekposSlot, showmanycSlot, underflowSlot, pbackfailSlot, overflowSlot),
	})
	return library
}
