package libc

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

var (
	mbrtoc32State = hiddenState("mbrtoc32")
	mbrtoc16State = hiddenState("mbrtoc16")
	c16rtombState = hiddenState("c16rtomb")
)

// Between the two halves of a surrogate pair, a shift state holds this in place of a count, and then one half.
const holdsSurrogate = utf8.UTFMax

func (s *shiftState) holdSurrogate(half rune) {
	*s = shiftState{holdsSurrogate, byte(half), byte(half >> 8)}
}

func (s *shiftState) takeSurrogate() (half rune, isHeld bool) {
	if s[0] != holdsSurrogate {
		return 0, false
	}
	half = rune(s[1]) | rune(s[2])<<8
	*s = shiftState{}
	return half, true
}

func mbrtoc32(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) (length int64) {
	updateShiftState(p, state, mbrtoc32State, func(s *shiftState) { length = s.convert(p, to, 4, from, limit) })
	return length
}

// nextUnit reads a character, and keeps its second half, if it has one, for the next call.
func (s *shiftState) nextUnit(p *guest.Process, from guest.Pointer, limit uint64) (unit rune, length int64) {
	if low, isHeld := s.takeSurrogate(); isHeld {
		return low, restOfCharacter
	}
	c, length := s.restart(p, from, limit)
	if utf16.RuneLen(rune(c)) < 2 {
		return rune(c), length
	}
	high, low := utf16.EncodeRune(rune(c))
	s.holdSurrogate(low)
	return high, length
}

func mbrtoc16(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) (length int64) {
	var unit rune
	updateShiftState(p, state, mbrtoc16State, func(s *shiftState) { unit, length = s.nextUnit(p, from, limit) })
	hasUnit := length >= 0 || length == restOfCharacter
	if !to.IsNull() && !from.IsNull() && hasUnit {
		p.StoreUint(to, 2, uint64(unit))
	}
	return length
}

// encodeUnit writes the character that a unit of UTF-16 completes, or keeps a first half for the next call.
func (s *shiftState) encodeUnit(p *guest.Process, to guest.Pointer, unit rune) int64 {
	const firstHigh, firstLow = 0xd800, 0xdc00
	high, isHeld := s.takeSurrogate()
	switch {
	case to.IsNull(): // the call only resets the state
	case isHeld:
		unit = utf16.DecodeRune(high, unit)
		if unit == utf8.RuneError {
			return int64(errno.Fail(p, errno.EILSEQ))
		}
	case firstHigh <= unit && unit < firstLow:
		s.holdSurrogate(unit)
		return 0
	}
	return wcrtomb(p, to, uint32(unit))
}

func c16rtomb(p *guest.Process, to guest.Pointer, unit uint32, state guest.Pointer) (length int64) {
	updateShiftState(p, state, c16rtombState, func(s *shiftState) { length = s.encodeUnit(p, to, rune(uint16(unit))) })
	return length
}

func ucharH() guest.Library {
	return guest.Library{Header: "uchar.h", Functions: []guest.Function{
		guest.Func4("mbrtoc16", mbrtoc16),
		guest.Func4("mbrtoc32", mbrtoc32),
		guest.Func3("c16rtomb", c16rtomb),
		guest.Func2("c32rtomb", wcrtomb),
	}}
}
