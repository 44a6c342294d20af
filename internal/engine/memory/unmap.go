package memory

import (
	"slices"

	"github.com/irrun/irrun/heap"
)

// Unmap ends the life of the pages in a range, of the mapping that p points into. Some may be unmapped already.
func (m *Memory) Unmap(p Pointer, size uint64, endedBy uint32) *Violation {
	found := m.mappingAt(p)
	if _, isFromMmap := m.mappings.live[found]; !isFromMmap {
		return m.explainFree(p, Mapped)
	}
	start, end := found.clip(p, size)
	found.runs.set(start, end, ^PageState(0), Unmapped)
	for _, block := range m.blocksIn(found, start, end) {
		left := m.cut(block, max(start, block.low()), min(end, m.endOf(block)), endedBy)
		for _, each := range left {
			m.admitPages(found, each)
		}
		at := slices.IndexFunc(found.blocks, block.Equal)
		found.blocks = slices.Replace(found.blocks, at, at+1, left...)
	}
	if len(found.blocks) == 0 {
		delete(m.mappings.live, found)
		if !m.heap.takesParts() {
			m.heap.allocator.Free(found.start.low(), extent(found.size))
		}
	}
	return nil
}

// takesParts reports whether the allocator can be given back a part of a block, which its interface does not promise.
func (h *heapRegion) takesParts() bool {
	_, isFreeList := h.allocator.(*heap.FreeList)
	return isFreeList
}

// cut takes a range out of a mapping's block, and returns the blocks that are left. The larger keeps the tag.
func (m *Memory) cut(block Pointer, start, end uint64, endedBy uint32) (left []Pointer) {
	before, after := start-block.low(), m.endOf(block)-end
	afterwards := block.After(end - block.low())
	origin := m.records[m.slotOf(block)].origin
	switch {
	case before == 0 && after == 0:
		m.removeBlock(m.slotOf(block), Freed, endedBy)
	case before >= after:
		m.reshape(block, block, before, endedBy)
		left = append(left, block)
		if after > 0 {
			left = append(left, m.addPart(end, after, origin))
		}
	default:
		m.reshape(block, afterwards, after, endedBy)
		if before > 0 {
			left = append(left, m.addPart(block.low(), before, origin))
		}
		left = append(left, afterwards)
	}
	if m.heap.takesParts() {
		m.heap.allocator.Free(start, end-start)
	}
	return left
}

// addPart makes a block of memory that was a part of another, and has its contents already.
func (m *Memory) addPart(address, size uint64, origin uint32) Pointer {
	m.hasRoom() // which grows the table if it can, and there are always more slots than pages
	part := m.addBlock(address, size, Mapped, origin)
	if m.Observer != nil {
		m.Observer.Writing(part, size)
	}
	return part
}

// reshape moves the ends of a block, which keeps its tag and its number. An observer sees that as a realloc.
func (m *Memory) reshape(block, first Pointer, size uint64, endedBy uint32) {
	slot := m.slotOf(block)
	kept := m.records[slot]
	var old Object
	m.remove(slot, &old, Reallocated, endedBy)

	kept.size = uint32(size)
	m.occupy(first, kept)
	stats := &m.heap.stats
	stats.LiveBytes += size - old.Size
	stats.TotalBytes += max(size, old.Size) - old.Size
	stats.PeakBytes = max(stats.PeakBytes, stats.LiveBytes)
	if m.Observer != nil {
		m.Observer.Writing(first, size)
	}
}
