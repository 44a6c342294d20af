package streambuf

import (
	"io"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// libcxxFileClass is libc++'s filebuf, for char. It reads and writes through a FILE, which has a buffer too.
//
// Its outer array has bytes as they are in the file, and serves as the get area or as the put area,
// never both. If a facet converts the bytes, an inner array has the characters, and serves in its place.
type libcxxFileClass struct{ baseClass }

// The fields of a filebuf, up to its two mbstate_t.
const (
	outerNextField  = baseSize + 8 // the first byte of the outer array that has not been converted
	outerEndField   = baseSize + 16
	smallArrayField = baseSize + 24 // the outer array of a filebuf that is unbuffered
	streamField     = baseSize + 56 // the FILE
	facetField      = baseSize + 64
	statesField     = baseSize + 72 // that at the file's position, and that at the start of the outer array

	smallArraySize = 8
)

// The fields after those.
const (
	openModeField   = 0
	activityField   = 4  // In, Out, or one of the following
	isVerbatimField = 10 // the facet converts nothing
	tailSize        = 16
)

// The activities of a filebuf that has yet to make a transfer.
const (
	unused           = Truncate
	unusedUnbuffered = Truncate | AtEnd // setbuf has been told so, and the FILE is still to be
)

// An arrayFields says where a filebuf has an array's address, its size, and whether it is to free it.
type arrayFields struct{ start, size, isOwned int }

var (
	outerArray = arrayFields{start: baseSize, size: baseSize + 32, isOwned: 8}
	innerArray = arrayFields{start: baseSize + 40, size: baseSize + 48, isOwned: 9}
)

// An array is what those fields hold.
type array struct {
	start   guest.Pointer
	size    uint64
	isOwned bool
}

func (a array) room() area { return roomAt(a.start, a.size) }

// LibcxxFileSize returns the size of libc++'s filebuf.
func LibcxxFileSize(target *abi.Target) int { return statesField + 2*stateSize(target) + tailSize }

// A LibcxxFile is libc++'s filebuf.
type LibcxxFile struct{ Buffer }

// LibcxxFileOf returns the filebuf that an object is.
func LibcxxFileOf(o member.Object) LibcxxFile { return LibcxxFile{Of(o)} }

func (f LibcxxFile) tail() member.Object { return f.Part(LibcxxFileSize(f.P.Target) - tailSize) }

func (f LibcxxFile) array(at arrayFields) array {
	return array{start: f.Pointer(at.start), size: uint64(f.Long(at.size)), isOwned: f.tail().Bool(at.isOwned)}
}

func (f LibcxxFile) setArray(at arrayFields, to array) {
	f.SetPointer(at.start, to.start)
	f.SetLong(at.size, int64(to.size))
	f.tail().SetBool(at.isOwned, to.isOwned)
}

// characters returns the array that the areas lie in.
func (f LibcxxFile) characters() array {
	if f.converts() {
		return f.array(innerArray)
	}
	return f.array(outerArray)
}

func (f LibcxxFile) activity() Mode { return Mode(f.tail().Int(activityField)) }

func (f LibcxxFile) setActivity(to Mode) { f.tail().SetInt(activityField, int32(to)) }

func (libcxxFileClass) file(b Buffer) guest.Pointer { return b.Pointer(streamField) }

func (f LibcxxFile) isOpen() bool { return !f.Pointer(streamField).IsNull() }

func (f LibcxxFile) stream() *stdio.Stream { return stdio.StreamAt(f.P, f.Pointer(streamField)) }

func (f LibcxxFile) write(data []byte) bool { return writeTo(f.P, f.Pointer(streamField))(data) }

func (f LibcxxFile) converts() bool { return !f.tail().Bool(isVerbatimField) }

func (f LibcxxFile) converter() converter {
	return converter{Object: f.Sibling(f.Pointer(facetField)), state: f.This.Plus(statesField)}
}

func (f LibcxxFile) startState() guest.Pointer {
	return f.This.Plus(statesField + stateSize(f.P.Target))
}

// beginReading makes the array a get area that is used up. It reports whether the filebuf was not yet reading.
func (f LibcxxFile) beginReading() bool {
	if f.activity()&In != 0 && !f.area(getArea).next.IsNull() {
		return false
	}
	get := f.characters().room()
	get.next = get.end
	f.setArea(putArea, area{})
	f.setArea(getArea, get)
	f.setActivity(In)
	return true
}

// beginWriting makes the array a put area. That stops one short, so that overflow has room for its character.
func (f LibcxxFile) beginWriting() {
	if f.activity()&Out != 0 {
		return
	}
	f.clearAreas()
	if f.array(outerArray).size > smallArraySize {
		all := f.characters()
		f.setArea(putArea, roomAt(all.start, all.size-1))
	}
	f.setActivity(Out)
}

// underflow keeps the last few characters, so that they can be put back.
func (libcxxFileClass) underflow(b Buffer) rune {
	const mostKept = 4
	f := LibcxxFile{b}
	if !f.isOpen() {
		return EOF
	}
	isFirst := f.beginReading()
	get := f.area(getArea)
	if get.hasMore() {
		return f.characterAt(get.next)
	}
	next := get.start
	if !isFirst {
		kept := min(get.end.Sub(get.start)/2, mostKept)
		f.P.Move(get.start, get.end.Plus(-int(kept)), kept)
		next = next.After(kept)
	}
	var end guest.Pointer
	if f.converts() {
		end = f.decode(area{next: next, end: f.characters().room().end})
	} else {
		end = f.read(next, get.end.Sub(next))
	}
	if end.Equal(next) {
		return EOF
	}
	f.setArea(getArea, area{start: get.start, next: next, end: end})
	return f.characterAt(next)
}

// read is fread, and returns where the bytes end.
func (f LibcxxFile) read(to guest.Pointer, size uint64) guest.Pointer {
	for size > 0 {
		piece := f.stream().Take(size)
		if len(piece) == 0 {
			break
		}
		f.P.Store(to, piece)
		to, size = to.Plus(len(piece)), size-uint64(len(piece))
	}
	return to
}

// unconverted returns the bytes that have been read from the file, and that the facet has yet to take.
func (f LibcxxFile) unconverted() area {
	return area{start: f.array(outerArray).start, next: f.Pointer(outerNextField), end: f.Pointer(outerEndField)}
}

func (f LibcxxFile) setUnconverted(next, end guest.Pointer) {
	f.SetPointer(outerNextField, next)
	f.SetPointer(outerEndField, end)
}

// decode fills some room from the file, and returns where the characters end.
func (f LibcxxFile) decode(room area) guest.Pointer {
	old, converter := f.unconverted(), f.converter()
	left := uint64(f.left(old))
	f.P.Move(old.start, old.next, left)
	f.P.Move(f.startState(), converter.state, uint64(stateSize(f.P.Target)))
	wanted := min(uint64(f.left(room)), f.array(outerArray).size-left)
	bytes := area{next: old.start, end: f.read(old.start.After(left), wanted)}
	filled := room.next
	if bytes.hasMore() {
		bytes.next, filled, _ = converter.convert(locale.DoIn, bytes, room) // bad bytes just end the input
	}
	f.setUnconverted(bytes.next, bytes.end)
	return filled
}

func (libcxxFileClass) pbackfail(b Buffer, c rune) rune {
	if f := (LibcxxFile{b}); f.isOpen() {
		return f.stepBack(c, Mode(f.tail().Int(openModeField))&Out != 0)
	}
	return EOF
}

func (libcxxFileClass) overflow(b Buffer, c rune) rune {
	f := LibcxxFile{b}
	if !f.isOpen() {
		return EOF
	}
	f.beginWriting()
	put := f.area(putArea)
	held := area{next: put.start, end: put.next}
	if put.next.IsNull() { // it is unbuffered, and the array is free
		held = roomAt(f.characters().start, 0)
	}
	if c != EOF {
		f.Char.Store(f.P, held.end, c)
		held.end = held.end.Plus(1)
	}
	if !f.send(held) {
		return EOF
	}
	f.setNext(putArea, put.start)
	return notEOF(c)
}

// send gives characters to the FILE, and reports whether it could.
func (f LibcxxFile) send(text area) bool {
	if !f.converts() {
		return f.write(f.text(text.next, f.left(text)).Preview())
	}
	sent, _ := f.converter().encode(text, f.array(outerArray).room(), f.write)
	return sent
}

func (class libcxxFileClass) xsputn(b Buffer, text chartype.Text) int64 {
	b.checkOutgoing(text)
	return class.baseClass.xsputn(b, text)
}

func (libcxxFileClass) sync(b Buffer) int32 {
	f := LibcxxFile{b}
	isWriting, isReading := f.activity()&Out != 0, f.activity()&In != 0
	if f.isOpen() && (isWriting && !f.endOutput() || isReading && !f.returnInput()) {
		return -1
	}
	return 0
}

func (f LibcxxFile) endOutput() bool {
	if f.used(f.area(putArea)) > 0 && f.class.overflow(f.Buffer, EOF) == EOF {
		return false
	}
	return (!f.converts() || f.converter().unshift(f.write)) && f.stream().Flush() == nil
}

// returnInput moves the file back to the get pointer, and drops what has been read ahead.
func (f LibcxxFile) returnInput() bool {
	if _, err := f.stream().Seek(-f.readAhead(), io.SeekCurrent); err != nil {
		return false
	}
	f.setUnconverted(guest.Null, guest.Null)
	f.setArea(getArea, area{})
	f.setActivity(0)
	return true
}

// readAhead returns by how many bytes the file is past the get pointer, and takes the conversion back to there.
func (f LibcxxFile) readAhead() int64 {
	get := f.area(getArea)
	if !f.converts() {
		return f.left(get)
	}
	bytes, converter := f.unconverted(), f.converter()
	if width := converter.fixedWidth(); width > 0 || !get.hasMore() {
		return f.left(bytes) + width*f.left(get)
	}
	f.P.Move(converter.state, f.startState(), uint64(stateSize(f.P.Target)))
	return f.Char.Between(bytes.start, bytes.end) - converter.length(bytes.start, bytes.next, f.used(get))
}

func (libcxxFileClass) seekoff(b Buffer, offset int64, whence int32, _ Mode) Position {
	f := LibcxxFile{b}
	width := int64(1)
	if f.converts() {
		width = f.converter().fixedWidth()
	}
	if !f.isOpen() || width == 0 && offset != 0 || f.Sync() != 0 || whence < io.SeekStart || whence > io.SeekEnd {
		return Nowhere
	}
	at, err := f.stream().Seek(offset*width, int(whence))
	if err != nil {
		return Nowhere
	}
	return positionWith(f.P, at, f.converter().state)
}

func (libcxxFileClass) seekpos(b Buffer, to Position, _ Mode) Position {
	f := LibcxxFile{b}
	if !f.isOpen() || f.Sync() != 0 {
		return Nowhere
	}
	if _, err := f.stream().Seek(to.Offset, io.SeekStart); err != nil {
		return Nowhere
	}
	f.P.Store(f.converter().state, to.encodeState(f.P.Target))
	return to
}
