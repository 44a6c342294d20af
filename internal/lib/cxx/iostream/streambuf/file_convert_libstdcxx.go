package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// bytesCapacity is the size of the arrays that hold the file's side of a conversion.
const bytesCapacity = 8192

func (f File) converts() bool { return !f.own.Pointer(converterField).IsNull() }

func (f File) converter() converter {
	return converter{Object: f.Sibling(f.own.Pointer(converterField)), state: f.own.This.Plus(stateField)}
}

// fixedWidth returns how many bytes each character has in the file, or 0 if that varies.
func (f File) fixedWidth() int64 {
	if !f.converts() {
		return 1
	}
	return f.converter().fixedWidth()
}

func (f File) longestCharacter() int64 {
	if !f.converts() {
		return 1
	}
	return int64(max(f.converter().ask(locale.DoMaxLength), 1))
}

// decode fills the array from the file, and returns how many characters it got.
// The bytes that they came from stay at the start of their own array, for measure.
func (f File) decode(array guest.Pointer, most int64) int64 {
	for {
		bytes := f.unconverted()
		if bytes.hasMore() {
			room := area{next: array, end: f.Char.Advance(array, most)}
			next, filled, ok := f.converter().convert(locale.DoIn, bytes, room)
			f.own.SetPointer(bytesNextField, next)
			if filled.Address > array.Address {
				return f.Char.Between(array, filled)
			}
			if !ok {
				failure.Throw(f.P, "basic_filebuf::underflow invalid byte sequence in file", 0)
			}
			bytes = f.unconverted()
		}
		count := f.readBytes(bytes.end, bytes.start.Plus(bytesCapacity).Sub(bytes.end), "underflow")
		if count == 0 && bytes.hasMore() {
			failure.Throw(f.P, "basic_filebuf::underflow incomplete character in file", 0)
		}
		f.own.SetPointer(bytesEndField, bytes.end.Plus(int(count)))
		if count == 0 {
			return 0
		}
	}
}

// unconverted moves the bytes that are still to be converted to the start of their array, and returns them.
func (f File) unconverted() area {
	if f.own.Pointer(bytesField).IsNull() {
		f.own.SetPointer(bytesField, itanium.NewArray(f.P, bytesCapacity))
	}
	start, next := f.own.Pointer(bytesField), f.own.Pointer(bytesNextField)
	size := f.own.Pointer(bytesEndField).Sub(next)
	f.P.CheckWritable(start, size)
	f.P.Move(start, next, size)
	f.own.SetPointer(bytesNextField, start)
	f.own.SetPointer(bytesEndField, start.After(size))
	f.own.SetLong(startStateField, f.own.Long(stateField))
	return area{start: start, next: start, end: start.After(size)}
}

// measure returns how many bytes the first characters of the get area came from, and the state after them.
func (f File) measure(count int64) (bytes, state int64) {
	Lend(f.P, 8, func(stateAt guest.Pointer) {
		f.P.StoreInt(stateAt, 8, f.own.Long(startStateField))
		fromStart := converter{Object: f.converter().Object, state: stateAt}
		bytes = fromStart.length(f.own.Pointer(bytesField), f.own.Pointer(bytesNextField), count)
		state = f.P.LoadInt(stateAt, 8)
	})
	return bytes, state
}

// encode converts characters and writes them.
func (f File) encode(from guest.Pointer, count int64) (sent bool) {
	Lend(f.P, bytesCapacity, func(bytes guest.Pointer) {
		text, room := area{next: from, end: f.Char.Advance(from, count)}, roomAt(bytes, bytesCapacity)
		var isValid bool
		if sent, isValid = f.converter().encode(text, room, f.own.write); !isValid {
			failure.Throw(f.P, "basic_filebuf::_M_convert_to_external conversion error", 0)
		}
	})
	return sent
}
