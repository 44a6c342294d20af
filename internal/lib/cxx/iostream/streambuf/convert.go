package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// The results of a conversion, after those for done and partly done.
const (
	conversionError = 2
	noConversion    = 3
)

// converterOf returns the facet that stands between a buffer and its file, or null if none is needed.
func converterOf(o member.Object, in guest.Pointer) guest.Pointer {
	facet := locale.Codecvt(o.P, o.Char, in)
	if locale.AskCodecvt(o.P, facet, locale.DoAlwaysNoconv)&1 != 0 {
		return guest.Null
	}
	return facet
}

// A converter is a codecvt facet, with the mbstate_t of one conversion.
type converter struct {
	member.Object
	state guest.Pointer
}

func (c converter) ask(function locale.CodecvtFunction, args ...guest.Word) int32 {
	return locale.AskCodecvt(c.P, c.This, function, args...)
}

// fixedWidth returns how many bytes each character has in the file, or 0 if that varies.
func (c converter) fixedWidth() int64 { return int64(max(c.ask(locale.DoEncoding), 0)) }

// length returns how many of some bytes make so many characters.
func (c converter) length(first, last guest.Pointer, count int64) int64 {
	return int64(c.ask(locale.DoLength, c.state.Word(), first.Word(), last.Word(), guest.Number(uint64(count))))
}

func roomAt(at guest.Pointer, size uint64) area {
	return area{start: at, next: at, end: at.After(size)}
}

// convert calls do_in or do_out for as much of one area as fits in another, and returns where it stopped in each.
func (c converter) convert(
	function locale.CodecvtFunction, from, to area,
) (fromNext, toNext guest.Pointer, ok bool) {
	var result int32
	Lend(c.P, 16, func(locals guest.Pointer) {
		fromStop, toStop := locals, locals.Plus(8)
		result = c.ask(function, c.state.Word(),
			from.next.Word(), from.end.Word(), fromStop.Word(),
			to.next.Word(), to.end.Word(), toStop.Word())
		fromNext, toNext = c.P.LoadPointer(fromStop), c.P.LoadPointer(toStop)
	})
	if result == noConversion {
		size := min(from.end.Sub(from.next), to.end.Sub(to.next))
		c.P.CheckWritable(to.next, size)
		c.P.Move(to.next, from.next, size)
		return from.next.After(size), to.next.After(size), true
	}
	return fromNext, toNext, result != conversionError
}

// encode converts a text, as much at a time as fits in some room, and writes the bytes.
func (c converter) encode(text, room area, write func([]byte) bool) (sent, isValid bool) {
	for text.hasMore() {
		next, filled, ok := c.convert(locale.DoOut, text, room)
		if !ok {
			return false, false
		}
		hasAdvanced := next.Address > text.next.Address
		if !hasAdvanced || !write(c.P.Pass(room.next, filled.Sub(room.next))) {
			return false, true
		}
		text.next = next
	}
	return true, true
}

// unshift writes the bytes that take a stateful encoding back to its first state.
func (c converter) unshift(write func([]byte) bool) (sent bool) {
	const longest = 128
	Lend(c.P, longest+8, func(bytes guest.Pointer) {
		end := bytes.Plus(longest)
		stop := end // the pointer that the facet sets lies after the bytes
		switch c.ask(locale.DoUnshift, c.state.Word(), bytes.Word(), end.Word(), stop.Word()) {
		case noConversion:
			sent = true
		case conversionError:
			sent = false
		default:
			sent = write(c.P.Pass(bytes, c.P.LoadPointer(stop).Sub(bytes)))
		}
	})
	return sent
}
