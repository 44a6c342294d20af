package boehm

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A layout says which words of a block may hold pointers. The zero value has none.
type layout struct {
	descriptor uint64
	stride     uint64 // of the elements that the descriptor describes; 0 if there is only one
}

// A descriptor's low two bits say what the rest is. Front ends build the first two themselves, after gc_mark.h.
const (
	lengthTag = 0 // so many bytes at the start
	bitmapTag = 1 // the top bit stands for the first word
	longTag   = 2 // the index of one of [scanning.bitmaps]
	tagBits   = 2
	tagMask   = 1<<tagBits - 1
)

// maxBitmapBytes bounds the host's memory that long descriptors take.
const maxBitmapBytes = 64 << 20

func (c *collector) holdsPointerAt(described layout, offset uint64) bool {
	if described.stride != 0 {
		offset %= described.stride
	}
	wordSize := uint64(c.Target.PointerSize)
	word, wordBits := offset/wordSize, 8*wordSize
	switch described.descriptor & tagMask {
	case lengthTag:
		return offset < described.descriptor
	case bitmapTag:
		return word < wordBits-tagBits && described.descriptor>>(wordBits-1-word)&1 != 0
	}
	bitmap := c.bitmaps[described.descriptor>>tagBits]
	return word/8 < uint64(len(bitmap)) && bitmap[word/8]>>(word%8)&1 != 0
}

func makeDescriptor(p *guest.Process, at guest.Pointer, words uint64) uint64 {
	bitmap := append([]byte(nil), p.Read(at, words/8+min(words%8, 1))...)
	if words%8 != 0 {
		bitmap[len(bitmap)-1] &= 1<<(words%8) - 1
	}
	wordBits := 8 * uint64(p.Target.PointerSize)
	if words > wordBits-tagBits {
		return collectors.Of(p).longDescriptor(string(bitmap))
	}
	var descriptor uint64 = bitmapTag
	for word := range words {
		descriptor |= uint64(bitmap[word/8]>>(word%8)&1) << (wordBits - 1 - word)
	}
	return descriptor
}

func (c *collector) longDescriptor(bitmap string) uint64 {
	c.bitmapBytes += len(bitmap)
	if c.bitmapBytes > maxBitmapBytes {
		c.Unsupported("the program's type descriptors take over %d MiB", maxBitmapBytes>>20)
	}
	c.bitmaps = append(c.bitmaps, bitmap)
	return uint64(len(c.bitmaps)-1)<<tagBits | longTag
}

func allocateTyped(p *guest.Process, size uint64, described layout) guest.Pointer {
	c := collectors.Of(p)
	tag := described.descriptor & tagMask
	if tag > longTag || tag == longTag && described.descriptor>>tagBits >= uint64(len(c.bitmaps)) {
		p.Unsupported("the descriptor %#x is no length or bitmap, and irrun has no mark procedures",
			described.descriptor)
	}
	block := allocate(p, size, 1, normal)
	c.setLayout(block, described)
	return block
}

func mallocTyped(p *guest.Process, size, descriptor uint64) guest.Pointer {
	return allocateTyped(p, size, layout{descriptor: descriptor})
}

func callocTyped(p *guest.Process, count, size, descriptor uint64) guest.Pointer {
	largest := uint64(math.MaxUint64) >> (64 - 8*p.Target.PointerSize)
	return allocateTyped(p, min(guest.ArrayBytes(count, size), largest), layout{descriptor: descriptor, stride: size})
}

func typedFunctions() []guest.Function {
	return []guest.Function{
		guest.Func2("GC_make_descriptor", makeDescriptor),
		guest.Func2("GC_malloc_explicitly_typed", mallocTyped).Also("GC_malloc_explicitly_typed_ignore_off_page"),
		guest.Func3("GC_calloc_explicitly_typed", callocTyped),
	}
}
