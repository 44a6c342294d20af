package memory

import "github.com/irrun/irrun/heap"

// HeapStats counts the program's blocks at their requested sizes.
type HeapStats struct {
	Allocations uint64
	Frees       uint64
	Refusals    uint64 // requests for which there was no room
	LiveBytes   uint64
	PeakBytes   uint64
}

type heapRegion struct {
	span      heap.Span
	allocator heap.Allocator
	touched   uint64 // the heap from here up has never been handed out, and is still zero
	usable    uint64 // the end of what the system has committed
	stats     HeapStats
	dead      graveyard
}

func (h *heapRegion) open(span heap.Span, allocator heap.Allocator) {
	h.span, h.allocator, h.touched, h.usable = span, allocator, span.Start, span.Start
	h.dead.capacity = 1 << 15
	allocator.Reset(span)
}

// HeapStats returns the figures so far.
func (m *Memory) HeapStats() HeapStats { return m.heap.stats }

// Allocate returns a zeroed heap block, or null if there is no room.
// The alignment is a power of two.
func (m *Memory) Allocate(size, align uint64, family Family, origin uint32) Pointer {
	address, ok := m.place(size, max(align, heap.Granule))
	if !ok {
		return 0
	}
	m.zero(address, address+size)
	return m.addBlock(address, size, family, origin)
}

// Free ends the life of a block, which must be of the given family. Null is ignored.
func (m *Memory) Free(p Pointer, family Family, end uint32) *Violation {
	if p == 0 {
		return nil
	}
	slot, violation := m.blockToFree(p, family)
	if violation == nil {
		m.freeBlock(slot, Freed, end)
	}
	return violation
}

// Reallocate replaces a block with one of another size and the same contents.
// The old pointer dies even if the block stays in place. If there is no room,
// it returns null and leaves the block alone.
func (m *Memory) Reallocate(p Pointer, size uint64, origin uint32) (Pointer, *Violation) {
	slot, violation := m.blockToFree(p, Malloc)
	if violation != nil {
		return 0, violation
	}
	oldSize := uint64(m.records[slot].size)
	address, kept := p.Address(), min(oldSize, size)
	if m.resizeInPlace(address, oldSize, size) {
		m.removeBlock(slot, Reallocated, origin)
	} else {
		var ok bool
		if address, ok = m.place(size, heap.Granule); !ok {
			return 0, nil
		}
		copy(m.space.Items[address:], m.Unchecked(p, kept))
		m.freeBlock(m.slotOf(p), Reallocated, origin)
	}
	m.zero(address+kept, address+size)
	return m.addBlock(address, size, Malloc, origin), nil
}

// place finds room for a block, in the heap and in the table.
func (m *Memory) place(size, align uint64) (uint64, bool) {
	address, ok := m.findRoom(size, align)
	if !ok {
		m.heap.stats.Refusals++
	}
	return address, ok
}

func (m *Memory) findRoom(size, align uint64) (uint64, bool) {
	if size >= spaceEnd || align >= spaceEnd || !m.hasRoom() {
		return 0, false
	}
	room := extent(size, m.plain)
	address, ok := m.heap.allocator.Allocate(room, align)
	if ok && !m.commitHeap(address+room) {
		m.heap.allocator.Free(address, room)
		return 0, false
	}
	return address, ok
}

func (m *Memory) resizeInPlace(address, oldSize, size uint64) bool {
	resizer, ok := m.heap.allocator.(heap.Resizer)
	if !ok || size >= spaceEnd {
		return false
	}
	room := extent(size, m.plain)
	return address+room <= m.heap.span.End && m.commitHeap(address+room) &&
		resizer.Resize(address, extent(oldSize, m.plain), room)
}

func (m *Memory) commitHeap(end uint64) bool {
	const step = 4 << 20
	h := &m.heap
	if end <= h.usable {
		return true
	}
	end = min(alignUp(end, step), h.span.End)
	if !m.reach(end) {
		return false
	}
	h.usable = end
	return true
}

// zero spares the memory that was never used, so that a huge block costs only what the program touches.
func (m *Memory) zero(start, end uint64) {
	h := &m.heap
	if start < h.touched {
		clear(m.space.Items[start:min(end, h.touched)])
	}
	h.touched = max(h.touched, end)
}

func (m *Memory) addBlock(address, size uint64, family Family, origin uint32) Pointer {
	stats := &m.heap.stats
	stats.Allocations++
	stats.LiveBytes += size
	stats.PeakBytes = max(stats.PeakBytes, stats.LiveBytes)
	return m.insert(address, record{
		size:       uint32(size),
		origin:     origin,
		numberLow:  uint32(stats.Allocations),
		numberHigh: uint16(stats.Allocations >> 32),
		region:     Heap,
		family:     family,
	})
}

func (m *Memory) blockToFree(p Pointer, family Family) (uint64, *Violation) {
	slot, ok := m.slotStartingAt(p, Heap)
	if !ok || m.records[slot].family != family {
		return 0, m.explainFree(p, family)
	}
	return slot, nil
}

func (m *Memory) freeBlock(slot uint64, state State, end uint32) {
	dead := m.removeBlock(slot, state, end)
	m.heap.allocator.Free(dead.First.Address(), extent(dead.Size, m.plain))
}

func (m *Memory) removeBlock(slot uint64, state State, end uint32) *Object {
	grave := m.heap.dead.next()
	m.remove(slot, grave, state, end)
	m.heap.stats.Frees++
	m.heap.stats.LiveBytes -= grave.Size
	return grave
}
