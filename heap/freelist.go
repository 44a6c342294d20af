package heap

// FreeList reuses freed memory, much as a C library's malloc does.
//
// The span has a used part, and above it the top, which has no blocks. A freed
// block becomes a hole in the used part and merges with the holes beside it; a
// request splits a hole. A freed block of up to 512 bytes first waits unmerged on
// a quick list for its size, since the next request often wants just that size.
// The quick lists are merged only when no hole suits a request, and either they
// hold much of the used part or the top has no room.
//
// The zero value is ready for [FreeList.Reset].
type FreeList struct {
	span       Span
	top        uint64
	holes      holes
	quick      [maxQuickSize/Granule + 1][]uint32 // the addresses of waiting blocks, by size in granules
	quickBytes uint64                             // the total size of those
}

const maxQuickSize = 512

// Name returns "freelist".
func (*FreeList) Name() string { return "freelist" }

// Reset forgets all blocks and sets the span to manage.
func (f *FreeList) Reset(span Span) {
	*f = FreeList{span: span, top: span.Start, holes: newHoles()}
}

// Allocate takes a block from a quick list if it can, or else from a hole, or else from the top.
func (f *FreeList) Allocate(size, align uint64) (uint64, bool) {
	if size <= maxQuickSize && align == Granule {
		if list := &f.quick[size/Granule]; len(*list) > 0 {
			address := (*list)[len(*list)-1]
			*list = (*list)[:len(*list)-1]
			f.quickBytes -= size
			f.holes.tell(quickHole(address, size), false)
			return uint64(address), true
		}
	}
	padded := size + align - Granule // enough wherever the hole starts
	found := f.holes.goodFit(padded)
	if found == nil && f.worthMerging(padded) {
		f.mergeQuickLists()
		found = f.holes.goodFit(padded)
	}
	if found != nil {
		return f.split(found, size, align), true
	}
	if address, ok := f.takeFromTop(size, align); ok {
		return address, true
	}
	return f.lastResort(size, align)
}

// Free puts a small block on its quick list, and merges a large one at once.
func (f *FreeList) Free(address, size uint64) {
	if size <= maxQuickSize {
		f.quick[size/Granule] = append(f.quick[size/Granule], uint32(address))
		f.quickBytes += size
		f.holes.tell(quickHole(uint32(address), size), true)
		return
	}
	f.release(Span{address, address + size})
}

// Resize shrinks a block, or grows it into the hole or the top that follows it.
func (f *FreeList) Resize(address, oldSize, newSize uint64) bool {
	oldEnd, newEnd := address+oldSize, address+newSize
	if newEnd <= oldEnd {
		f.release(Span{newEnd, oldEnd})
		return true
	}
	if oldEnd == f.top {
		_, ok := f.takeFromTop(newSize-oldSize, Granule)
		return ok
	}
	next := f.holes.startingAt(oldEnd)
	if next == nil || next.End < newEnd {
		return false
	}
	f.split(next, newSize-oldSize, Granule)
	return true
}

// Top returns the end of the used part.
func (f *FreeList) Top() uint64 { return f.top }

// WatchHoles tells of the merged holes, and of the blocks on the quick lists.
func (f *FreeList) WatchHoles(tell func(hole Hole, exists bool)) {
	f.holes.watch(tell)
	for granules, list := range f.quick {
		for _, address := range list {
			tell(quickHole(address, uint64(granules)*Granule), true)
		}
	}
}

func quickHole(address uint32, size uint64) Hole {
	return Hole{Span: Span{uint64(address), uint64(address) + size}, IsQuick: true}
}

// worthMerging reports whether a quarter of the used part is waiting on the
// quick lists, and might serve the request if it were merged.
func (f *FreeList) worthMerging(size uint64) bool {
	return f.quickBytes >= size && f.quickBytes >= (f.top-f.span.Start)/4
}

func (f *FreeList) mergeQuickLists() {
	for granules, list := range f.quick {
		for _, address := range list {
			waiting := quickHole(address, uint64(granules)*Granule)
			f.holes.tell(waiting, false)
			f.release(waiting.Span)
		}
		f.quick[granules] = list[:0]
	}
	f.quickBytes = 0
}

// lastResort merges the quick lists and searches every hole, so that a request fails only if nothing fits.
func (f *FreeList) lastResort(size, align uint64) (uint64, bool) {
	f.mergeQuickLists()
	if found := f.holes.anyFit(size, align); found != nil {
		return f.split(found, size, align), true
	}
	return f.takeFromTop(size, align)
}

// split cuts a block out of a hole, and keeps what is left on either side.
func (f *FreeList) split(from *hole, size, align uint64) uint64 {
	address := alignUp(from.Start, align)
	if address == from.Start {
		f.holes.moveStart(from, address+size)
		return address
	}
	f.holes.remove(from)
	f.holes.add(Span{from.Start, address})
	f.holes.add(Span{address + size, from.End})
	return address
}

func (f *FreeList) takeFromTop(size, align uint64) (uint64, bool) {
	address := alignUp(f.top, align)
	if address+size > f.span.End {
		return 0, false
	}
	f.holes.add(Span{f.top, address})
	f.top = address + size
	return address, true
}

// release merges a span with the holes beside it, and with the top if it reaches that.
func (f *FreeList) release(span Span) {
	if before := f.holes.endingAt(span.Start); before != nil {
		f.holes.remove(before)
		span.Start = before.Start
	}
	if after := f.holes.startingAt(span.End); after != nil {
		f.holes.remove(after)
		span.End = after.End
	}
	if span.End == f.top {
		f.top = span.Start
		return
	}
	f.holes.add(span)
}
