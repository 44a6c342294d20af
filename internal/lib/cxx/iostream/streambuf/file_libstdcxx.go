package streambuf

import (
	"io"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// fileClass is libstdc++'s filebuf. One array serves as the get area or as the put area,
// never both. The put area stops one short of its end, so that overflow has room for its character.
type fileClass struct{ baseClass }

// The fields of a filebuf, counted from its handle, which follows the streambuf and a mutex.
const (
	fileModeField   = handleSize
	stateField      = 28  // the mbstate_t at the file's position
	startStateField = 36  // the mbstate_t at the start of the get area
	arrayField      = 48  // the characters of either area
	capacityField   = 56  // of the array; 1 if the filebuf is unbuffered
	allocatedField  = 64  // whether the array is the filebuf's to free
	readingField    = 65  // whether the array is the get area
	writingField    = 66  // whether it is the put area
	converterField  = 96  // the codecvt, or null if characters are the file's own bytes
	bytesField      = 104 // an array of what has been read from the file, for the converter
	bytesNextField  = 120 // the first of those bytes that it has not converted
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

func (b Buffer) asFile() File { return File{Buffer: b, own: handle{b.Part(handleOffset(b.P.Target))}} }

func (f File) allows(mode Mode) bool { return Mode(f.own.Int(fileModeField))&mode != 0 }

// lay is _M_set_buffer: it makes the array a get area of so many characters, or a put area for 0, or neither for -1.
func (f File) lay(count int64) {
	array := f.own.Pointer(arrayField)
	get := area{start: array, next: array, end: array}

	var put area
	if capacity := f.own.Long(capacityField); count == 0 && capacity > 1 {
		put = area{start: array, next: array, end: f.Char.Advance(array, capacity-1)}
	} else if count > 0 {
		get.end = f.Char.Advance(array, count)
	}
	f.setArea(getArea, get)
	f.setArea(putArea, put)
	f.own.SetBool(readingField, count > 0)
	f.own.SetBool(writingField, count == 0)
}

func (f File) goIdle() { f.lay(-1) }

func (f File) beginWriting() { f.lay(0) }

func (fileClass) file(b Buffer) guest.Pointer { return b.asFile().own.Pointer(fileField) }

func (fileClass) showmanyc(b Buffer) int64 {
	f := b.asFile()
	if !f.allows(In) {
		return -1
	}
	return f.left(f.area(getArea)) + f.own.remaining()/f.longestCharacter()
}

func (fileClass) underflow(b Buffer) rune {
	f := b.asFile()
	if !f.allows(In) {
		return EOF
	}
	if f.own.Bool(writingField) && f.class.overflow(b, EOF) == EOF {
		return EOF
	}
	if f.left(f.area(getArea)) > 0 {
		return f.Peek()
	}
	f.goIdle()
	array := f.own.Pointer(arrayField)
	most := max(f.own.Long(capacityField)-1, 1)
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
		f.goIdle()
	}
	isLong := count >= f.own.Long(capacityField)
	// A destination that is too small goes the usual way, where it faults only if the file has that much.
	isDirect := isLong && !f.converts() && f.allows(In) && f.Char.StreamBytes(count) <= f.P.Extent(to)
	if !isDirect {
		return class.baseClass.xsgetn(b, to, count)
	}
	got := class.baseClass.xsgetn(b, to, min(count, f.left(f.area(getArea))))
	f.goIdle()
	for got < count {
		size := f.read(f.Char.Advance(to, got), count-got, "xsgetn")
		if size == 0 {
			break
		}
		got += size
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

// pbackfail changes only the array. A character that differs from the file's is forgotten at the next seek.
func (fileClass) pbackfail(b Buffer, c rune) rune {
	f := b.asFile()
	get := f.area(getArea)
	if !f.allows(In) {
		return EOF
	}
	if get.hasPrevious() {
		f.bump(getArea, -1)
	} else if !f.reloadFromPrevious() {
		return EOF
	}
	if c != EOF {
		f.Char.Store(f.P, f.area(getArea).next, c)
	}
	return notEOF(c)
}

// reloadFromPrevious refills the get area from one character earlier in the file, and reports whether it could.
func (f File) reloadFromPrevious() bool {
	if f.SeekBy(-1, io.SeekCurrent, In|Out) == Nowhere {
		return false
	}
	return f.class.underflow(f.Buffer) != EOF
}

func (fileClass) overflow(b Buffer, c rune) rune {
	f := b.asFile()
	if !f.allows(Out | Append) {
		return EOF
	}
	if f.own.Bool(readingField) && f.returnInput() == Nowhere {
		return EOF
	}
	if f.used(f.area(putArea)) == 0 {
		f.beginWriting()
		if c != EOF && f.left(f.area(putArea)) > 0 {
			return f.Put(c)
		}
	}
	put := f.area(putArea)
	start := put.start
	if start.IsNull() { // an unbuffered filebuf has no put area
		start = f.own.Pointer(arrayField)
	}
	count := f.used(put)
	if c != EOF {
		f.Char.Store(f.P, f.Char.Advance(start, count), c)
		count++
	}
	if !f.send(start, count) {
		return EOF
	}
	f.beginWriting()
	return notEOF(c)
}

// send writes characters to the file, and reports whether it could.
func (f File) send(from guest.Pointer, count int64) bool {
	if f.converts() {
		return f.encode(from, count)
	}
	return f.own.write(f.text(from, count).Preview())
}

func (class fileClass) xsputn(b Buffer, text chartype.Text) int64 {
	b.checkOutgoing(text)
	f := b.asFile()
	put := f.area(putArea)
	count := f.Count(text)
	room := f.left(put)
	if put.start.IsNull() {
		room = f.own.Long(capacityField) - 1
	}
	isLong := count >= min(room, directWrite)
	isDirect := isLong && !f.converts() && f.allows(Out|Append) && !f.own.Bool(readingField)
	if !isDirect {
		return class.baseClass.xsputn(b, text)
	}
	if !f.send(put.start, f.used(put)) {
		return 0
	}
	f.beginWriting()
	if !f.own.write(text.Preview()) {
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
	case f.own.isOpen(): // it is too late
	case at.IsNull() && count == 0:
		f.own.SetLong(capacityField, 1)
	case !at.IsNull() && count > 0:
		f.own.SetPointer(arrayField, at)
		f.own.SetLong(capacityField, count)
	}
	return b.This
}
