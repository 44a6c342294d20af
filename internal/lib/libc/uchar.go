package libc

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

var mbrtoc32State, mbrtoc16State, c16rtombState = hiddenState("mbrtoc32"), hiddenState("mbrtoc16"), hiddenState("c16rtomb")

// Between the two halves of a character of UTF-16, a shift state has this for its count, and then one of them.
const holdsSurrogate = utf8.UTFMax

func (s *shiftState) holdSurrogate(half rune) {
	*s = shiftState{holdsSurrogate, byte(half), byte(half >> 8)}
}

func (s *shiftState) takeSurrogate() (half rune, isHeld bool) {
	if s[0] != holdsSurrogate {
		return 0, false
	}
	half, *s = rune(s[1])|rune(s[2])<<8, shiftState{}
	return half, true
}

func mbrtoc32(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) int64 {
	return shiftStateAt(p, state, mbrtoc32State).convert(p, to, 4, from, limit)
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

func mbrtoc16(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) int64 {
	unit, length := shiftStateAt(p, state, mbrtoc16State).nextUnit(p, from, limit)
	if to != 0 && from != 0 && (length >= 0 || length == restOfCharacter) {
		p.StoreUint(to, 2, uint64(unit))
	}
	return length
}

func c16rtomb(p *guest.Process, to guest.Pointer, argument uint32, stateAt guest.Pointer) int64 {
	const firstHigh, firstLow = 0xd800, 0xdc00
	state, c := shiftStateAt(p, stateAt, c16rtombState), rune(uint16(argument))
	switch high, isHeld := state.takeSurrogate(); {
	case to == 0:
	case isHeld:
		if c = utf16.DecodeRune(high, c); c == utf8.RuneError {
			return int64(errno.Fail(p, errno.EILSEQ))
		}
	case firstHigh <= c && c < firstLow:
		state.holdSurrogate(c)
		return 0
	}
	return wcrtomb(p, to, uint32(c))
}

func ucharH() guest.Library {
	return guest.Library{Header: "uchar.h", Functions: []guest.Function{
		guest.Func4("mbrtoc16", mbrtoc16),
		guest.Func4("mbrtoc32", mbrtoc32),
		guest.Func3("c16rtomb", c16rtomb),
		guest.Func2("c32rtomb", wcrtomb),
	}}
}
