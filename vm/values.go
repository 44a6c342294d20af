package vm

import (
	"bytes"
	"fmt"
	"math"
	"math/big"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/internal/support/spell"
)

// encodeValue puts a Go value into the zeroed words that carry it across a call, as [Function.Call] lists.
func (m *Machine) encodeValue(into memory.Words, typ abi.Type, value any) error {
	words := into.Bits
	switch typ.Class {
	case abi.Void:
		if value == nil {
			return nil
		}
	case abi.Integer:
		return encodeInteger(words, int(typ.Bits), value)
	case abi.Pointer, abi.ByValue:
		if pointer, ok := value.(Pointer); ok || value == nil {
			into.Set(0, m.loans.forProgram(pointer).Word())
			if words[0] > typ.Mask() {
				return fmt.Errorf("%#x does not fit in that", words[0])
			}
			return nil
		}
	case abi.Float:
		if number, ok := floatOf(value); ok {
			if number.Format != typ.Format {
				number = number.Convert(typ.Format)
			}
			copy(words, []uint64{number.Low, number.High})
			return nil
		}
	default:
		if data, ok := value.([]byte); ok {
			if len(data) != int(typ.Size) {
				return fmt.Errorf("that takes %s, not %d", spell.Count(uint64(typ.Size), "byte"), len(data))
			}
			copy(arith.Bytes(words), data)
			return nil
		}
	}
	return wrongType(value)
}

func wrongType(value any) error {
	if value == nil {
		return fmt.Errorf("%v cannot stand for that", value)
	}
	return fmt.Errorf("a Go %T cannot stand for that", value)
}

func encodeInteger(words []uint64, bits int, value any) error {
	if truth, ok := value.(bool); ok && bits == 1 {
		if truth {
			words[0] = 1
		}
		return nil
	}
	number := integerOf(value)
	if number == nil {
		return wrongType(value)
	}
	needed := number.BitLen()
	if number.Sign() < 0 {
		needed = new(big.Int).Not(number).BitLen() + 1
	}
	if needed > bits {
		return fmt.Errorf("%v does not fit in that", number)
	}
	arith.FromBig(words, number, bits)
	return nil
}

// integerOf returns nil for what is no integer.
func integerOf(value any) *big.Int {
	switch value := value.(type) {
	case int:
		return big.NewInt(int64(value))
	case int8:
		return big.NewInt(int64(value))
	case int16:
		return big.NewInt(int64(value))
	case int32:
		return big.NewInt(int64(value))
	case int64:
		return big.NewInt(value)
	case uint8:
		return big.NewInt(int64(value))
	case uint16:
		return big.NewInt(int64(value))
	case uint32:
		return big.NewInt(int64(value))
	case uint:
		return new(big.Int).SetUint64(uint64(value))
	case uintptr:
		return new(big.Int).SetUint64(uint64(value))
	case uint64:
		return new(big.Int).SetUint64(value)
	case *big.Int:
		return value
	}
	return nil
}

func floatOf(value any) (softfloat.Float, bool) {
	switch value := value.(type) {
	case float32:
		return softfloat.Float{Format: softfloat.Single, Low: uint64(math.Float32bits(value))}, true
	case float64:
		return softfloat.Float{Format: softfloat.Double, Low: math.Float64bits(value)}, true
	}
	return softfloat.Float{}, false
}

// decodeValue is the reverse of encodeValue. Its result shares nothing with the words.
func (m *Machine) decodeValue(typ abi.Type, from memory.Words) any {
	words := from.Bits
	m.loans.lendAll(from.First(typ.Words()).Contents())
	switch typ.Class {
	case abi.Void:
		return nil
	case abi.Integer:
		return decodeInteger(int(typ.Bits), words[:typ.Words()])
	case abi.Pointer, abi.ByValue:
		pointer := from.At(0).Pointer()
		pointer.Address &= typ.Mask()
		return m.loans.lend(pointer)
	case abi.Float:
		return decodeFloat(typ.Format, words[:typ.Words()])
	}
	return bytes.Clone(arith.Bytes(words)[:typ.Size])
}

func decodeInteger(bits int, words []uint64) any {
	switch word := words[0]; {
	case bits == 1:
		return word&1 != 0
	case bits == 8:
		return int8(word)
	case bits == 16:
		return int16(word)
	case bits == 32:
		return int32(word)
	case bits <= 64:
		return int64(word) << (64 - bits) >> (64 - bits)
	}
	return arith.ToSignedBig(words, bits)
}

func decodeFloat(format softfloat.Format, words []uint64) any {
	switch format {
	case softfloat.Single:
		return math.Float32frombits(uint32(words[0]))
	case softfloat.Double:
		return math.Float64frombits(words[0])
	}
	var halves [2]uint64
	copy(halves[:], words)
	return softfloat.Float{Format: format, Low: halves[0], High: halves[1]}.Float64()
}
