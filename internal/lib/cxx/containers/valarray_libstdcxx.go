package containers

import (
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
	count := countIndices(lengths)
	elements, size := constructValarray(p, indexer.Plus(indexerIndices), count)
	if count > 0 {
		p.Receive(elements, size, func(indices []byte) int { return listIndices(indices, start, lengths, strides) })
	}
}

func valarrayH() guest.Library {
	const array = "std::valarray<unsigned long> const&"
	return guest.Library{Header: "valarray", Functions: []guest.Function{
		guest.Proc4("std::gslice::_Indexer::_Indexer(unsigned long, "+array+", "+array+")", constructIndexer),
	}}
}
