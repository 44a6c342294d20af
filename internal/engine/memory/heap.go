package memory

import (
	"slices"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/support/audit"
)

// HeapStats counts the program's blocks at their requested sizes.
type HeapStats struct {
	Allocations uint64
	Frees       uint64 // by the program, not by the collector
	Refusals    uint64 // requests for which there was no room
	LiveBlocks  uint64
	LiveBytes   uint64
	PeakBytes   uint64
	TotalBytes  uint64
	Footprint   uint64 // the extent of the addresses that blocks have had
	CollectorStats
}

// A Usage is what one origin has allocated.
type Usage struct{ Blocks, Bytes uint64 }

// The addresses in a heapRegion are low ones.
type heapRegion struct {
	span      heap.Span
	allocator heap.Allocator
	reporter  heap.Reporter // nil unless the allocator is one
	lowest    uint64        // the least address handed out
	reached   uint64        // the end of the highest block handed out; above it all is still zero
	usable    uint64        // the end of what the system has committed
	pinned    uint64        // the end of the highest block that no region may release
	spare     spareRegion
	stats     HeapStats
	usage     []Usage // by origin
	log       regionLog
	dead      graveyard
	resized   [8]resizing // the latest in place, newest first
}

func (h *heapRegion) open(span heap.Span, spareEnd uint64, allocator heap.Allocator) {
	h.reporter, _ = allocator.(heap.Reporter)
	switch allocator.(type) {
	case *heap.FreeList, *heap.Arena: // irrun's own, which need no watching
	default:
		allocator = &audit.Allocator{Allocator: allocator}
	}
	h.span = span
	h.allocator = allocator
	h.lowest = span.End
	h.reached, h.usable = span.Start, span.Start
	h.dead = newGraveyard(1 << 15)
	allocator.Reset(span)
	h.spare.end = spareEnd
	h.spare.allocator.Reset(heap.Span{Start: span.End, End: spareEnd})
}

type resizing struct{ before, after Tag }

// resizedInPlace reports whether a recent realloc has made one block of another without moving it.
func (h *heapRegion) resizedInPlace(before, after Tag) bool {
	return slices.Contains(h.resized[:], resizing{before, after})
}

func (h *heapRegion) pin(end uint64) { h.pinned = max(h.pinned, end) }

// HeapStats returns the figures so far.
func (m *Memory) HeapStats() HeapStats {
	h := &m.heap
	stats := h.stats
	stats.Footprint = h.reached - min(h.lowest, h.reached) - m.unusedBreakRoom()
	return stats
}

// Usage returns what each origin has allocated, if [Config.CountOrigins] is set.
func (m *Memory) Usage() []Usage { return m.heap.usage }

// Allocate returns a zeroed heap block, or null if there is no room.
// The alignment is a power of two.
func (m *Memory) Allocate(size, align uint64, family Family, origin uint32) Pointer {
	m.hasCollectable = m.hasCollectable || m.IsCollectable(family)
	address, ok := m.place(size, max(align, heap.Granule))
	return m.beginBlock(address, ok, size, family, origin)
}

// AllocateApart is Allocate for a caller that would rather not have some places. It soon takes what there is.
func (m *Memory) AllocateApart(size uint64, family Family, origin uint32, shuns func(start, end uint64) bool) Pointer {
	const maxTries, maxSize = 16, 64 << 10 // an arena never gets back the room that is passed over
	m.hasCollectable = m.hasCollectable || m.IsCollectable(family)
	address, ok := m.place(size, heap.Granule)
	var passedOver []uint64
	for ok && size <= maxSize && len(passedOver) < maxTries && shuns(m.widen(address), m.widen(address)+size) {
		other, hasOther := m.findRoom(extent(size), heap.Granule)
		if !hasOther {
			break
		}
		passedOver = append(passedOver, address)
		address = other
	}
	for _, unwanted := range passedOver {
		m.heap.release(unwanted, extent(size))
	}
	return m.beginBlock(address, ok, size, family, origin)
}

// beginBlock makes a zeroed block where room has been found, or counts a refusal and returns null.
func (m *Memory) beginBlock(address uint64, hasRoom bool, size uint64, family Family, origin uint32) Pointer {
	if !hasRoom {
		m.heap.stats.Refusals++
		return Null
	}
	m.zero(address, address+size)
	return m.addBlock(address, size, family, origin)
}

// Free ends the life of a block, which must be of the given family. Null is ignored.
func (m *Memory) Free(p Pointer, family Family, end uint32) *Violation {
	if p.IsNull() {
		return nil
	}
	slot, violation := m.blockToFree(p, family)
	if violation == nil {
		m.freeBlock(slot, Freed, end)
	}
	return violation
}

// Reallocate replaces a block with one of another size and the same contents.
// The old pointer dies even if the block stays in place. If there is no room, it returns
// null and leaves the block alone. What it adds is zero, and only the collector's own counts as written.
func (m *Memory) Reallocate(p Pointer, size uint64, family Family, origin uint32) (Pointer, *Violation) {
	slot, violation := m.blockToFree(p, family)
	if violation != nil {
		return Null, violation
	}
	old, oldBounds := m.records[slot], m.bounds[slot]
	p = m.firstOf(slot) // with its own tag
	address, kept := p.low(), min(uint64(old.size), size)
	if m.resizeInPlace(address, uint64(old.size), size) {
		m.removeBlock(slot, Reallocated, origin)
	} else {
		m.KeepFresh(p)
		moved, ok := m.place(size, heap.Granule)
		if !ok {
			moved, ok = m.placeInSpare(uint64(old.size), size)
		}
		if !ok {
			m.heap.stats.Refusals++
			return Null, nil
		}
		address = moved
		m.moveWithTags(Untagged(m.widen(address)), p, kept)
		m.freeBlock(m.slotOf(p), Reallocated, origin)
	}
	m.zero(address+kept, address+size)
	resized := m.addBlock(address, size, old.family, origin)
	if oldBounds.writable == old.size { // otherwise it has protected pages, which are all written
		m.carryOverWritten(resized, p, uint64(oldBounds.readable), kept)
	}
	if family == GC || m.config.StartsWritten {
		m.NoteWritten(resized.After(kept), size-kept)
	}
	if resized.Equal(p) {
		copy(m.heap.resized[1:], m.heap.resized[:])
		m.heap.resized[0] = resizing{p.Tag, resized.Tag}
	}
	return resized, nil
}

// place finds room for a block, and collects before it gives up.
func (m *Memory) place(size, align uint64) (address uint64, ok bool) {
	if size >= spaceEnd || align >= spaceEnd {
		return 0, false
	}
	room := extent(size)
	hasCollected := m.collectIfDue(room)
	address, ok = m.findRoom(room, align)
	if ok || hasCollected || !m.hasCollectable {
		return address, ok
	}
	if didCollect := m.Collect(); !didCollect {
		return 0, false
	}
	return m.findRoom(room, align)
}

func (m *Memory) findRoom(room, align uint64) (uint64, bool) {
	if !m.hasRoomForBlock() || m.heap.spare.blocks > 0 && !m.heap.staysWithinLimit(0, room) {
		return 0, false
	}
	address, ok := m.heap.allocator.Allocate(room, align)
	if ok && !m.commitHeap(address+room) {
		m.heap.allocator.Free(address, room)
		return 0, false
	}
	return address, ok
}

func (m *Memory) resizeInPlace(address, oldSize, size uint64) bool {
	h := &m.heap
	resizer, canResize := h.allocator.(heap.Resizer)
	end := h.span.End
	if h.isSpare(address) {
		resizer, canResize, end = &h.spare.allocator, true, h.spare.end
	}
	if !canResize || size >= spaceEnd || h.spare.blocks > 0 && !h.staysWithinLimit(oldSize, size) {
		return false
	}
	room := extent(size)
	return address+room <= end && m.commitHeap(address+room) && resizer.Resize(address, extent(oldSize), room)
}

func (m *Memory) commitHeap(end uint64) bool {
	const unit = 4 << 20
	h := &m.heap
	if end <= h.usable {
		return true
	}
	end = min(alignUp(end, unit), h.spare.end)
	if !m.commit(h.usable, end) {
		return false
	}
	h.usable = end
	return true
}

// zero spares the memory that was never used, so that a huge block costs only what the program touches.
func (m *Memory) zero(start, end uint64) {
	if reached := m.heap.reached; start < reached {
		m.wipe(start, min(end, reached))
	}
}

func (m *Memory) addBlock(address, size uint64, family Family, origin uint32) Pointer {
	h := &m.heap
	h.lowest, h.reached = min(h.lowest, address), max(h.reached, address+extent(size))
	stats := &h.stats
	stats.Allocations++
	stats.LiveBlocks++
	stats.LiveBytes += size
	stats.TotalBytes += size
	stats.PeakBytes = max(stats.PeakBytes, stats.LiveBytes)
	p := m.insert(address, record{
		size:      uint32(size),
		origin:    origin,
		numberLow: uint32(stats.Allocations),
		class:     class{numberHigh: uint16(stats.Allocations >> 32), region: Heap, family: family},
	})
	m.KeepFresh(p)
	if h.log.isOpen && !family.isSystems() {
		m.logBlock(loggedBlock{p, stats.Allocations})
	}
	if m.config.CountOrigins {
		h.countOrigin(origin, size)
	}
	return p
}

// KeepFresh guards a block from the collector until the library's current call ends.
func (m *Memory) KeepFresh(p Pointer) {
	if m.hasCollectable {
		m.Fresh = append(m.Fresh, p)
	}
}

func (h *heapRegion) countOrigin(origin uint32, size uint64) {
	if missing := int(origin) + 1 - len(h.usage); missing > 0 {
		h.usage = append(h.usage, make([]Usage, missing)...)
	}
	h.usage[origin].Blocks++
	h.usage[origin].Bytes += size
}

// IsBlock reports whether p, by its own tag, is the start of a live heap block of a size.
func (m *Memory) IsBlock(p Pointer, size uint64) bool {
	slot, ok := m.slotStartingAt(p, Heap)
	return ok && uint64(m.records[slot].size) == size
}

func (m *Memory) blockToFree(p Pointer, family Family) (uint64, *Violation) {
	slot, ok := m.slotStartingAt(m.Resolve(p), Heap)
	if !ok || m.records[slot].family.Releaser() != family {
		return 0, m.explainFree(p, family)
	}
	return slot, nil
}

func (m *Memory) freeBlock(slot uint64, state State, end uint32) {
	dead := m.removeBlock(slot, state, end)
	m.heap.release(dead.First.low(), extent(dead.Size))
}

func (m *Memory) removeBlock(slot uint64, state State, end uint32) *Object {
	grave, stats := m.heap.dead.next(), &m.heap.stats
	m.remove(slot, grave, state, end)
	stats.LiveBlocks--
	stats.LiveBytes -= grave.Size
	if state != Collected {
		stats.Frees++
	}
	return grave
}
