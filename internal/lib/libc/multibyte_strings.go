package libc

import (
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
)

// decodeString returns the count of characters, and where it stopped: null if at the string's end.
// With no destination it only counts.
func (s *shiftState) decodeString(p *guest.Process, to, from guest.Pointer, limit, room uint64) (int64, guest.Pointer) {
	count := uint64(0)
	for ; to.IsNull() || count < room; count++ {
		p.Pace(count)
		c, length := s.decode(p, from, limit)
		switch {
		case length == invalidSequence:
			return invalidSequence, from
		case length == incompleteSequence:
			return int64(count), from.After(limit)
		case !to.IsNull():
			wide.store(p, wide.plus(p, to, count), c)
		}
		if c == 0 {
			return int64(count), guest.Null
		}
		from, limit = from.Plus(int(length)), limit-uint64(length)
	}
	return int64(count), from
}

// encodeString is the inverse of decodeString. It writes no part of a character that does not fit.
func encodeString(p *guest.Process, to, from guest.Pointer, limit, room uint64) (int64, guest.Pointer) {
	text := wide.open(p, from)
	var used, i uint64
	for ; i < limit && (to.IsNull() || used < room); i++ {
		sequence := encodeChar(p, new([utf8.UTFMax]byte), text.Char(i))
		size := uint64(len(sequence))
		switch {
		case sequence == nil:
			return invalidSequence, text.Pointer(i)
		case !to.IsNull() && used+size > room:
			return int64(used), text.Pointer(i)
		case !to.IsNull():
			p.Store(to.After(used), sequence)
		}
		if sequence[0] == 0 {
			return int64(used), guest.Null
		}
		used += size
	}
	return int64(used), text.Pointer(i)
}

func mbstowcs(p *guest.Process, to, from guest.Pointer, room uint64) int64 {
	count, _ := new(shiftState).decodeString(p, to, from, noLimit, room)
	return count
}

var mbsrtowcsState = hiddenState("mbsrtowcs")

func mbsnrtowcs(p *guest.Process, to, source guest.Pointer, limit, room uint64, stateAt guest.Pointer) int64 {
	stateAt = shiftStateAt(p, stateAt, mbsrtowcsState)
	p.CheckWritable(stateAt, shiftStateSize)
	state := shiftState(p.Read(stateAt, shiftStateSize)) // a copy, since a call that only counts must not change it
	count, rest := state.decodeString(p, to, p.LoadPointer(source), limit, room)
	if !to.IsNull() {
		p.StorePointer(source, rest)
		p.Store(stateAt, state[:])
	}
	return count
}

func mbsrtowcs(p *guest.Process, to, source guest.Pointer, room uint64, state guest.Pointer) int64 {
	return mbsnrtowcs(p, to, source, noLimit, room, state)
}

func wcstombs(p *guest.Process, to, from guest.Pointer, room uint64) int64 {
	count, _ := encodeString(p, to, from, noLimit, room)
	return count
}

func wcsnrtombs(p *guest.Process, to, source guest.Pointer, limit, room uint64) int64 {
	count, rest := encodeString(p, to, p.LoadPointer(source), limit, room)
	if !to.IsNull() {
		p.StorePointer(source, rest)
	}
	return count
}

func wcsrtombs(p *guest.Process, to, source guest.Pointer, room uint64) int64 {
	return wcsnrtombs(p, to, source, noLimit, room)
}

func multibyteStringsH() guest.Library {
	return guest.Library{Header: "wchar.h", Functions: []guest.Function{
		guest.Func3("mbstowcs", mbstowcs),
		guest.Func4("mbsrtowcs", mbsrtowcs).Also("__mbsrtowcs_chk"),
		guest.Func5("mbsnrtowcs", mbsnrtowcs).Also("__mbsnrtowcs_chk"),
		guest.Func3("wcstombs", wcstombs),
		guest.Func3("wcsrtombs", wcsrtombs).Also("__wcsrtombs_chk"),
		guest.Func4("wcsnrtombs", wcsnrtombs).Also("__wcsnrtombs_chk"),
	}}
}
