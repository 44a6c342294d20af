// Package memory is a program's address space, with every access checked.
//
// Globals, the runtime's own objects, the frame stack and the heap lie, in that
// order, in one flat space below 4 GiB. A pointer is tag<<32 | address, and each
// new object gets the next tag. A table indexed by the tag's low bits holds each
// live object's first pointer and size, so a check is one look-up and one range
// test. A stale tag or a neighbour's address fails it, however memory was reused.
//
// Plain pointers have no tag. The same table is then indexed by granule, and a
// gap follows each object, so a check is only as exact as an address can be.
//
// The package knows nothing of IR. Where an object came from is a number that
// its user chooses and interprets.
package memory

import (
	"errors"
	"fmt"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/hostmem"
)

// A Pointer is a guest pointer: an address, usually with a tag above it.
type Pointer uint64

// Address returns the pointer's place in the flat space.
func (p Pointer) Address() uint64 { return uint64(uint32(p)) }

func (p Pointer) tag() uint32 { return uint32(p >> 32) }

// Plus returns the pointer moved by a number of bytes.
func (p Pointer) Plus(offset int) Pointer { return p + Pointer(offset) }

const (
	// nullZone is left empty, so that a field or element of null is known for one.
	nullZone = 1 << 20
	// spaceEnd keeps an address one past any object within 32 bits.
	spaceEnd     = 1<<32 - regionAlign
	regionAlign  = 1 << 16
	runtimeBytes = 32 << 20
)

// Config sets the sizes of the regions, and how the heap is run.
type Config struct {
	StackBytes uint64
	HeapBytes  uint64 // cut down to what is left of the address space, the host's included
	Allocator  heap.Allocator

	CollectAll    bool // the collector frees blocks of every family, not just its own
	CollectAlways bool // it runs at every allocation
	CountOrigins  bool // keep [Memory.Usage]

	PointerSize int
	Roots       func(visit func(Root)) // those outside memory
	Here        func() uint32          // names the end of what a collection frees
}

// Memory is one address space. It must not be copied once it is open.
type Memory struct {
	table
	collector
	config  Config
	space   hostmem.Array[byte]
	statics []Object
	runtime runtimeRegion
	stack   stackRegion
	heap    heapRegion

	mappings     mappingTable
	programBreak breakRegion
}

// Open lays out the space and creates the planned objects, filled with zeros.
func (m *Memory) Open(plan *Plan, config Config) error {
	runtimeSpan := spanAfter(plan.end(), runtimeBytes)
	stackSpan := spanAfter(runtimeSpan.End, config.StackBytes)
	if config.StackBytes >= spaceEnd || stackSpan.End >= spaceEnd {
		return fmt.Errorf("a stack of %d bytes and the globals do not fit in the 4 GiB address space",
			config.StackBytes)
	}
	heapRoom, tableRoom := shareRoom(plan.Plain)
	heapSpan := spanAfter(stackSpan.End, min(config.HeapBytes, spaceEnd, heapRoom))
	heapSpan.End = min(heapSpan.End, spaceEnd)
	heapBytes := heapSpan.End - heapSpan.Start
	spareBytes := min(heapBytes, max(heapRoom, heapBytes)-heapBytes) &^ (heap.Granule - 1)
	end := min(heapSpan.End+spareBytes, spaceEnd)

	m.config = config
	space, err := hostmem.Reserve[byte](end + regionAlign)
	if err != nil {
		return err
	}
	m.space = space
	if err := m.openTable(m.space.Items, plan.Plain, end, tableRoom); err != nil {
		return errors.Join(err, m.Close())
	}
	if !m.reach(heapSpan.Start) || !m.createStatics(plan) {
		return errors.Join(errors.New("the system has too little memory for the globals and the stack"), m.Close())
	}
	m.runtime.open(runtimeSpan)
	m.stack.open(m, stackSpan)
	m.heap.open(heapSpan, end, config.Allocator)
	return nil
}

// shareRoom leaves most of the host's address space to Go, where that is short.
func shareRoom(plain bool) (forHeap, forTable uint64) {
	room := hostmem.Room()
	if plain {
		return room / 12, room // the table is up to four times the space
	}
	return room / 3, room / 8
}

// Close gives all memory back to the system. No view of it may be used afterwards.
func (m *Memory) Close() error {
	err := errors.Join(m.space.Release(), m.closeTable())
	*m = Memory{}
	return err
}

// HasAddress reports whether an address lies in the part of the space that has been used.
func (m *Memory) HasAddress(address uint64) bool {
	return nullZone <= address && address < m.heap.reached
}

// StackBytes returns the room for allocas.
func (m *Memory) StackBytes() uint64 { return m.config.StackBytes }

// reach makes the addresses below end usable.
func (m *Memory) reach(end uint64) bool {
	return m.space.Commit(end) && (!m.plain || m.coverAddresses(end))
}

func spanAfter(address, size uint64) heap.Span {
	start := alignUp(address, regionAlign)
	return heap.Span{Start: start, End: start + alignUp(size, heap.Granule)}
}

func contains(span heap.Span, address uint64) bool {
	return span.Start <= address && address < span.End
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

// extent returns the room that an object takes. Each has an address of its own,
// and with plain pointers the place just past its end belongs to no neighbour.
func extent(size uint64, plain bool) uint64 {
	if plain {
		size += heap.Granule
	}
	return alignUp(max(size, 1), heap.Granule)
}
