package heap

import "math/bits"

// A hole is a free span between blocks, linked to the others of its size class.
type hole struct {
	Span
	previous, next *hole
}

// holes finds a hole in constant time: by size for a request, and by either end for merging.
type holes struct {
	classes        [sizeClasses]*hole
	inUse          [sizeClasses / 64]uint64 // a bit for each class that has a hole
	byStart, byEnd map[uint32]*hole
	watcher        func(hole Hole, exists bool) // usually nil
}

const sizeClasses = 256

// classOf returns a size's class. Each size below 16 granules has its own. Above that, the top four bits of the size
// decide, which gives eight classes for each doubling.
func classOf(size uint64) int {
	granules := size / Granule
	dropped := max(bits.Len64(granules)-4, 0)
	return min(dropped*8+int(granules>>dropped), sizeClasses-1)
}

func newHoles() holes {
	return holes{byStart: map[uint32]*hole{}, byEnd: map[uint32]*hole{}}
}

// watch sets the watcher, and tells it of the holes that there are.
func (h *holes) watch(watcher func(hole Hole, exists bool)) {
	h.watcher = watcher
	for _, each := range h.classes {
		for ; each != nil; each = each.next {
			watcher(Hole{Span: each.Span}, true)
		}
	}
}

func (h *holes) tell(changed Hole, exists bool) {
	if h.watcher != nil {
		h.watcher(changed, exists)
	}
}

func (h *holes) startingAt(address uint64) *hole { return h.byStart[uint32(address)] }

func (h *holes) endingAt(address uint64) *hole { return h.byEnd[uint32(address)] }

// add records a span, unless it is empty.
func (h *holes) add(span Span) {
	if span.Start == span.End {
		return
	}
	added := &hole{Span: span}
	h.byStart[uint32(span.Start)], h.byEnd[uint32(span.End)] = added, added
	h.link(added)
}

func (h *holes) remove(gone *hole) {
	h.unlink(gone)
	delete(h.byStart, uint32(gone.Start))
	delete(h.byEnd, uint32(gone.End))
}

// moveStart is remove and add for a hole that keeps its end.
func (h *holes) moveStart(changed *hole, start uint64) {
	if start == changed.End {
		h.remove(changed)
		return
	}
	h.unlink(changed)
	delete(h.byStart, uint32(changed.Start))
	changed.Start, h.byStart[uint32(start)] = start, changed
	h.link(changed)
}

// link makes a hole the newest of its class.
func (h *holes) link(added *hole) {
	class := classOf(added.End - added.Start)
	added.previous, added.next = nil, h.classes[class]
	if added.next != nil {
		added.next.previous = added
	}
	h.classes[class] = added
	h.inUse[class/64] |= 1 << (class % 64)
	h.tell(Hole{Span: added.Span}, true)
}

func (h *holes) unlink(gone *hole) {
	class := classOf(gone.End - gone.Start)
	if gone.next != nil {
		gone.next.previous = gone.previous
	}
	if gone.previous != nil {
		gone.previous.next = gone.next
	} else {
		h.classes[class] = gone.next
	}
	if h.classes[class] == nil {
		h.inUse[class/64] &^= 1 << (class % 64)
	}
	h.tell(Hole{Span: gone.Span}, false)
}

// goodFit tries the newest hole of the size's own class, then the smallest larger class.
func (h *holes) goodFit(size uint64) *hole {
	class := classOf(size)
	if newest := h.classes[class]; newest != nil && newest.End-newest.Start >= size {
		return newest
	}
	// Search the bitmap a word at a time.
	for class++; class < sizeClasses; class = (class/64 + 1) * 64 {
		if above := h.inUse[class/64] >> (class % 64); above != 0 {
			return h.classes[class+bits.TrailingZeros64(above)]
		}
	}
	return nil
}

// anyFit searches every hole that might be large enough.
func (h *holes) anyFit(size, align uint64) *hole {
	for _, candidate := range h.classes[classOf(size):] {
		for ; candidate != nil; candidate = candidate.next {
			if alignUp(candidate.Start, align)+size <= candidate.End {
				return candidate
			}
		}
	}
	return nil
}
