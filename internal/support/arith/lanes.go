package arith

import "unsafe"

// Bytes views words as the bytes that they hold. Every host is little-endian.
func Bytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// Pack lays a vector's lanes end to end, as they lie in memory. The slices must not overlap.
func Pack(packed, lanes []uint64, laneBits int) {
	clear(packed)
	eachPiece(len(lanes), laneBits, func(i, position, size int) {
		word, shift := position/64, position%64
		packed[word] |= lanes[i] << shift
		if shift+size > 64 {
			packed[word+1] |= lanes[i] >> (64 - shift)
		}
	})
}

// Unpack is the reverse of [Pack].
func Unpack(lanes, packed []uint64, laneBits int) {
	eachPiece(len(lanes), laneBits, func(i, position, size int) {
		word, shift := position/64, position%64
		piece := packed[word] >> shift
		if shift+size > 64 {
			piece |= packed[word+1] << (64 - shift)
		}
		lanes[i] = piece & (^uint64(0) >> (64 - size))
	})
}

// eachPiece visits each word of the unpacked lanes. It gives the word's index, the position of its bits in the
// packed form, and how many of them belong to the lane: an i100 lane has a piece of 64 bits and one of 36.
func eachPiece(words, laneBits int, visit func(i, position, size int)) {
	position, left := 0, laneBits
	for i := range words {
		size := min(left, 64)
		visit(i, position, size)
		position += size
		left -= size
		if left == 0 {
			left = laneBits
		}
	}
}
