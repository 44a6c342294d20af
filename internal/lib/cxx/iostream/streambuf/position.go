package streambuf

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A Position is a std::streampos: an offset and an mbstate_t.
type Position struct {
	Offset    int64
	state     int64
	restState string // the bytes of a longer mbstate_t, up to the last that is not zero
}

// Nowhere is the result of a seek that fails.
var Nowhere = Position{Offset: -1}

const (
	shortStateSize = 8
	longStateSize  = 128
)

// stateSize returns the size of an mbstate_t. A position that holds a long one is passed in memory.
func stateSize(target *abi.Target) int {
	if target.System == abi.Darwin {
		return longStateSize
	}
	return shortStateSize
}

func isInMemory(target *abi.Target) bool { return stateSize(target) == longStateSize }

// positionWith returns an offset with the mbstate_t that lies at a pointer.
func positionWith(p *guest.Process, offset int64, stateAt guest.Pointer) Position {
	state := p.Pass(stateAt, uint64(stateSize(p.Target)))
	return Position{
		Offset:    offset,
		state:     int64(binary.LittleEndian.Uint64(state)),
		restState: string(bytes.TrimRight(state[shortStateSize:], "\x00")),
	}
}

func (at Position) encodeState(target *abi.Target) []byte {
	state := make([]byte, stateSize(target))
	binary.LittleEndian.PutUint64(state, uint64(at.state))
	copy(state[shortStateSize:], at.restState)
	return state
}

// loadPosition reads one that is passed in memory.
func loadPosition(p *guest.Process, at guest.Pointer) Position {
	return positionWith(p, p.LoadInt(at.Plus(longStateSize), 8), at)
}

// encode is the inverse of loadPosition.
func (at Position) encode(target *abi.Target) []byte {
	return binary.LittleEndian.AppendUint64(at.encodeState(target), uint64(at.Offset))
}

// inOrder turns an offset and a state into the two words of a position, or back.
func inOrder(p *guest.Process, offset, state uint64) (first, second uint64) {
	if p.Target.Cxx == abi.Libcxx {
		return state, offset
	}
	return offset, state
}

func positionOfWords(p *guest.Process, first, second uint64) Position {
	offset, state := inOrder(p, first, second)
	return Position{Offset: int64(offset), state: int64(state)}
}

func (at Position) words(p *guest.Process) (first, second guest.Word) {
	low, high := inOrder(p, uint64(at.Offset), uint64(at.state))
	return guest.Number(low), guest.Number(high)
}

// TakePosition takes an argument.
func TakePosition(p *guest.Process, c *guest.Call) Position {
	if !isInMemory(p.Target) {
		first, second := c.Pair()
		return positionOfWords(p, first.Bits, second.Bits)
	}
	at := guest.Null
	if words := c.Words(); words.Len() > 0 { // a pointer, which may be byval
		at = words.At(0).Pointer()
	}
	return loadPosition(p, at)
}

// ReturnsPosition adapts a method that takes its own arguments, and whose result is a position.
func ReturnsPosition[T interface{ Process() *guest.Process }](
	name string, run func(T, *guest.Call) Position,
) member.Method[T] {
	return member.Method[T]{Name: name, ReturnsStruct: true, Run: func(this T, c *guest.Call) {
		if p, at := this.Process(), run(this, c); isInMemory(p.Target) {
			c.ReturnStruct(at.encode(p.Target))
		} else {
			c.ReturnWords(at.words(p))
		}
	}}
}

const longPositionSize = longStateSize + 8

// The signatures of seekoff and seekpos. x86-64 passes a short position as two words, and other targets as a pair.
// It passes a long one byval, and other targets as a pointer to a copy.
var (
	fourWords   = abi.Signature{Params: []abi.Type{abi.Word, abi.Word, abi.Word, abi.Word}, Result: abi.WordPair}
	pairBetween = abi.Signature{Params: []abi.Type{abi.Word, abi.WordPair, abi.Word}, Result: abi.WordPair}

	longSeekoff        = abi.Signature{Params: slices.Repeat([]abi.Type{abi.Word}, 5), StructReturn: true}
	longSeekpos        = abi.Signature{Params: slices.Repeat([]abi.Type{abi.Word}, 4), StructReturn: true}
	longSeekposByValue = abi.Signature{StructReturn: true, Params: []abi.Type{
		abi.Word, abi.Word, {Class: abi.ByValue, Size: longPositionSize, Align: 8}, abi.Word,
	}}
)

// callSeek calls a virtual function that returns a position.
func callSeek(b Buffer, slot int, signature *abi.Signature, args ...guest.Word) (at Position) {
	function := itanium.Virtual(b.P, b.This, slot)
	args = slices.Insert(args, 0, b.This.Word())
	if !signature.StructReturn {
		result := b.P.Invoke(function, signature, memory.WordsOf(args...))
		return positionOfWords(b.P, result.Bits[0], result.Bits[1])
	}
	Lend(b.P, longPositionSize, func(result guest.Pointer) {
		b.P.Invoke(function, signature, memory.WordsOf(slices.Insert(args, 0, result.Word())...))
		at = loadPosition(b.P, result)
	})
	return at
}

func (m Mode) word() guest.Word { return guest.Number(uint64(m)) }

func (foreignClass) seekoff(b Buffer, offset int64, whence int32, mode Mode) Position {
	signature := &fourWords
	if isInMemory(b.P.Target) {
		signature = &longSeekoff
	}
	return callSeek(b, seekoffSlot, signature, guest.Number(uint64(offset)), guest.Number(uint64(whence)), mode.word())
}

func (foreignClass) seekpos(b Buffer, to Position, mode Mode) (at Position) {
	short, long := &pairBetween, &longSeekpos
	if b.P.Target.Arch == abi.X8664 {
		short, long = &fourWords, &longSeekposByValue
	}
	if !isInMemory(b.P.Target) {
		first, second := to.words(b.P)
		return callSeek(b, seekposSlot, short, first, second, mode.word())
	}
	Lend(b.P, longPositionSize, func(argument guest.Pointer) {
		b.P.Store(argument, to.encode(b.P.Target))
		at = callSeek(b, seekposSlot, long, argument.Word(), mode.word())
	})
	return at
}

func seekoffMethod(names *member.Names, name string, seek func(Buffer, int64, int32, Mode) Position) method {
	return ReturnsPosition(name+"("+names.Seek+", "+names.Mode+")", func(b Buffer, c *guest.Call) Position {
		return seek(b, c.Int(8), member.Arg[int32](c), member.Arg[Mode](c))
	})
}

func seekposMethod(names *member.Names, name string, seek func(Buffer, Position, Mode) Position) method {
	return ReturnsPosition(name+"(std::fpos<__mbstate_t>, "+names.Mode+")", func(b Buffer, c *guest.Call) Position {
		return seek(b, TakePosition(b.P, c), member.Arg[Mode](c))
	})
}
