package guest

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
)

// Most calls pass just the types that their function takes. Nothing has to be converted then, and an adapter takes each
// word for the value itself, by a function that it has chosen beforehand. That is quicker than [Arg] and [Return].

// isPlain reports whether the call has a shape, and all its arguments are defined.
func (c *Call) isPlain(shape abi.Shape) bool { return c.shape == shape && shape != abi.NoShape }

// plainWord indexes the slices itself, since a method of [memory.Words] would copy them and stall the processor.
func (c *Call) plainWord(index int) Word {
	return Word{Bits: c.words.Bits[index], Tags: c.words.Tags[index]}
}

func (c *Call) returnPlain(word Word) {
	c.words.Bits[0], c.words.Tags[0], c.returned = word.Bits, word.Tags, true
}

// plainParam returns the type that a call must pass for a parameter, and how to take that from a plain one.
func plainParam[T Param]() (abi.Plain, func(c *Call, index int) T) {
	plain, take := abi.Int32, any(nil)
	switch any(*new(T)).(type) {
	case int32:
		take = func(c *Call, index int) int32 { return int32(c.words.Bits[index]) }
	case uint32:
		take = func(c *Call, index int) uint32 { return uint32(c.words.Bits[index]) }
	case Carried:
		take = func(c *Call, index int) Carried { return Carried{word: c.plainWord(index), argument: index + 1} }
	case int64:
		plain, take = abi.Int64, func(c *Call, index int) int64 { return int64(c.words.Bits[index]) }
	case uint64:
		plain, take = abi.Int64, func(c *Call, index int) uint64 { return c.words.Bits[index] }
	case Pointer:
		plain, take = abi.Pointer64, func(c *Call, index int) Pointer { return c.plainWord(index).Pointer() }
	case float64:
		plain, take = abi.Double, func(c *Call, index int) float64 { return math.Float64frombits(c.words.Bits[index]) }
	default:
		return abi.NotPlain, nil
	}
	return plain, take.(func(*Call, int) T)
}

// plainResult is plainParam for a result.
func plainResult[T Result]() (abi.Plain, func(c *Call, value T)) {
	plain, give := abi.Int32, any(nil)
	switch any(*new(T)).(type) {
	case int32:
		give = func(c *Call, value int32) { c.returnPlain(Number(uint64(uint32(value)))) }
	case uint32:
		give = func(c *Call, value uint32) { c.returnPlain(Number(uint64(value))) }
	case int64:
		plain, give = abi.Int64, func(c *Call, value int64) { c.returnPlain(Number(uint64(value))) }
	case uint64:
		plain, give = abi.Int64, func(c *Call, value uint64) { c.returnPlain(Number(value)) }
	case Pointer:
		plain, give = abi.Pointer64, func(c *Call, value Pointer) { c.returnPlain(value.Word()) }
	case float64:
		plain, give = abi.Double, func(c *Call, value float64) { c.returnPlain(Number(math.Float64bits(value))) }
	default:
		return abi.NotPlain, nil
	}
	return plain, give.(func(*Call, T))
}
