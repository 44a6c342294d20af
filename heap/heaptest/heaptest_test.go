package heaptest_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/heap/heaptest"
)

// flawed is a free list with one of its methods replaced.
type flawed struct {
	heap.FreeList
	allocate func(list *heap.FreeList, size, align uint64) (uint64, bool)
	free     func(list *heap.FreeList, address, size uint64)
}

func (f *flawed) Allocate(size, align uint64) (uint64, bool) {
	if f.allocate != nil {
		return f.allocate(&f.FreeList, size, align)
	}
	return f.FreeList.Allocate(size, align)
}

func (f *flawed) Free(address, size uint64) {
	if f.free != nil {
		f.free(&f.FreeList, address, size)
	} else {
		f.FreeList.Free(address, size)
	}
}

func TestCheckFindsFlaws(t *testing.T) {
	for want, allocator := range map[string]*flawed{
		"overlap a live block": {allocate: func(l *heap.FreeList, size, align uint64) (uint64, bool) {
			return l.Allocate(min(size, 32), align)
		}},
		"not aligned": {allocate: func(l *heap.FreeList, size, _ uint64) (uint64, bool) {
			return l.Allocate(size, heap.Granule)
		}},
		"outside its span": {allocate: func(l *heap.FreeList, size, align uint64) (uint64, bool) {
			address, ok := l.Allocate(size, align)
			return address + 1<<31, ok
		}},
		"serves only 0 bytes":    {allocate: func(*heap.FreeList, uint64, uint64) (uint64, bool) { return 0, false }},
		"with every block freed": {free: func(*heap.FreeList, uint64, uint64) {}},
		"Free panicked: oops":    {free: func(*heap.FreeList, uint64, uint64) { panic("oops") }},
	} {
		if err := heaptest.Check(allocator, heaptest.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// liar is a free list that changes what it reports.
type liar struct {
	heap.FreeList
	lowersTop uint64
	retell    func(tell func(heap.Hole, bool), hole heap.Hole, exists bool)
}

func (l *liar) Top() uint64 { return l.FreeList.Top() - l.lowersTop }

func (l *liar) WatchHoles(tell func(heap.Hole, bool)) {
	l.FreeList.WatchHoles(func(hole heap.Hole, exists bool) { l.retell(tell, hole, exists) })
}

func TestCheckReporterFindsFalseReports(t *testing.T) {
	type teller = func(heap.Hole, bool)
	for want, allocator := range map[string]*liar{
		"lies above its top":     {lowersTop: heap.Granule},
		"neither in a hole":      {retell: func(teller, heap.Hole, bool) {}},
		"told twice":             {retell: func(tell teller, hole heap.Hole, _ bool) { tell(hole, true) }},
		"never that it had come": {retell: func(tell teller, hole heap.Hole, _ bool) { tell(hole, false) }},
		"the hole": {retell: func(tell teller, hole heap.Hole, exists bool) {
			hole.End += heap.Granule
			tell(hole, exists)
		}},
	} {
		err := heaptest.CheckReporter(allocator, heaptest.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
