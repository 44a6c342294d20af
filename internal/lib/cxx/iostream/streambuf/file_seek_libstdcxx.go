package streambuf

import (
	"io"

	"github.com/irrun/irrun/internal/engine/guest"
)

func (fileClass) seekoff(b Buffer, offset int64, whence int32, _ Mode) Position {
	f := b.asFile()
	width := f.fixedWidth()
	switch {
	case !f.own.isOpen() || offset != 0 && width == 0:
		return Nowhere
	case whence != io.SeekCurrent:
		return f.seek(offset*width, whence, 0)
	case offset == 0 && (!f.converts() || !f.own.Bool(writingField)):
		return f.tell()
	}
	ahead, state := f.readAhead()
	return f.seek(offset*width-ahead, whence, state)
}

func (fileClass) seekpos(b Buffer, to Position, _ Mode) Position {
	if f := b.asFile(); f.own.isOpen() {
		return f.seek(to.Offset, io.SeekStart, to.state)
	}
	return Nowhere
}

// tell returns the position of the next character, and leaves the areas as they are.
func (f File) tell() Position {
	at := f.own.seek(0, io.SeekCurrent)
	if at < 0 {
		return Nowhere
	}
	ahead, state := f.readAhead()
	return Position{Offset: at - ahead + f.used(f.area(putArea)), state: state}
}

// readAhead returns by how many bytes the file is past the get pointer, and the state of the conversion there.
func (f File) readAhead() (bytes, state int64) {
	switch get := f.area(getArea); {
	case !f.own.Bool(readingField):
		return 0, 0
	case !f.converts():
		return f.left(get), 0
	default:
		used, state := f.measure(f.used(get))
		return int64(f.own.Pointer(bytesEndField).Sub(f.own.Pointer(bytesField))) - used, state
	}
}

// returnInput moves the file back to the get pointer.
func (f File) returnInput() Position {
	ahead, state := f.readAhead()
	return f.reposition(-ahead, io.SeekCurrent, state)
}

func (f File) seek(offset int64, whence int32, state int64) Position {
	if !f.endOutput() {
		return Nowhere
	}
	return f.reposition(offset, whence, state)
}

// reposition moves the file, and drops whatever is held.
func (f File) reposition(offset int64, whence int32, state int64) Position {
	at := f.own.seek(offset, whence)
	if at < 0 {
		return Nowhere
	}
	f.goIdle()
	f.own.Clear(bytesNextField, fileFieldsSize)
	f.own.SetLong(stateField, state)
	return Position{Offset: at, state: state}
}

// endOutput writes what is held, and then what takes the encoding back to its first state.
func (f File) endOutput() bool {
	if (fileClass{}).sync(f.Buffer) != 0 {
		return false
	}
	needsUnshift := f.own.Bool(writingField) && f.converts()
	return !needsUnshift || f.converter().unshift(f.own.write)
}

// imbue finishes with the old converter: input that it has read ahead goes back to the file, and output is written.
func (fileClass) imbue(b Buffer, with guest.Pointer) {
	f := b.asFile()
	converter := converterOf(f.Object, with)
	if converter.Equal(f.own.Pointer(converterField)) {
		return
	}
	if f.own.Bool(readingField) {
		f.returnInput()
	} else if f.own.Bool(writingField) && f.endOutput() {
		f.goIdle()
	}
	f.own.SetPointer(converterField, converter)
}
