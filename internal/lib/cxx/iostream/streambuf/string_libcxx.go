package streambuf

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// libcxxStringClass is libc++'s stringbuf: a streambuf, a std::string, a high mark and an openmode.
//
// If it can be written, its string is as long as its capacity, and is all the put area.
// The contents end at the put pointer or at the high mark, whichever is further.
type libcxxStringClass struct{ baseClass }

const (
	libcxxStringField = baseSize
	highMarkField     = baseSize + 24
	libcxxModeField   = baseSize + 32

	// LibcxxStringSize is the size of libc++'s stringbuf.
	LibcxxStringSize = baseSize + 40
)

// A LibcxxString is libc++'s stringbuf.
type LibcxxString struct{ Buffer }

// LibcxxStringOf returns the stringbuf that an object is.
func LibcxxStringOf(o member.Object) LibcxxString { return LibcxxString{Of(o)} }

func (s LibcxxString) allows(mode Mode) bool { return Mode(s.Int(libcxxModeField))&mode != 0 }

func (s LibcxxString) storage() stdstring.String { return s.Part(libcxxStringField).AsString() }

// end returns where the contents end.
func (s LibcxxString) end() guest.Pointer {
	mark, written := s.Pointer(highMarkField), s.area(putArea).next
	if written.Address > mark.Address {
		return written
	}
	return mark
}

// catchUp moves the high mark over what has been written, and returns it.
func (s LibcxxString) catchUp() guest.Pointer {
	end := s.end()
	s.SetPointer(highMarkField, end)
	return end
}

// fillCapacity pads the string with zeros, and makes it the put area, with so many characters used.
func (s LibcxxString) fillCapacity(used int64) {
	storage := s.storage()
	start, capacity := storage.Data(), storage.Capacity()
	storage.Resize(capacity)
	next, end := s.Char.Advance(start, used), s.Char.Advance(start, int64(capacity))
	s.setArea(putArea, area{start: start, next: next, end: end})
}

// open starts on the string that the buffer has just been given.
func (s LibcxxString) open() {
	start, length := s.storage().Data(), int64(s.storage().Len())
	end := guest.Null
	if s.allows(In | Out) {
		end = s.Char.Advance(start, length)
	}
	s.SetPointer(highMarkField, end)
	if s.allows(In) {
		s.setArea(getArea, area{start: start, next: start, end: end})
	}
	if !s.allows(Append | AtEnd) {
		length = 0
	}
	if s.allows(Out) {
		s.fillCapacity(length)
	}
}

// endInputAt lets the get area reach the high mark.
func (s LibcxxString) endInputAt(mark guest.Pointer) { s.areas().SetPointer(getArea+endInArea, mark) }

func (libcxxStringClass) underflow(b Buffer) rune {
	s := LibcxxString{b}
	mark, get := s.catchUp(), s.area(getArea)
	if !s.allows(In) {
		return EOF
	}
	if get.end.Address < mark.Address {
		get.end = mark
		s.endInputAt(mark)
	}
	if !get.hasMore() {
		return EOF
	}
	return s.characterAt(get.next)
}

func (libcxxStringClass) pbackfail(b Buffer, c rune) rune {
	s := LibcxxString{b}
	mark := s.catchUp()
	result := s.stepBack(c, s.allows(Out))
	if result != EOF {
		s.endInputAt(mark)
	}
	return result
}

func (libcxxStringClass) overflow(b Buffer, c rune) rune {
	if c == EOF {
		return notEOF(c)
	}
	s := LibcxxString{b}
	read := s.used(s.area(getArea))
	if !s.area(putArea).hasMore() && (!s.allows(Out) || !s.grow()) {
		return EOF
	}
	next := s.area(putArea).next
	s.Char.Store(s.P, next, c)
	s.bumpFrom(putArea, next, 1)
	if mark, start := s.catchUp(), s.storage().Data(); s.allows(In) {
		s.setArea(getArea, area{start: start, next: s.Char.Advance(start, read), end: mark})
	}
	return s.Char.Truncate(c)
}

// grow makes room after a put area that is full, and reports whether there was memory for that.
func (s LibcxxString) grow() bool {
	put := s.area(putArea)
	mark := s.Char.Between(put.start, s.Pointer(highMarkField))
	if caught := itanium.Try(s.P, func() { s.storage().Push(0) }); caught != nil {
		caught.Discard()
		return false
	}
	s.fillCapacity(s.used(put))
	s.SetPointer(highMarkField, s.Char.Advance(s.storage().Data(), mark))
	return true
}

func (libcxxStringClass) seekoff(b Buffer, offset int64, whence int32, mode Mode) Position {
	s := LibcxxString{b}
	mark, get, put := s.catchUp(), s.area(getArea), s.area(putArea)
	var length int64
	if !mark.IsNull() {
		length = s.Char.Between(s.storage().Data(), mark)
	}
	switch mode &= In | Out; {
	case mode == 0:
		return Nowhere
	case whence == io.SeekStart:
	case whence == io.SeekEnd:
		offset += length
	case whence == io.SeekCurrent && mode == In:
		offset += s.used(get)
	case whence == io.SeekCurrent && mode == Out:
		offset += s.used(put)
	default:
		return Nowhere
	}
	lacksArea := mode&In != 0 && get.next.IsNull() || mode&Out != 0 && put.next.IsNull()
	if offset < 0 || offset > length || offset > 0 && lacksArea {
		return Nowhere
	}
	if mode&In != 0 {
		s.setArea(getArea, area{start: get.start, next: s.Char.Advance(get.start, offset), end: mark})
	}
	if mode&Out != 0 {
		s.setNext(putArea, s.Char.Advance(put.start, offset))
	}
	return Position{Offset: offset}
}

func (libcxxStringClass) seekpos(b Buffer, to Position, mode Mode) Position {
	return b.SeekBy(to.Offset, io.SeekStart, mode)
}

// follow mends the pointers, after the characters have been moved from another string to the buffer's own.
func (s LibcxxString) follow(from guest.Pointer) {
	to := s.storage().Data()
	s.rebaseAreas(from, to)
	s.Rebase(from, to, highMarkField)
}

// Assign is the move assignment.
func (s LibcxxString) Assign(from guest.Pointer) {
	other := LibcxxStringOf(s.Sibling(from))
	characters := other.storage().Data()
	s.copyAreas(other.Buffer)
	s.Copy(other.Object, highMarkField, libcxxModeField+modeSize)
	s.storage().MoveAssign(other.storage())
	s.follow(characters)

	empty := roomAt(other.storage().Data(), 0)
	other.setArea(getArea, empty)
	other.setArea(putArea, empty)
	other.SetPointer(highMarkField, empty.end)
	s.Imbue(other.locale())
}

func moveLibcxxString(o member.Object, from guest.Pointer) {
	s := LibcxxString{construct(o, libcxxStringKind)}
	s.storage().Construct(chartype.Text{})
	s.Assign(from)
}

func (s LibcxxString) swap(with guest.Pointer) {
	other := LibcxxStringOf(s.Sibling(with))
	mine, theirs := s.storage().Data(), other.storage().Data()
	s.Buffer.swap(with)
	s.Exchange(other.Object, highMarkField, libcxxModeField+modeSize)
	s.storage().Swap(other.storage())
	s.follow(theirs)
	other.follow(mine)
	other.class.imbue(other.Buffer, other.locale())
	s.class.imbue(s.Buffer, s.locale())
}

// Destroy is the destructor.
func (s LibcxxString) Destroy() {
	s.storage().Destroy()
	locale.Destroy(s.P, s.locale())
}

func (s LibcxxString) copyOut(result guest.Pointer) {
	var contents chartype.Text
	if s.allows(Out) {
		contents = s.Char.Range(s.P, s.area(putArea).start, s.end())
	} else if get := s.area(getArea); s.allows(In) {
		contents = s.Char.Range(s.P, get.start, get.end)
	}
	s.Sibling(result).AsString().Construct(contents)
}

func (s LibcxxString) copyIn(text guest.Pointer) {
	s.storage().Assign(s.Sibling(text).AsString().Text())
	s.open()
}

func libcxxStringbufH() guest.Library {
	const ch, prefix = chartype.Narrow, stringName + "::"
	library := guest.Library{Header: "sstream", Functions: slices.Concat(
		member.Bind(ch, prefix, member.Raw, member.Proc1("basic_stringbuf(std::stringbuf&&)", moveLibcxxString)),
		member.Bind(ch, prefix, LibcxxStringOf,
			member.Make0("str() const", LibcxxString.copyOut),
			member.Proc1("str(std::string const&)", LibcxxString.copyIn),
			member.Proc1("operator=(std::stringbuf&&)", LibcxxString.Assign),
			member.Proc1("swap(std::stringbuf&)", LibcxxString.swap)),
	)}
	itanium.Define(&library, &itanium.Class{
		Name: stringName, Own: "basic_stringbuf",
		Mangled: ch.MangleInLibcxxWithAllocator("basic_stringbuf"), Base: describeBase(libcxxNames, ch),
		Destroy: func(p *guest.Process, this guest.Pointer) {
			LibcxxStringOf(member.At(p, ch, this)).storage().Destroy()
		},
		Virtuals: virtuals(libcxxNames, ch, libcxxStringClass{},
			seekoffSlot, seekposSlot, underflowSlot, pbackfailSlot, overflowSlot),
	})
	return library
}
