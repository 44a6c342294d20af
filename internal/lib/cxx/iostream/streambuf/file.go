package streambuf

import (
	"cmp"
	"io"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// fileClass is std::filebuf. One array serves as the get area or as the put area, never
// both. The put area stops one short of its end, so that overflow has room for its character.
type fileClass struct{ baseClass }

// The fields of a filebuf, counted from its handle.
const (
	fileModeField   = handleSize
	stateField      = 28 // of the conversion, at the file's position
	startStateField = 36 // and at the start of the get area
	arrayField      = 48
	capacityField   = 56
	allocatedField  = 64
	readingField    = 65
	writingField    = 66
	converterField  = 96 // null if characters are the file's own bytes
	bytesField      = 104
	bytesNextField  = 120
	bytesEndField   = 128
	fileFieldsSize  = 136
)

const (
	defaultCapacity = 8192
	directWrite     = 1024 // so many characters at once are not buffered
)

// handleOffset allows for the mutex before the handle, which nothing uses.
func handleOffset(target *abi.Target) int {
	if target.Arch == abi.AArch64 {
		return baseSize + 48
	}
	return baseSize + 40
}

// FileSize returns the size of a filebuf.
func FileSize(target *abi.Target) int { return handleOffset(target) + fileFieldsSize }

// A File is a filebuf.
type File struct {
	Buffer
	own handle
}

// FileOf returns the filebuf that an object is.
func FileOf(o member.Object) File { return Of(o).asFile() }

func (b Buffer) asFile() File { return File{b, handle{b.Part(handleOffset(b.P.Target))}} }

func (f File) allows(mode Mode) bool { return Mode(f.own.Int(fileModeField))&mode != 0 }

// lay makes the array a get area of so many characters, or a put area for 0, or neither for -1.
func (f File) lay(count int64) {
	array := f.own.Pointer(arrayField)
	get, put := area{array, array, array}, area{}
	if capacity := f.own.Long(capacityField); count == 0 && capacity > 1 {
		put = area{array, array, f.Char.Advance(array, capacity-1)}
	} else if count > 0 {
		get.end = f.Char.Advance(array, count)
	}
	f.setArea(getArea, get)
	f.setArea(putArea, put)
	f.own.SetBool(readingField, count > 0)
	f.own.SetBool(writingField, count == 0)
}

func (f File) rest() { f.lay(-1) }

func (f File) beginWriting() { f.lay(0) }

func (fileClass) showmanyc(b Buffer) int64 {
	f := b.asFile()
	if !f.allows(In) {
		return -1
	}
	return f.left(f.area(getArea)) + f.own.remaining()/f.longestCharacter()
}

func (fileClass) underflow(b Buffer) rune {
	f := b.asFile()
	if !f.allows(In) || f.own.Bool(writingField) && f.class.overflow(b, EOF) == EOF {
		return EOF
	}
	if f.left(f.area(getArea)) > 0 {
		return f.Peek()
	}
	f.rest()
	array, most := f.own.Pointer(arrayField), max(f.own.Long(capacityField)-1, 1)
	var count int64
	if f.converts() {
		count = f.decode(array, most)
	} else {
		count = f.read(array, most, "underflow")
	}
	if count <= 0 {
		return EOF
	}
	f.lay(count)
	return f.Peek()
}

// xsgetn reads more than a buffer's worth straight into place.
func (class fileClass) xsgetn(b Buffer, to guest.Pointer, count int64) int64 {
	f := b.asFile()
	if f.own.Bool(writingField) {
		if f.class.overflow(b, EOF) == EOF {
			return 0
		}
		f.rest()
	}
	if count < f.own.Long(capacityField) || f.converts() || !f.allows(In) || f.Char.StreamBytes(count) > f.P.Extent(to) {
		return class.baseClass.xsgetn(b, to, count)
	}
	got := class.baseClass.xsgetn(b, to, min(count, f.left(f.area(getArea))))
	for f.rest(); got < count; {
		size := f.read(f.Char.Advance(to, got), count-got, "xsgetn")
		if got += size; size == 0 {
			break
		}
	}
	return got
}

// read returns how many characters it got, as they are in the file.
func (f File) read(to guest.Pointer, most int64, caller string) int64 {
	return f.readBytes(to, f.Char.StreamBytes(most), caller) / int64(f.Char.Size())
}

// readBytes returns how many bytes it got. Caller is the function that the exception blames if reading fails.
func (f File) readBytes(to guest.Pointer, size uint64, caller string) (count int64) {
	f.P.Receive(to, size, func(room []byte) int {
		count = f.own.read(room)
		return int(max(count, 0))
	})
	if count < 0 {
		failure.Throw(f.P, "basic_filebuf::"+caller+" error reading the file", errno.Get(f.P))
	}
	return count
}

// pbackfail changes only the array, so that a character that the file lacks is forgotten at the next seek.
func (fileClass) pbackfail(b Buffer, c rune) rune {
	f := b.asFile()
	switch get := f.area(getArea); {
	case !f.allows(In):
		return EOF
	case get.start < get.next:
		f.bump(getArea, -1)
	case f.Move(-1, io.SeekCurrent, In|Out) == Nowhere || f.class.underflow(b) == EOF:
		return EOF
	}
	if c != EOF {
		f.Sibling(f.area(getArea).next).SetCharacter(0, c)
	}
	return notEOF(c)
}

func (fileClass) overflow(b Buffer, c rune) rune {
	f := b.asFile()
	if !f.allows(Out|Append) || f.own.Bool(readingField) && f.returnInput() == Nowhere {
		return EOF
	}
	if f.used(f.area(putArea)) == 0 {
		if f.beginWriting(); c != EOF && f.left(f.area(putArea)) > 0 {
			return f.Put(c)
		}
	}
	put := f.area(putArea)
	start, count := cmp.Or(put.start, f.own.Pointer(arrayField)), f.used(put)
	if c != EOF {
		f.Sibling(f.Char.Advance(start, count)).SetCharacter(0, c)
		count++
	}
	if !f.send(start, count) {
		return EOF
	}
	f.beginWriting()
	return notEOF(c)
}

func (f File) send(from guest.Pointer, count int64) bool {
	if f.converts() {
		return f.encode(from, count)
	}
	return f.own.write(f.text(from, count).Read(f.P))
}

func (class fileClass) xsputn(b Buffer, text chartype.Text) int64 {
	f := b.asFile()
	put, count := f.area(putArea), f.Count(text)
	room := f.left(put)
	if put.start == 0 {
		room = f.own.Long(capacityField) - 1
	}
	if count < min(room, directWrite) || f.converts() || !f.allows(Out|Append) || f.own.Bool(readingField) {
		return class.baseClass.xsputn(b, text)
	}
	if !f.send(put.start, f.used(put)) {
		return 0
	}
	if f.beginWriting(); !f.own.write(text.Read(f.P)) {
		return 0
	}
	return count
}

func (fileClass) sync(b Buffer) int32 {
	if b.used(b.area(putArea)) > 0 && b.class.overflow(b, EOF) == EOF {
		return -1
	}
	return 0
}

func (fileClass) setbuf(b Buffer, at guest.Pointer, count int64) guest.Pointer {
	switch f := b.asFile(); {
	case f.own.isOpen():
	case at == 0 && count == 0:
		f.own.SetLong(capacityField, 1)
	case at != 0 && count > 0:
		f.own.SetPointer(arrayField, at)
		f.own.SetLong(capacityField, count)
	}
	return b.This
}
