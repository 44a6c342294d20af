package containers

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/guest"
)

func wordAt(words []byte, index int) uint64 { return binary.LittleEndian.Uint64(words[8*index:]) }

// listIndices fills an array of words, the last dimension varying fastest, and returns the size that it has filled.
// Each dimension repeats, a stride further each time, what the later ones have listed.
func listIndices(indices []byte, start uint64, lengths, strides []byte) int {
	count := uint64(len(indices) / 8)
	binary.LittleEndian.PutUint64(indices, start)
	listed := 1
	for d := len(lengths)/8 - 1; d >= 0; d-- {
		end := int(min(guest.ArrayBytes(uint64(listed), max(wordAt(lengths, d), 1)), count))
		for i := listed; i < end; i++ {
			binary.LittleEndian.PutUint64(indices[8*i:], wordAt(indices, i-listed)+wordAt(strides, d))
		}
		listed = end
	}
	return 8 * listed
}

// countIndices returns how many elements a gslice selects. The product saturates.
func countIndices(lengths []byte) uint64 {
	count := uint64(min(len(lengths), 1))
	for d := range len(lengths) / 8 {
		count = guest.ArrayBytes(count, wordAt(lengths, d))
	}
	return count
}
