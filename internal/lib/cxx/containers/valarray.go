package containers

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// The fields of a gslice's indexer. The last three are valarrays of size_t: a count and a pointer.
const (
	indexerUses    = 0
	indexerStart   = 8
	indexerLengths = 16
	indexerStrides = 32
	indexerIndices = 48
)

func wordAt(words []byte, index int) uint64 { return binary.LittleEndian.Uint64(words[8*index:]) }

// product saturates.
func product(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return math.MaxUint64
}

func valarrayWords(p *guest.Process, array guest.Pointer, count uint64) []byte {
	return p.Read(p.LoadPointer(array+8), product(count, 8))
}

// constructValarray returns the elements, to be filled in.
func constructValarray(p *guest.Process, array guest.Pointer, count uint64) []byte {
	size := product(count, 8)
	elements := itanium.New(p, size)
	p.StoreUint(array, 8, count)
	p.StorePointer(array+8, elements)
	return p.Write(elements, size)
}

func copyValarray(p *guest.Process, to, from guest.Pointer) {
	count := p.LoadUint(from, 8)
	copy(constructValarray(p, to, count), valarrayWords(p, from, count))
}

// constructIndexer lists the indices that a gslice selects, the last dimension varying fastest.
func constructIndexer(p *guest.Process, indexer guest.Pointer, start uint64, lengthArray, strideArray guest.Pointer) {
	p.StoreUint(indexer+indexerUses, 8, 1)
	p.StoreUint(indexer+indexerStart, 8, start)
	copyValarray(p, indexer+indexerLengths, lengthArray)
	copyValarray(p, indexer+indexerStrides, strideArray)

	dimensions := p.LoadUint(lengthArray, 8)
	lengths, strides := valarrayWords(p, lengthArray, dimensions), valarrayWords(p, strideArray, dimensions)
	count := min(dimensions, 1)
	for d := range int(dimensions) {
		count = product(count, wordAt(lengths, d))
	}
	indices := constructValarray(p, indexer+indexerIndices, count)
	if count == 0 {
		return
	}

	// Each dimension repeats, a stride further each time, what the later ones have listed.
	binary.LittleEndian.PutUint64(indices, start)
	listed := 1
	for d := int(dimensions) - 1; d >= 0; d-- {
		end := int(min(product(uint64(listed), max(wordAt(lengths, d), 1)), count))
		for i := listed; i < end; i++ {
			binary.LittleEndian.PutUint64(indices[8*i:], wordAt(indices, i-listed)+wordAt(strides, d))
		}
		listed = end
	}
}

func valarrayH() guest.Library {
	const array = "std::valarray<unsigned long> const&"
	return guest.Library{Header: "valarray", Functions: []guest.Function{
		guest.Proc4("std::gslice::_Indexer::_Indexer(unsigned long, "+array+", "+array+")", constructIndexer),
	}}
}
