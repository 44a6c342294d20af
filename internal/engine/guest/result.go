package guest

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// ReturnStruct sets a result that holds no pointers, from its bytes as they lie in memory.
func (c *Call) ReturnStruct(bytes []byte) {
	if c.signature.StructReturn {
		c.process.Store(c.words.At(0).Pointer(), bytes)
		return
	}
	result := c.result()
	for i, b := range bytes[:min(len(bytes), int(c.signature.Result.Size))] {
		result.Bits[i/8] |= uint64(b) << (i % 8 * 8)
	}
}

// ReturnWords sets a result that comes back in several registers, such as an __int128.
func (c *Call) ReturnWords(words ...Word) {
	result := c.result()
	for i := range min(len(words), result.Len()) {
		result.Set(i, words[i])
	}
}

// ReturnAll is ReturnWords for a run of them.
func (c *Call) ReturnAll(words memory.Words) { c.result().CopyFrom(words) }

// result marks the call as having returned, and gives the zeroed words of its result.
func (c *Call) result() memory.Words {
	c.returned = true
	result := c.words.First(c.signature.Result.Words())
	result.Clear()
	return result
}

func (c *Call) returnWord(value Word) {
	if typ := &c.signature.Result; typ.IsIntOrPointer() && typ.Size <= 8 {
		c.words.Bits[0], c.words.Tags[0] = value.Bits&typ.Mask(), value.Tags
		c.returned = true
	}
}

func (c *Call) returnDouble(value float64) {
	if typ := &c.signature.Result; typ.Class == abi.Float && typ.Format == softfloat.Double {
		c.words.Set(0, Number(math.Float64bits(value)))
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
		c.ReturnWords(Number(value.Low), Number(value.High))
	}
}
