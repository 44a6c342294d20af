package heaptest

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/support/audit"
)

// A use is what a granule is known to hold. The zero value is dead space, or what lies above the top.
type use uint8

const (
	inBlock use = iota + 1
	inHole
)

// watchFrom is how many calls after a Reset the watching begins, so that there are holes to tell of at once.
const watchFrom = 100

// A reportChecker passes each call on to a [heap.Reporter], and holds its reports against its blocks.
type reportChecker struct {
	audit.Allocator
	reporter heap.Reporter
	span     heap.Span
	calls    int
	top      uint64
	uses     []use // by granule
	holes    map[heap.Hole]bool
	changes  map[heap.Hole]bool // whether each that the current call has changed exists
}

func (r *reportChecker) Reset(span heap.Span) {
	r.Allocator.Reset(span)
	r.span, r.calls, r.top = span, 0, span.Start
	r.uses = make([]use, (span.End-span.Start)/heap.Granule)
	r.holes, r.changes = map[heap.Hole]bool{}, nil
}

func (r *reportChecker) Allocate(size, align uint64) (uint64, bool) {
	address, ok := r.Allocator.Allocate(size, align)
	if ok {
		r.follow(heap.Span{}, heap.Span{Start: address, End: address + size})
	} else {
		r.follow(heap.Span{}, heap.Span{})
	}
	return address, ok
}

func (r *reportChecker) Free(address, size uint64) {
	r.Allocator.Free(address, size)
	r.follow(heap.Span{Start: address, End: address + size}, heap.Span{})
}

func (r *reportChecker) Resize(address, oldSize, newSize uint64) bool {
	if !r.Allocator.Resize(address, oldSize, newSize) {
		return false
	}
	oldEnd, newEnd := address+oldSize, address+newSize
	r.follow(heap.Span{Start: newEnd, End: oldEnd}, heap.Span{Start: oldEnd, End: newEnd})
	return true
}

// follow checks what a call has reported, given the memory that it has taken back and given out.
func (r *reportChecker) follow(freed, given heap.Span) {
	isWatching := r.calls >= watchFrom
	if isWatching && !r.isAll(heap.Span{Start: given.Start, End: min(given.End, r.top)}, inHole) {
		r.breach("it gave out memory at %#x that was neither in a hole nor above the top", given.Start)
	}
	r.calls++
	if r.calls == watchFrom {
		r.reporter.WatchHoles(r.note)
	}
	r.set(freed, 0)
	for hole, exists := range r.changes {
		if !exists {
			r.set(hole.Span, 0)
		}
	}
	if isWatching && !r.isAll(given, 0) {
		r.breach("it gave out memory at %#x, and did not tell that the hole there has gone", given.Start)
	}
	r.set(given, inBlock)
	r.followTop(given)
	for hole, exists := range r.changes {
		if exists {
			r.add(hole)
		}
	}
	r.changes = nil
}

func (r *reportChecker) note(hole heap.Hole, exists bool) {
	switch {
	case exists && r.holes[hole]:
		r.breach("it told twice of the hole %#x", hole.Span)
	case !exists && !r.holes[hole]:
		r.breach("it told that the hole %#x has gone, but never that it had come", hole.Span)
	}
	r.holes[hole] = exists
	if r.changes == nil {
		r.changes = map[heap.Hole]bool{}
	}
	if _, isUndone := r.changes[hole]; isUndone {
		delete(r.changes, hole)
	} else {
		r.changes[hole] = exists
	}
}

func (r *reportChecker) followTop(given heap.Span) {
	top := r.reporter.Top()
	if top < r.span.Start || top > r.span.End {
		r.breach("its top, %#x, lies outside its span", top)
	}
	if !r.isAll(heap.Span{Start: top, End: max(r.top, given.End)}, 0) {
		r.breach("a block or a hole lies above its top, %#x", top)
	}
	r.top = top
}

func (r *reportChecker) add(hole heap.Hole) {
	if hole.Start < r.span.Start || hole.End <= hole.Start || hole.End > r.top {
		r.breach("the hole %#x is empty, or does not lie between the span's start and the top", hole.Span)
	}
	if !r.isAll(hole.Span, 0) {
		r.breach("the hole %#x overlaps a block or another hole", hole.Span)
	}
	r.set(hole.Span, inHole)
}

func (r *reportChecker) usesIn(span heap.Span) []use {
	if span.Start >= span.End {
		return nil
	}
	return r.uses[(span.Start-r.span.Start)/heap.Granule : (span.End-r.span.Start)/heap.Granule]
}

func (r *reportChecker) isAll(span heap.Span, want use) bool {
	return !slices.ContainsFunc(r.usesIn(span), func(each use) bool { return each != want })
}

func (r *reportChecker) set(span heap.Span, to use) {
	uses := r.usesIn(span)
	for i := range uses {
		uses[i] = to
	}
}

func (r *reportChecker) breach(format string, args ...any) {
	panic(audit.Breach{Allocator: r.Name(), Message: fmt.Sprintf(format, args...)})
}
