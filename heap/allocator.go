// Package heap holds the allocators that serve malloc and operator new, and the
// interface for writing another.
//
// An allocator only decides where blocks lie. It sees addresses and sizes, never
// contents. Access checks, leak reports, statistics and garbage collection all
// sit above it, so they work with any allocator. Package heaptest tests a new one.
package heap

// Granule is the unit of allocation, and the alignment that malloc promises.
const Granule = 16

// A Span is the addresses from Start up to, but not including, End.
type Span struct {
	Start, End uint64
}

// An Allocator places blocks in a span of addresses below 4 GiB. A 64-bit program sees them with a fixed high half.
//
// Every size, every alignment and both ends of the span are non-zero multiples
// of [Granule], and alignments are powers of two. An allocator serves one
// machine at a time, and is never called concurrently.
type Allocator interface {
	// Name identifies the allocator in reports.
	Name() string
	// Reset forgets all blocks and sets the span to manage. It is called first.
	Reset(span Span)
	// Allocate returns the address of size bytes that lie in the span and overlap no
	// live block, or false if there is no room. The address is a multiple of align.
	Allocate(size, align uint64) (address uint64, ok bool)
	// Free takes back a live block, given its current size.
	Free(address, size uint64)
}

// A Resizer is an [Allocator] that lets realloc keep a block where it is. Implementing it is optional:
// without it, realloc allocates a new block and copies.
type Resizer interface {
	// Resize changes the size of a live block, or returns false and changes nothing.
	Resize(address, oldSize, newSize uint64) bool
}

// A Hole is free memory below the top, which the allocator may give out again. Two holes may touch.
type Hole struct {
	Span
	// IsQuick means that it waits on a quick list: it is kept whole, for a request of just its size.
	IsQuick bool
}

// A Reporter is an [Allocator] that says where its free memory is, so that a picture of the heap can show that.
// Implementing it is optional: without it, a picture has only the blocks.
//
// Memory below the top that is in neither a block nor a hole is dead space, such as a block that an arena has freed.
type Reporter interface {
	Allocator
	// Top returns the address from which the rest of the span is free. No block or hole lies above it.
	Top() uint64
	// WatchHoles calls tell with each hole that exists now. From then until the next Reset, the allocator calls
	// it whenever a hole comes or goes. A hole never changes: it goes, just as it was told, and others come.
	// WatchHoles is called at most once after each Reset, and tell does not call the allocator.
	WatchHoles(tell func(hole Hole, exists bool))
}

func alignUp(address, align uint64) uint64 { return (address + align - 1) &^ (align - 1) }
