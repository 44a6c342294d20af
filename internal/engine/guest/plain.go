package guest

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/abi"
)

// Most calls pass just the types that their function takes. Nothing has to be converted then, and an adapter
// takes each word for the value itself. That takes a fraction of the time of [Arg] and [Return].
// It indexes the slices itself, since a method of [memory.Words] would copy them and stall the processor.

func plainOf[T Param | Result]() abi.Plain {
	switch any(*new(T)).(type) {
	case bool, int32, uint32, Carried:
		return abi.Int32
	case int64, uint64:
		return abi.Int64
	case Pointer:
		return abi.Pointer64
	case float64:
		return abi.Double
	}
	return abi.NotPlain
}

// isPlain reports whether the call has a shape, and all its arguments are defined.
func (c *Call) isPlain(shape abi.Shape) bool { return c.shape == shape && shape != abi.NoShape }

// plainArg takes an argument of a call that [Call.isPlain]. The sizes are known as it is compiled, and the host
// is little-endian.
func plainArg[T Param](c *Call, index int) T {
	switch unsafe.Sizeof(*new(T)) {
	case unsafe.Sizeof(Pointer{}):
		pointer := Word{Bits: c.words.Bits[index], Tags: c.words.Tags[index]}.Pointer()
		return *(*T)(unsafe.Pointer(&pointer))
	case unsafe.Sizeof(Carried{}):
		carried := Carried{word: Word{Bits: c.words.Bits[index], Tags: c.words.Tags[index]}, argument: index + 1}
		return *(*T)(unsafe.Pointer(&carried))
	}
	return *(*T)(unsafe.Pointer(&c.words.Bits[index]))
}

func plainReturn[T Result](c *Call, value T) {
	var word Word
	switch from := unsafe.Pointer(&value); unsafe.Sizeof(value) {
	case 1:
		word.Bits = uint64(*(*uint8)(from))
	case 4:
		word.Bits = uint64(*(*uint32)(from))
	case 8:
		word.Bits = *(*uint64)(from)
	default:
		word = (*Pointer)(from).Word()
	}
	c.words.Bits[0], c.words.Tags[0] = word.Bits, word.Tags
	c.returned = true
}
