package link

import (
	"encoding/binary"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
)

// A signatureTable numbers signatures, so that a call through a pointer checks one with a comparison.
type signatureTable struct {
	all     []*abi.Signature
	numbers map[string]uint16
}

// NumberSignature returns the number that stands for a signature in bytecode, and its shared copy.
func (im *Image) NumberSignature(signature abi.Signature) (uint16, *abi.Signature) {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	table, key := &im.signatures, signatureKey(&signature)
	number, known := table.numbers[key]
	if !known {
		if len(table.all) == math.MaxUint16 {
			Refuse("the program has more than %d kinds of call", math.MaxUint16)
		}
		if table.numbers == nil {
			table.numbers = map[string]uint16{}
		}
		number = uint16(len(table.all))
		table.numbers[key] = number
		signature.FindShape()
		table.all = append(table.all, &signature)
	}
	return number, table.all[number]
}

// Signatures returns those that have been numbered so far.
func (im *Image) Signatures() []*abi.Signature {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	return im.signatures.all
}

// signatureKey encodes a signature so that equal ones, and only those, have equal keys.
func signatureKey(signature *abi.Signature) string {
	key := make([]byte, 2, 64) // it starts with a byte for each flag
	if signature.Variadic {
		key[0] = 1
	}
	if signature.StructReturn {
		key[1] = 1
	}
	for _, text := range []string{signature.Mismatch, signature.Convention} {
		key = binary.AppendUvarint(key, uint64(len(text)))
		key = append(key, text...)
	}
	for _, value := range append([]abi.Type{signature.Result}, signature.Params...) {
		key = append(key, byte(value.Class), byte(value.Format), byte(value.Extension))
		for _, part := range [...]uint32{value.Bits, value.Size, value.Align} {
			key = binary.AppendUvarint(key, uint64(part))
		}
	}
	return string(key)
}
