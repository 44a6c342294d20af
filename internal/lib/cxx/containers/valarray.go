package containers

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// The fields of a gslice's indexer. The last three are valarrays of size_t.
const (
	indexerUses    = 0
	indexerStart   = 8
	indexerLengths = 16
	indexerStrides = 32
	indexerIndices = 48
)

// The fields of a valarray.
const (
	valarrayCountField    = 0
	valarrayElementsField = 8
)

func wordAt(words []byte, index int) uint64 { return binary.LittleEndian.Uint64(words[8*index:]) }

func valarrayWords(p *guest.Process, array guest.Pointer, count uint64) []byte {
	return p.Read(p.LoadPointer(array.Plus(valarrayElementsField)), guest.ArrayBytes(count, 8))
}

// constructValarray returns the elements, which it has checked and the caller is to fill in.
func constructValarray(p *guest.Process, array guest.Pointer, count uint64) (elements guest.Pointer, size uint64) {
	size = guest.ArrayBytes(count, 8)
	elements = itanium.New(p, size)
	p.StoreUint(array.Plus(valarrayCountField), 8, count)
	p.StorePointer(array.Plus(valarrayElementsField), elements)
	p.CheckWritable(elements, size)
	return elements, size
}

func copyValarray(p *guest.Process, to, from guest.Pointer) {
	elements, size := constructValarray(p, to, p.LoadUint(from.Plus(valarrayCountField), 8))
	p.Move(elements, p.LoadPointer(from.Plus(valarrayElementsField)), size)
}

// constructIndexer works out the indices that a gslice selects.
func constructIndexer(p *guest.Process, indexer guest.Pointer, start uint64, lengthArray, strideArray guest.Pointer) {
	p.StoreUint(indexer.Plus(indexerUses), 8, 1)
	p.StoreUint(indexer.Plus(indexerStart), 8, start)
	copyValarray(p, indexer.Plus(indexerLengths), lengthArray)
	copyValarray(p, indexer.Plus(indexerStrides), strideArray)

	dimensions := p.LoadUint(lengthArray.Plus(valarrayCountField), 8)
	lengths, strides := valarrayWords(p, lengthArray, dimensions), valarrayWords(p, strideArray, dimensions)
	count := min(dimensions, 1)
	for d := range int(dimensions) {
		count = guest.ArrayBytes(count, wordAt(lengths, d)) // a product that saturates
	}
	elements, size := constructValarray(p, indexer.Plus(indexerIndices), count)
	if count > 0 {
		p.Receive(elements, size, func(indices []byte) int { return listIndices(indices, start, lengths, strides) })
	}
}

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

func valarrayH() guest.Library {
	const array = "std::valarray<unsigned long> const&"
	return guest.Library{Header: "valarray", Functions: []guest.Function{
		guest.Proc4("std::gslice::_Indexer::_Indexer(unsigned long, "+array+", "+array+")", constructIndexer),
	}}
}
