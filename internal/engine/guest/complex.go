package guest

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Complex takes a complex number, which a target passes as two numbers, in memory, or packed in one argument.
func (c *Call) Complex(format softfloat.Format) (re, im softfloat.Float) {
	c.SkipResultPointer()
	if c.Remaining() > 0 && c.signature.Params[c.taken].Class == abi.Float {
		return c.Float().Convert(format), c.Float().Convert(format)
	}
	stride := c.strideOf(format)
	typ, words := c.next()
	if typ.Class == abi.ByValue || typ.Class == abi.Pointer {
		at := words.At(0).Pointer()
		c.process.CheckReadable(at, uint64(2*stride))
		return c.process.LoadFloat(at, format), c.process.LoadFloat(at.Plus(stride), format) // and not their padding
	}
	parts := make([]byte, 0, 2*stride)
	for _, word := range words.Bits[:typ.Words()] {
		parts = binary.LittleEndian.AppendUint64(parts, word)
	}
	parts = parts[:2*stride]
	return decodeFloat(parts, format), decodeFloat(parts[stride:], format)
}

// ReturnComplex sets a complex result.
func (c *Call) ReturnComplex(re, im softfloat.Float) {
	stride := c.strideOf(re.Format)
	parts := make([]byte, 2*stride)
	encodeFloat(parts, re)
	encodeFloat(parts[stride:], im)
	c.ReturnStruct(parts)
}

// strideOf returns the distance in bytes from the real part to the imaginary part.
func (c *Call) strideOf(format softfloat.Format) int {
	if format == softfloat.X87 {
		return c.process.Target.LongDoubleSize
	}
	return format.Bits() / 8
}
