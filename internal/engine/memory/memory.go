// Package memory is a program's address space, with every access checked.
//
// An address is an ordinary number (layout.go). Each new object gets the next [Tag], which travels beside every
// pointer made from it, where the program can neither see nor change it (shadow.go). A table indexed by the tag's low
// bits holds each live object's start and size, so a check is one look-up and one range test (table.go). No offset
// leads to another entry, and a stale tag fails however memory was reused. A pointer that has lost its tag is judged
// by its address (resolve.go).
//
// Memory also knows which of its bits have been written (written.go), and where the others came from (causes.go).
//
// The package knows nothing of IR. Where an object came from is a number that
// its user chooses and interprets.
package memory

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/hostmem"
)

// Config sets the sizes of the regions, and how the heap is run.
type Config struct {
	StackBytes uint64
	HasFibers  bool   // there may be stacks beside the main one
	HeapBytes  uint64 // cut down to what is left of the address space, the host's included
	Allocator  heap.Allocator

	CollectAll    bool // the collector frees blocks of every family, not just its own
	CollectAlways bool // it runs at every allocation
	CountOrigins  bool // keep [Memory.Usage]
	StartsWritten bool // fresh memory counts as written
	WantsChart    bool // see [Memory.Chart]

	Roots func(visit func(Root)) // those outside memory
	Here  func() uint32          // names the current place, as the end of what a collection frees
}

// Memory is one address space. It must not be copied once it is open.
type Memory struct {
	tagStore
	writtenStore
	table
	collector
	config   Config
	space    hostmem.Array[byte]
	reserved hostmem.Array[byte] // the space, and what lies before it
	annex    unsafe.Pointer      // nil unless all is reserved in full
	relations
	statics []Object
	runtime runtimeRegion
	stack   stackRegion
	heap    heapRegion

	mappings     mappingTable
	programBreak breakRegion

	causeTable
	copyStore
	masks  maskTable
	moving []copyCell // scratch
}

var errNoRoomForStack = errors.New("the system has too little memory for the globals and the stack")

// Open lays out the space and creates the planned objects, filled with zeros.
func (m *Memory) Open(plan *Plan, config Config) error {
	runtimeSpan := spanAfter(plan.end(), runtimeBytes)
	heapStart := alignUp(runtimeSpan.End, regionAlign)
	if config.StackBytes >= spaceEnd || spanAfter(heapStart, config.StackBytes).End >= spaceEnd {
		return fmt.Errorf("a stack of %d bytes and the globals do not fit in the 4 GiB address space",
			config.StackBytes)
	}
	// Where the host's address space is short, most is left to Go. Each of the heap's shadows is as large as it is.
	hostRoom := hostmem.Room()
	room, fiberRoom := spaceEnd-alignUp(config.StackBytes, regionAlign)-heapStart, uint64(0)
	if config.HasFibers {
		fiberRoom = min(maxFiberRoom, room/3, hostRoom/32) &^ (regionAlign - 1)
	}
	heapShare := hostRoom / 8
	if config.HasFibers { // the search for races needs a shadow too, so the heap gives up a quarter of the whole space
		heapShare -= min((heapStart+heapShare+fiberRoom+config.StackBytes)/4, heapShare*3/4)
	}
	heapRoom := min(heapShare, room-fiberRoom) &^ (heap.Granule - 1)
	heapSpan := spanAfter(heapStart, min(config.HeapBytes, heapRoom))
	spareEnd := min(heapSpan.End+heapSpan.End-heapSpan.Start, heapStart+heapRoom)
	fiberSpan := spanAfter(spareEnd, fiberRoom)
	stackSpan := spanAfter(fiberSpan.End, config.StackBytes)

	m.config = config
	m.openCauses()
	m.pages = map[uint64]*copyPage{}
	m.related, m.unmoored = tagSet{}, tagSet{}
	m.window = window{isNarrow: plan.IsNarrow, stackStart: fiberSpan.Start}
	isInFull := config.WantsChart && hostRoom == hostmem.AmpleRoom
	locals, err := m.openLedger(isInFull)
	if err == nil {
		err = m.reserve(stackSpan.End+regionAlign, hostRoom, isInFull)
	}
	if err != nil {
		return errors.Join(err, m.Close())
	}
	if !m.commit(0, heapSpan.Start) || !m.commit(stackSpan.Start, stackSpan.End) || !m.createStatics(plan) {
		return errors.Join(errNoRoomForStack, m.Close())
	}
	m.runtime.open(runtimeSpan)
	m.stack.open(m, fiberSpan, stackSpan, locals)
	m.heap.open(heapSpan, spareEnd, config.Allocator)
	return nil
}

// commit makes a range of low addresses usable.
func (m *Memory) commit(start, end uint64) bool {
	return m.space.CommitRange(start, end) && m.tagMemory.CommitRange(start/cellBytes, end/cellBytes) &&
		m.writtenMemory.CommitRange(start, end) && m.commitRaces(start, end)
}

// Close gives all memory back to the system. No view of it may be used afterwards.
func (m *Memory) Close() error {
	err := errors.Join(m.reserved.Release(), m.tagMemory.Release(), m.writtenMemory.Release(), m.recordMemory.Release(),
		m.raceMemory.Release(), m.ledgerMemory.Release())
	*m = Memory{}
	return err
}

// StackBytes returns the room for allocas.
func (m *Memory) StackBytes() uint64 { return m.config.StackBytes }

// PointerSize returns the size of the target's pointers.
func (m *Memory) PointerSize() int {
	if m.isNarrow {
		return 4
	}
	return 8
}

// wipe gives a new part of an object zeros, and no tags. No other object shares the granule of its end.
func (m *Memory) wipe(start, end uint64) {
	clear(m.space.Items[start:end])
	first, size := Untagged(start), end-start
	switch {
	case size > shortRange || start%cellBytes != 0:
		m.eraseByPages(first, size)
	case m.UseOfPage(start) != NoTags:
		clear(m.cellsOf(first, size))
	}
}
