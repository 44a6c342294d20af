package memory

import "github.com/irrun/irrun/heap"

// To move a block, realloc needs room for the old and the new at once. A native one moves a huge block's pages
// instead, and needs none. So above the allocator's span lies a spare one, for the blocks that realloc
// can place nowhere else. The heap's limit then holds for the bytes in use, in both spans together.
type spareRegion struct {
	allocator heap.FreeList
	end       uint64
	blocks    int
}

func (h *heapRegion) capacity() uint64 { return h.span.End - h.span.Start }

func (h *heapRegion) isSpare(address uint64) bool { return address >= h.span.End }

// staysWithinLimit reports whether a block may grow from one size to another. A new one grows from zero.
func (h *heapRegion) staysWithinLimit(oldSize, size uint64) bool {
	return h.stats.LiveBytes-oldSize+size <= h.capacity()
}

func (m *Memory) placeInSpare(oldSize, size uint64) (address uint64, ok bool) {
	h := &m.heap
	if size >= spaceEnd || !h.staysWithinLimit(oldSize, size) || !m.hasRoomForBlock() {
		return 0, false
	}
	room := extent(size)
	address, ok = h.spare.allocator.Allocate(room, heap.Granule)
	if !ok {
		return 0, false
	}
	if !m.commitHeap(address + room) {
		h.spare.allocator.Free(address, room)
		return 0, false
	}
	h.spare.blocks++
	return address, true
}

// release gives a block's room back to whichever allocator it came from.
func (h *heapRegion) release(address, room uint64) {
	if h.isSpare(address) {
		h.spare.blocks--
		h.spare.allocator.Free(address, room)
	} else {
		h.allocator.Free(address, room)
	}
}
