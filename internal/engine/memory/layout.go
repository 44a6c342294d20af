package memory

import "github.com/irrun/irrun/heap"

// The space is 4 GiB at most, and an address's low half is its place there. From the bottom up lie the null zone,
// the functions and globals, the library's own objects, the heap, the stacks of threads, and the main stack.
//
// On a 64-bit target an address has a high half too, as it would on Linux: one for the stack, and one for all the rest.
// No small integer then looks like an address. Code that only lays things out, allocators included, works with
// the low halves.
const (
	// nullZone is left empty, so that a field or element of null is known for one.
	nullZone = 1 << 20
	// spaceEnd keeps an address one past any object within 32 bits.
	spaceEnd     = 1<<32 - regionAlign
	regionAlign  = 1 << 16
	runtimeBytes = 32 << 20
	maxFiberRoom = 1 << 30

	imageBase = 0x55d4 << 32
	stackBase = 0x7ffc << 32
)

// LowestAddress is a bound below which nothing lies, on any target.
const LowestAddress = nullZone

// AddressBits is how many bits an address needs on a 64-bit target. A program may keep what it likes in the others.
const AddressBits = 47

// A window gives low addresses their high halves.
type window struct {
	isNarrow   bool   // the target has 32-bit pointers
	stackStart uint64 // a low address
}

func (w window) widen(low uint64) uint64 {
	switch {
	case w.isNarrow:
		return low
	case low >= w.stackStart:
		return stackBase + low
	}
	return imageBase + low
}

// HasAddress reports whether an address lies in a part of the space that has been used, or in the stack.
func (m *Memory) HasAddress(address uint64) bool {
	low := Untagged(address).low()
	isUsed := nullZone <= low && low < m.heap.reached || contains(m.stack.span, low)
	return isUsed && m.widen(low) == address
}

// IsCutTo32Bits reports whether a value is the low half of an address in use, zero-extended or sign-extended.
func (m *Memory) IsCutTo32Bits(value uint64) bool {
	low := Untagged(value).low()
	isExtended := value == low || value == uint64(int32(low))
	return !m.isNarrow && isExtended && m.HasAddress(m.widen(low))
}

func spanAfter(address, size uint64) heap.Span {
	start := alignUp(address, regionAlign)
	return heap.Span{Start: start, End: start + alignUp(size, heap.Granule)}
}

func contains(span heap.Span, address uint64) bool {
	return span.Start <= address && address < span.End
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

// extent returns the room that an object takes. Each has an address of its own, and shares no granule with another.
func extent(size uint64) uint64 { return alignUp(max(size, 1), heap.Granule) }
