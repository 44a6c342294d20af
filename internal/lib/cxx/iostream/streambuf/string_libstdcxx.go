package streambuf

import (
	"io"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// stringClass is libstdc++'s stringbuf: a streambuf, an openmode and a std::string.
//
// Its areas lie in the string, whose length lags behind what is written: the contents end
// at the put pointer or at the end of the get area, whichever is further. So a stringbuf
// that is only written to still has a get area, which is empty and marks that end.
type stringClass struct{ baseClass }

const (
	stringModeField = baseSize
	stringField     = baseSize + 8

	// StringSize is the size of a stringbuf.
	StringSize = stringField + 32 // of libstdc++

	firstCapacity = 512 // once it outgrows the room inside the string object
)

// A String is a stringbuf.
type String struct{ Buffer }

// StringOf returns the stringbuf that an object is.
func StringOf(o member.Object) String { return String{Of(o)} }

func (s String) mode() Mode { return Mode(s.Int(stringModeField)) }

func (s String) storage() stdstring.String { return s.Part(stringField).AsString() }

// expose is _M_sync: it lays the areas over the string, with their next pointers at two offsets.
// For memory that setbuf has supplied instead, readOffset is the length of that, and reading starts at 0.
func (s String) expose(start guest.Pointer, readOffset, writeOffset int64) {
	storage := s.storage()
	length, capacity := int64(storage.Len()), int64(storage.Capacity())
	if !start.Equal(storage.Data()) {
		length += readOffset
		capacity = length
		readOffset = 0
	}
	end := s.Char.Advance(start, length)
	if s.mode()&Out != 0 {
		next, limit := s.Char.Advance(start, writeOffset), s.Char.Advance(start, capacity)
		s.setArea(putArea, area{start: start, next: next, end: limit})
		s.setArea(getArea, area{start: end, next: end, end: end})
	}
	if s.mode()&In != 0 {
		s.setArea(getArea, area{start: start, next: s.Char.Advance(start, readOffset), end: end})
	}
}

// open starts on the string that the buffer has just been given.
func (s String) open(mode Mode) {
	s.SetInt(stringModeField, int32(mode))
	var writeOffset int64
	if mode&(AtEnd|Append) != 0 {
		writeOffset = int64(s.storage().Len())
	}
	s.expose(s.storage().Data(), 0, writeOffset)
}

// catchUp extends the get area over what has been written, and returns it.
func (s String) catchUp() area {
	get := s.area(getArea)
	written := s.area(putArea).next
	if written.Address > get.end.Address {
		get.end = written
		if s.mode()&In == 0 {
			get.start, get.next = written, written
		}
		s.setArea(getArea, get)
	}
	return get
}

// Contents returns where the characters lie, and how many there are.
func (s String) Contents() (start guest.Pointer, count int64) {
	put := s.area(putArea)
	if put.next.IsNull() {
		return s.storage().Data(), int64(s.storage().Len())
	}
	end := s.area(getArea).end
	if put.next.Address > end.Address {
		end = put.next
	}
	return put.start, s.Char.Between(put.start, end)
}

func (stringClass) showmanyc(b Buffer) int64 {
	if s := (String{b}); s.mode()&In != 0 {
		return s.left(s.catchUp())
	}
	return -1
}

func (class stringClass) underflow(b Buffer) rune {
	if class.showmanyc(b) <= 0 {
		return EOF
	}
	return b.Peek()
}

func (stringClass) pbackfail(b Buffer, c rune) rune { return b.stepBack(c, String{b}.mode()&Out != 0) }

func (stringClass) overflow(b Buffer, c rune) rune {
	switch s := (String{b}); {
	case s.mode()&Out == 0:
		return EOF
	case c == EOF:
	case s.left(s.area(putArea)) > 0:
		s.Put(c)
	default:
		s.growBy(c)
	}
	return notEOF(c)
}

// growBy adds a character after a put area that is full.
func (s String) growBy(c rune) {
	get, put := s.area(getArea), s.area(putArea)
	storage := s.storage()
	if put.start.Equal(storage.Data()) {
		storage.SetLen(uint64(s.used(put)))
	} else {
		storage.Assign(s.text(put.start, s.used(put)))
	}
	if storage.Len() == storage.Capacity() {
		storage.Reserve(max(2*storage.Capacity(), firstCapacity))
	}
	storage.Push(c)
	s.expose(storage.Data(), s.used(get), s.used(put)+1)
}

func (stringClass) setbuf(b Buffer, at guest.Pointer, count int64) guest.Pointer {
	if s := (String{b}); !at.IsNull() && count >= 0 {
		s.storage().SetLen(0)
		s.expose(at, count, 0)
	}
	return b.This
}

func (class stringClass) seekoff(b Buffer, offset int64, whence int32, mode Mode) Position {
	s := String{b}
	mode &= In | Out
	isAmbiguous := mode == In|Out && whence == io.SeekCurrent // the two areas have their own positions
	if mode == 0 || mode&s.mode() != mode || isAmbiguous {
		return Nowhere
	}
	moved := s.catchUp()
	end := moved.end
	if mode != In {
		moved = s.area(putArea)
	}
	switch whence {
	case io.SeekCurrent:
		offset += s.used(moved)
	case io.SeekEnd:
		offset += s.Char.Between(moved.start, end)
	}
	return class.seekpos(b, Position{Offset: offset}, mode)
}

func (stringClass) seekpos(b Buffer, to Position, mode Mode) Position {
	s := String{b}
	mode &= s.mode() & (In | Out)
	get, put := s.catchUp(), s.area(putArea)
	start := put.start
	if mode&In != 0 {
		start = get.start
	}
	if mode == 0 || to.Offset < 0 || to.Offset > s.Char.Between(start, get.end) {
		return Nowhere
	}
	if mode&In != 0 {
		s.setNext(getArea, s.Char.Advance(get.start, to.Offset))
	}
	if mode&Out != 0 {
		s.setNext(putArea, s.Char.Advance(put.start, to.Offset))
	}
	return to
}
