package guest

import (
	"encoding/binary"
	"math/bits"
)

// A comparison returns the difference of the first bytes that differ, as glibc's do.
// Those two and the bytes before them decide the result. The bytes after them do not.

// CompareBytes is memcmp. It checks both ranges in full, as C allows.
func (p *Process) CompareBytes(left, right Pointer, size uint64) int32 {
	a, b := p.readable(left, size), p.readable(right, size)
	i := mismatch(a, b, false)
	p.decideBoth(left, right, min(uint64(i)+1, size))
	if i < len(a) {
		return int32(a[i]) - int32(b[i])
	}
	return 0
}

// CompareStrings is strncmp. It faults only if it reaches the end of an object before it knows the result.
func (p *Process) CompareStrings(left, right Pointer, limit uint64) int32 {
	a, b := p.memory.Rest(left), p.memory.Rest(right)
	common := min(uint64(min(len(a), len(b))), limit)
	i := mismatch(a[:common], b, true)
	p.decideBoth(left, right, min(uint64(i)+1, common))
	switch {
	case uint64(i) < common:
		return int32(a[i]) - int32(b[i])
	case common == limit: // equal as far as the limit
	case i == len(a):
		p.overrun(left)
	default:
		p.overrun(right)
	}
	return 0
}

func (p *Process) decideBoth(left, right Pointer, size uint64) {
	p.decide(left, size)
	p.decide(right, size)
}

// mismatch returns the index of the first byte that differs, or that is a NUL if those end the comparison.
// It is the length of a if there is none. It compares eight bytes at a time while it can.
func mismatch(a, b []byte, stopAtNUL bool) int {
	const lowBits, highBits = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(a); i += 8 {
		word := binary.LittleEndian.Uint64(a[i:])
		stops := word ^ binary.LittleEndian.Uint64(b[i:])
		if stopAtNUL {
			stops |= (word - lowBits) &^ word & highBits // the lowest bit set is in the first zero byte
		}
		if stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	for i < len(a) && a[i] == b[i] && (a[i] != 0 || !stopAtNUL) {
		i++
	}
	return i
}
