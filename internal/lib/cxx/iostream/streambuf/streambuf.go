// Package streambuf is std::streambuf and the library's classes that derive from it:
// stringbuf, filebuf, and the buffers that put cin and cout on C's streams.
//
// A buffer has a get area and a put area, which inlined code reads and moves, so nothing
// about them is kept in Go. What happens at the end of an area is up to virtual functions.
// Those of an object of just one of these classes run in Go, and any other's through its vtable.
//
// The two libraries share streambuf itself, and all that moves characters through one. Each has derived
// classes of its own, whose fields its headers read, and whose buffering a program can tell apart.
package streambuf

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// EOF stands for a character where there is none.
const EOF = chartype.EOF

// A layout has what one library's streambuf does not share with the other's.
type layout struct {
	areas, locale int // the fields after the vtable pointer
	// putsSingly says that a copy from one buffer to another goes through sputc, and not through sputn.
	putsSingly bool
}

var layouts = [...]layout{
	abi.Libstdcxx: {areas: 8, locale: 56},
	abi.Libcxx:    {locale: 8, areas: 16, putsSingly: true},
}

const (
	firstField = 8
	baseSize   = 64
)

// The areas, counted from their field.
const (
	getArea   = 0  // eback, gptr, egptr
	putArea   = 24 // pbase, pptr, epptr
	areasSize = 48
)

// The fields of an area.
const (
	startInArea = 0
	nextInArea  = 8
	endInArea   = 16
)

// A Mode is an ios_base::openmode.
type Mode uint32

// modeSize is the size of an openmode.
const modeSize = 4

// SetBits takes the value from an argument.
func (m *Mode) SetBits(bits uint32) { *m = Mode(bits) }

// The modes, with the values that both libraries give them.
const (
	Append Mode = 1 << iota
	AtEnd
	Binary
	In
	Out
	Truncate
	NoReplace
)

// A Buffer is a streambuf of any class.
type Buffer struct {
	member.Object
	class *kind
}

// Of returns the buffer that an object is.
func Of(o member.Object) Buffer { return Buffer{Object: o, class: classOf(o)} }

func (b Buffer) sibling(at guest.Pointer) Buffer { return Of(b.Sibling(at)) }

type area struct{ start, next, end guest.Pointer }

func (a area) hasMore() bool { return a.next.Address < a.end.Address }

func (a area) hasPrevious() bool { return a.start.Address < a.next.Address }

func (b Buffer) areas() member.Object { return b.Part(layouts[b.Cxx].areas) }

func (b Buffer) area(field int) area {
	var fields [3]guest.Pointer
	b.P.LoadPointers(b.areas().This.Plus(field), fields[:])
	return area{start: fields[0], next: fields[1], end: fields[2]}
}

func (b Buffer) setArea(field int, a area) {
	areas := b.areas()
	areas.SetPointer(field+startInArea, a.start)
	areas.SetPointer(field+nextInArea, a.next)
	areas.SetPointer(field+endInArea, a.end)
}

func (b Buffer) setNext(field int, next guest.Pointer) { b.areas().SetPointer(field+nextInArea, next) }

func (b Buffer) clearAreas() { b.areas().Clear(0, areasSize) }

func (b Buffer) copyAreas(other Buffer) { b.areas().Copy(other.areas(), 0, areasSize) }

// rebaseAreas follows the array that the areas lie in to another place.
func (b Buffer) rebaseAreas(from, to guest.Pointer) {
	for _, field := range []int{getArea, putArea} {
		b.areas().Rebase(from, to, field+startInArea, field+nextInArea, field+endInArea)
	}
}

// left counts the characters that can still be read from an area, or written to it.
func (b Buffer) left(a area) int64 {
	if !a.hasMore() {
		return 0
	}
	return b.Char.Between(a.next, a.end)
}

// used counts the characters that an area has behind it.
func (b Buffer) used(a area) int64 { return b.Char.Between(a.start, a.next) }

// bump moves the next pointer of an area by so many characters.
func (b Buffer) bump(field int, count int64) {
	b.bumpFrom(field, b.areas().Pointer(field+nextInArea), count)
}

// bumpFrom is bump for a caller that has already read the next pointer.
func (b Buffer) bumpFrom(field int, next guest.Pointer, count int64) {
	b.setNext(field, b.Char.Advance(next, count))
}

// text returns characters to be copied or read, and faults unless they are all there.
func (b Buffer) text(at guest.Pointer, count int64) chartype.Text {
	return chartype.InMemory(b.P, at, b.Char.StreamBytes(count))
}

// characterAt allows one that is not written, since it may only be compared with EOF, and then skipped or copied.
func (b Buffer) characterAt(at guest.Pointer) rune { return b.Char.At(b.P.Pass(at, uint64(b.Char)), 0) }

// Peek is sgetc: it returns the next character, and leaves it to be read.
func (b Buffer) Peek() rune {
	if get := b.area(getArea); get.hasMore() {
		return b.characterAt(get.next)
	}
	return b.class.underflow(b)
}

// Get is sbumpc: it reads a character.
func (b Buffer) Get() rune {
	if get := b.area(getArea); get.hasMore() {
		b.bumpFrom(getArea, get.next, 1)
		return b.characterAt(get.next)
	}
	return b.class.uflow(b)
}

// Unget is sputbackc, or sungetc if c is [EOF].
func (b Buffer) Unget(c rune) rune {
	if get := b.area(getArea); get.hasPrevious() {
		if last := b.characterAt(b.Char.Advance(get.next, -1)); c == EOF || c == last {
			b.bump(getArea, -1)
			return last
		}
	}
	return b.class.pbackfail(b, c)
}

// Available is in_avail.
func (b Buffer) Available() int64 {
	if left := b.left(b.area(getArea)); left != 0 {
		return left
	}
	return b.class.showmanyc(b)
}

// GetInto is sgetn.
func (b Buffer) GetInto(to guest.Pointer, count int64) int64 { return b.class.xsgetn(b, to, count) }

// Put is sputc.
func (b Buffer) Put(c rune) rune {
	if put := b.area(putArea); put.hasMore() {
		b.Char.Store(b.P, put.next, c)
		b.bumpFrom(putArea, put.next, 1)
		return c
	}
	return b.class.overflow(b, c)
}

// PutFrom is sputn.
func (b Buffer) PutFrom(from guest.Pointer, count int64) int64 {
	switch {
	case b.class == foreignKind:
		return foreignClass{}.putFrom(b, from, count)
	case b.writesStreamBytes(): // all of it is printed at once
		return b.writeToConsole(b.stream().Outgoing(from, b.Char.StreamBytes(count)))
	}
	return b.class.xsputn(b, b.text(from, count))
}

// PutText is sputn for a text that the library has made. It reports whether all was taken.
func (b Buffer) PutText(text chartype.Text) bool { return b.class.xsputn(b, text) == b.Count(text) }

// Sync is pubsync.
func (b Buffer) Sync() int32 { return b.class.sync(b) }

// SeekBy is pubseekoff. It takes the whence of [io.Seeker], whose values ios_base::seekdir shares.
func (b Buffer) SeekBy(offset int64, whence int32, mode Mode) Position {
	return b.class.seekoff(b, offset, whence, mode)
}

// SeekTo is pubseekpos.
func (b Buffer) SeekTo(to Position, mode Mode) Position { return b.class.seekpos(b, to, mode) }

// Imbue is pubimbue, without its result.
func (b Buffer) Imbue(with guest.Pointer) {
	b.class.imbue(b, with)
	locale.Assign(b.P, b.locale(), with)
}

func (b Buffer) locale() guest.Pointer { return b.This.Plus(layouts[b.Cxx].locale) }

// Libraries returns the headers that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return libcxxHeaders()
	}
	return libstdcxxHeaders()
}
