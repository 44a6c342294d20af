package streambuf

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A Position is a std::streampos.
type Position struct {
	Offset int64
	state  int64 // an mbstate_t
}

// Nowhere is the result of a seek that fails.
var Nowhere = Position{Offset: -1}

// TakePosition takes an argument.
func TakePosition(c *guest.Call) Position {
	offset, state := c.Pair()
	return Position{Offset: int64(offset.Bits), state: int64(state.Bits)}
}

// Return makes the position the result of a call.
func (at Position) Return(c *guest.Call) {
	c.ReturnWords(guest.Number(uint64(at.Offset)), guest.Number(uint64(at.state)))
}

// The signatures of seekoff and seekpos. x86-64 passes a position as two words, and other targets as a pair.
var (
	fourWords   = abi.Signature{Params: []abi.Type{abi.Word, abi.Word, abi.Word, abi.Word}, Result: abi.WordPair}
	pairBetween = abi.Signature{Params: []abi.Type{abi.Word, abi.WordPair, abi.Word}, Result: abi.WordPair}
)

// callSeek calls a virtual function that returns a position.
func callSeek(b Buffer, slot int, signature *abi.Signature, first, second uint64, mode Mode) Position {
	args := memory.WordsOf(b.This.Word(), guest.Number(first), guest.Number(second), guest.Number(uint64(mode)))
	result := b.P.Invoke(itanium.Virtual(b.P, b.This, slot), signature, args)
	return Position{Offset: int64(result.Bits[0]), state: int64(result.Bits[1])}
}

func (foreignClass) seekoff(b Buffer, offset int64, whence int32, mode Mode) Position {
	return callSeek(b, seekoffSlot, &fourWords, uint64(offset), uint64(whence), mode)
}

func (foreignClass) seekpos(b Buffer, to Position, mode Mode) Position {
	signature := &pairBetween
	if b.P.Target.Arch == abi.X8664 {
		signature = &fourWords
	}
	return callSeek(b, seekposSlot, signature, uint64(to.Offset), uint64(to.state), mode)
}

func seekoffMethod(name string, seek func(Buffer, int64, int32, Mode) Position) method {
	return method{Name: name + "(long, std::_Ios_Seekdir, std::_Ios_Openmode)", Run: func(b Buffer, c *guest.Call) {
		seek(b, c.Int(8), member.Arg[int32](c), member.Arg[Mode](c)).Return(c)
	}}
}

func seekposMethod(name string, seek func(Buffer, Position, Mode) Position) method {
	return method{Name: name + "(std::fpos<__mbstate_t>, std::_Ios_Openmode)", Run: func(b Buffer, c *guest.Call) {
		seek(b, TakePosition(c), member.Arg[Mode](c)).Return(c)
	}}
}
