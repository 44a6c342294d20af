package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// The virtual functions of a std::codecvt.
const (
	outSlot = itanium.FirstVirtualSlot + iota
	unshiftSlot
	inSlot
	encodingSlot
	alwaysNoconvSlot
	lengthSlot
	maxLengthSlot
)

// The results of a conversion, after those for done and partly done.
const (
	conversionError = 2
	noConversion    = 3
)

// bytesCapacity is the size of the arrays that hold the file's side of a conversion.
const bytesCapacity = 8192

// converterOf returns the facet that stands between a filebuf and its file, or null if none is needed.
func converterOf(o member.Object, in guest.Pointer) guest.Pointer {
	facet := locale.Codecvt(o.P, o.Char, in)
	if itanium.AskVirtual(o.P, facet, alwaysNoconvSlot).Bits&1 != 0 {
		return guest.Null
	}
	return facet
}

func (f File) converts() bool { return !f.own.Pointer(converterField).IsNull() }

func (f File) callConverter(slot int, args ...guest.Word) int32 {
	return int32(itanium.AskVirtual(f.P, f.own.Pointer(converterField), slot, args...).Bits)
}

// fixedWidth returns how many bytes each character has in the file, or 0 if that varies.
func (f File) fixedWidth() int64 {
	if !f.converts() {
		return 1
	}
	return int64(max(f.callConverter(encodingSlot), 0))
}

func (f File) longestCharacter() int64 {
	if !f.converts() {
		return 1
	}
	return int64(max(f.callConverter(maxLengthSlot), 1))
}

// convert calls do_in or do_out for as much of one area as fits in another, and returns where it stopped in each.
func (f File) convert(slot int, from, to area) (fromNext, toNext guest.Pointer, ok bool) {
	var result int32
	Lend(f.P, 16, func(locals guest.Pointer) {
		fromStop, toStop := locals, locals.Plus(8)
		result = f.callConverter(slot, f.own.This.Plus(stateField).Word(),
			from.next.Word(), from.end.Word(), fromStop.Word(),
			to.next.Word(), to.end.Word(), toStop.Word())
		fromNext, toNext = f.P.LoadPointer(fromStop), f.P.LoadPointer(toStop)
	})
	if result == noConversion {
		size := min(from.end.Sub(from.next), to.end.Sub(to.next))
		f.P.CheckWritable(to.next, size)
		f.P.Move(to.next, from.next, size)
		return from.next.After(size), to.next.After(size), true
	}
	return fromNext, toNext, result != conversionError
}

// decode fills the array from the file, and returns how many characters it got.
// The bytes that they came from stay at the start of their own array, for measure.
func (f File) decode(array guest.Pointer, most int64) int64 {
	for {
		bytes := f.unconverted()
		if bytes.hasMore() {
			next, filled, ok := f.convert(inSlot, bytes, area{next: array, end: f.Char.Advance(array, most)})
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
		first, last := f.own.Pointer(bytesField), f.own.Pointer(bytesNextField)
		most := guest.Number(uint64(count))
		bytes = int64(f.callConverter(lengthSlot, stateAt.Word(), first.Word(), last.Word(), most))
		state = f.P.LoadInt(stateAt, 8)
	})
	return bytes, state
}

// encode converts characters and writes them.
func (f File) encode(from guest.Pointer, count int64) bool {
	rest := area{next: from, end: f.Char.Advance(from, count)}
	sent := true
	Lend(f.P, bytesCapacity, func(bytes guest.Pointer) {
		for sent && rest.hasMore() {
			next, filled, ok := f.convert(outSlot, rest, area{next: bytes, end: bytes.Plus(bytesCapacity)})
			if !ok {
				failure.Throw(f.P, "basic_filebuf::_M_convert_to_external conversion error", 0)
			}
			hasAdvanced := next.Address > rest.next.Address
			sent = hasAdvanced && f.own.write(f.P.Pass(bytes, filled.Sub(bytes)))
			rest.next = next
		}
	})
	return sent
}

// unshift writes the bytes that take a stateful encoding back to its first state.
func (f File) unshift() (sent bool) {
	const longest = 128
	Lend(f.P, longest+8, func(bytes guest.Pointer) {
		end := bytes.Plus(longest)
		stop := end // the pointer that the facet sets lies after the bytes
		state := f.own.This.Plus(stateField)
		switch f.callConverter(unshiftSlot, state.Word(), bytes.Word(), end.Word(), stop.Word()) {
		case noConversion:
			sent = true
		case conversionError:
			sent = false
		default:
			sent = f.own.write(f.P.Pass(bytes, f.P.LoadPointer(stop).Sub(bytes)))
		}
	})
	return sent
}
