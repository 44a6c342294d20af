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
	s.Exchange(other.Object, firstField, stringModeField+modeSize)
	s.storage().Swap(other.storage())
	s.restore(theirs)
	other.restore(mine)
}

func (s String) rewind() { s.expose(s.storage().Data(), 0, 0) }

// An areaMark is an area as offsets into the string, which hold while that moves. A start of -1 is no area.
type areaMark struct{ start, next, end int64 }

var noArea = areaMark{start: -1, next: -1, end: -1}

// marks are both areas. As in the headers' __xfer_bufptrs, put.next counts from the start of its area.
type marks struct{ get, put areaMark }

// mark returns the areas as offsets. It also brings the string's length up to date, so that all of it moves.
func (s String) mark() marks {
	m := marks{get: noArea, put: noArea}
	start, count := s.Contents()
	if !start.Equal(s.storage().Data()) {
		return m
	}
	s.storage().SetLen(uint64(count))
	offset := func(at guest.Pointer) int64 { return s.Char.Between(start, at) }
	if get := s.area(getArea); !get.start.IsNull() {
		m.get = areaMark{start: offset(get.start), next: offset(get.next), end: offset(get.end)}
	}
	if put := s.area(putArea); !put.start.IsNull() {
		m.put = areaMark{start: offset(put.start), next: s.used(put), end: offset(put.end)}
	}
	return m
}

func (s String) restore(m marks) {
	at := func(offset int64) guest.Pointer { return s.Char.Advance(s.storage().Data(), offset) }
	if m.get.start >= 0 {
		s.setArea(getArea, area{start: at(m.get.start), next: at(m.get.next), end: at(m.get.end)})
	}
	if m.put.start >= 0 {
		s.setArea(putArea, area{start: at(m.put.start), next: at(m.put.start + m.put.next), end: at(m.put.end)})
	}
}

// The fields of an __xfer_bufptrs, which carries the areas across a move that inlined code makes.
const (
	transferTargetField = 0 // the stringbuf that is moved to
	transferGetField    = 8
	transferPutField    = 32
)

// eachField visits the offsets of the marks along with their places in an __xfer_bufptrs.
func (m *marks) eachField(visit func(field int, offset *int64)) {
	visit(transferGetField+startInArea, &m.get.start)
	visit(transferPutField+startInArea, &m.put.start)
	visit(transferGetField+nextInArea, &m.get.next)
	visit(transferPutField+nextInArea, &m.put.next)
	visit(transferGetField+endInArea, &m.get.end)
	visit(transferPutField+endInArea, &m.put.end)
}

// beginTransfer is the constructor of an __xfer_bufptrs.
func beginTransfer(transfer member.Object, from, to guest.Pointer) {
	m := StringOf(transfer.Sibling(from)).mark()
	transfer.SetPointer(transferTargetField, to)
	m.eachField(func(field int, offset *int64) { transfer.SetLong(field, *offset) })
}

// endTransfer is its destructor.
func endTransfer(transfer member.Object) {
	var m marks
	m.eachField(func(field int, offset *int64) { *offset = transfer.Long(field) })
	StringOf(transfer.Sibling(transfer.Pointer(transferTargetField))).restore(m)
}

func (s String) copyOut(result guest.Pointer) {
	text := s.Sibling(result).AsString()
	text.Construct(chartype.Text{})
	text.Assign(s.text(s.Contents()))
}

func (s String) moveOut(result guest.Pointer) {
	if start, count := s.Contents(); start.Equal(s.storage().Data()) {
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
	c.ReturnWords(guest.Number(uint64(count)), start.Word())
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
			member.Proc1("basic_stringbuf(std::stringbuf&&, "+allocator+", std::stringbuf::__xfer_bufptrs&&)",
				moveFields),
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
				s.setArea(putArea, area{start: start, next: ch.Advance(start, offset), end: end})
			})),
	)}
	itanium.Define(&library, &itanium.Class{
		Name: ch.SpellStream(stringName), Own: "basic_stringbuf",
		Mangled: ch.MangleWithAllocator("basic_stringbuf"), Base: describeBase(libstdcxxNames, ch),
		Destroy: func(p *guest.Process, this guest.Pointer) {
			StringOf(member.At(p, ch, this)).storage().Destroy()
		},
		Virtuals: virtuals(libstdcxxNames, ch, stringClass{}, setbufSlot, seekoffSlot, seekposSlot, showmanycSlot,
			underflowSlot, pbackfailSlot, overflowSlot),
	})
	return library
}
