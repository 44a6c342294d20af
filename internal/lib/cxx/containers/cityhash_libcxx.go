package containers

import (
	"encoding/binary"
	"math/bits"
)

// A cityText is bytes to hash with CityHash64, in the early version that libc++'s ABI has fixed.
// The order in which an unordered container lists its strings depends on every bit.
type cityText []byte

const (
	city0 = 0xc3a5c85c97cb3127
	city1 = 0xb492b66fbe98f273
	city2 = 0x9ae16a3b2f90404f
	city3 = 0xc949d7c7509e6557
)

func (t cityText) word(offset int) uint64 { return binary.LittleEndian.Uint64(t[offset:]) }

// wordBeforeEnd returns the word that begins so many bytes before the end.
func (t cityText) wordBeforeEnd(distance int) uint64 { return t.word(len(t) - distance) }

func rotateRight(x uint64, by int) uint64 { return bits.RotateLeft64(x, -by) }

func foldHigh(x uint64) uint64 { return x ^ x>>47 }

func mixPair(u, v uint64) uint64 {
	const multiplier = 0x9ddfea08eb382d69
	return foldHigh((v^foldHigh((u^v)*multiplier))*multiplier) * multiplier
}

func (t cityText) hash() uint64 {
	switch size := uint64(len(t)); {
	case size == 0:
		return city2
	case size < 4:
		low, high := uint64(t[0])|uint64(t[size/2])<<8, size+uint64(t[size-1])<<2
		return foldHigh(low*city2^high*city3) * city2
	case size <= 8:
		first, last := binary.LittleEndian.Uint32(t), binary.LittleEndian.Uint32(t[size-4:])
		return mixPair(size+uint64(first<<3), uint64(last)) // libc++ loses the three top bits here
	case size <= 16:
		last := t.wordBeforeEnd(8)
		return mixPair(t.word(0), rotateRight(last+size, len(t))) ^ last
	case size <= 32:
		first, second, last := t.word(0)*city1, t.word(8), t.wordBeforeEnd(8)*city2
		return mixPair(rotateRight(first-second, 43)+rotateRight(last, 30)+t.wordBeforeEnd(16)*city0,
			first+rotateRight(second^city3, 20)-last+size)
	case size <= 64:
		head := t.digestHalf(t.word(0)+(size+t.wordBeforeEnd(16))*city0, t.word(24), 8)
		tail := t.digestHalf(t.word(16)+t.wordBeforeEnd(32), t.word(24)+t.wordBeforeEnd(8), len(t)-24)
		mixed := foldHigh((head.low+tail.high)*city2 + (tail.low+head.high)*city0)
		return foldHigh(mixed*city0+head.high) * city2
	}
	return t.hashLong()
}

// A cityDigest is what 32 bytes come to.
type cityDigest struct{ low, high uint64 }

// digestHalf digests half of a middling text, given its outer words and where the two inner ones are.
func (t cityText) digestHalf(first, last uint64, inner int) cityDigest {
	second := first + t.word(inner)
	third := second + t.word(inner+8)
	return cityDigest{
		low:  third + last,
		high: rotateRight(first+last, 52) + rotateRight(first, 37) + rotateRight(second, 7) + rotateRight(third, 31),
	}
}

// digest digests the first 32 bytes, with two seeds.
func (t cityText) digest(a, b uint64) cityDigest {
	first, last := a+t.word(0), t.word(24)
	third := first + t.word(8) + t.word(16)
	return cityDigest{low: third + last, high: rotateRight(b+first+last, 21) + rotateRight(third, 44) + first}
}

// hashLong seeds its state from the last 64 bytes, and then takes each block of 64 that does not reach the end.
func (t cityText) hashLong() uint64 {
	size := uint64(len(t))
	x, y := t.wordBeforeEnd(40), t.wordBeforeEnd(16)+t.wordBeforeEnd(56)
	z := mixPair(t.wordBeforeEnd(48)+size, t.wordBeforeEnd(24))
	v, w := t[size-64:].digest(size, z), t[size-32:].digest(y+city1, x)
	x = x*city1 + t.word(0)
	for ; len(t) > 64; t = t[64:] {
		x = rotateRight(x+y+v.low+t.word(8), 37)*city1 ^ w.high
		y = rotateRight(y+v.high+t.word(48), 42)*city1 + v.low + t.word(40)
		z = rotateRight(z+w.low, 33) * city1
		v, w = t.digest(v.high*city1, x+w.low), t[32:].digest(z+w.high, y+t.word(16))
		x, z = z, x
	}
	return mixPair(mixPair(v.low, w.low)+foldHigh(y)*city1+z, mixPair(v.high, w.high)+x)
}
