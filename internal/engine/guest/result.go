package guest

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// ReturnStruct sets a result from its bytes as they lie in memory.
func (c *Call) ReturnStruct(bytes []byte) {
	if c.signature.StructReturn {
		c.process.Store(Pointer(c.words[0]), bytes)
		return
	}
	result := c.result()
	for i, b := range bytes[:min(len(bytes), int(c.signature.Result.Size))] {
		result[i/8] |= uint64(b) << (i % 8 * 8)
	}
}

// ReturnWords sets a result that comes back in several registers, such as an __int128.
func (c *Call) ReturnWords(words ...uint64) { copy(c.result(), words) }

// result marks the call as having returned, and gives the zeroed words of its result.
func (c *Call) result() []uint64 {
	c.returned = true
	result := c.words[:c.signature.Result.Words()]
	clear(result)
	return result
}

func (c *Call) returnWord(value uint64) {
	if typ := &c.signature.Result; typ.IsIntOrPointer() && typ.Size <= 8 {
		c.words[0] = value & typ.Mask()
		c.returned = true
	}
}

func (c *Call) returnDouble(value float64) {
	if typ := &c.signature.Result; typ.Class == abi.Float && typ.Format == softfloat.Double {
		c.words[0] = math.Float64bits(value)
		c.returned = true
		return
	}
	c.returnFloat(softfloat.Float{Format: softfloat.Double, Low: math.Float64bits(value)})
}

func (c *Call) returnFloat(value softfloat.Float) {
	if typ := &c.signature.Result; typ.Class == abi.Float {
		if value.Format != typ.Format {
			value = value.Convert(typ.Format)
		}
		c.ReturnWords(value.Low, value.High)
	}
}
