// Package hostmem takes address space from the operating system, outside Go's heap.
// It starts as zeros, costs memory only where it is touched, and never moves.
package hostmem

import (
	"fmt"
	"unsafe"
)

// An Array is reserved room for values that hold no Go pointers.
type Array[T any] struct {
	// Items spans the whole reservation, but only committed items may be touched.
	Items []T
	bytes []byte
}

// Reserve sets aside room for count items.
func Reserve[T any](count uint64) (Array[T], error) {
	bytes, err := reserve(count * sizeOf[T]())
	if err != nil {
		return Array[T]{}, fmt.Errorf("cannot reserve %d bytes of address space: %w", count*sizeOf[T](), err)
	}
	return Array[T]{unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), count), bytes}, nil
}

// PartOf returns count items at an offset in a reservation. They are given back with the whole.
func PartOf[T any](whole *Array[byte], offset, count uint64) Array[T] {
	bytes := whole.bytes[offset:][:count*sizeOf[T]()]
	return Array[T]{unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), count), bytes}
}

// AmpleRoom is the most that [Room] returns.
const AmpleRoom = 64 << 30

// Room returns about how much address space can be reserved, which is little under ulimit -v.
// It looks no further than is of use to one machine.
func Room() uint64 {
	for room := uint64(AmpleRoom); room > 1<<20; room -= room / 8 {
		if bytes, err := reserve(room); err == nil && release(bytes) == nil {
			return room
		}
	}
	return 0
}

// Commit makes the first count items usable, or returns false if the system has no room.
func (a *Array[T]) Commit(count uint64) bool { return a.CommitRange(0, count) }

// CommitRange is Commit for the items from start up to end.
func (a *Array[T]) CommitRange(start, end uint64) bool {
	return end <= uint64(len(a.Items)) && (start >= end || commit(a.bytes[start*sizeOf[T]():end*sizeOf[T]()]))
}

// Release gives everything back. It does nothing to an array that holds nothing.
func (a *Array[T]) Release() error {
	bytes := a.bytes
	*a = Array[T]{}
	if bytes == nil {
		return nil
	}
	return release(bytes)
}

func sizeOf[T any]() uint64 {
	var item T
	return uint64(unsafe.Sizeof(item))
}
