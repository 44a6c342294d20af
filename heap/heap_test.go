package heap_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/heap/heaptest"
)

func TestBuiltInAllocatorsConform(t *testing.T) {
	for seed := range uint64(20) {
		if err := heaptest.Check(new(heap.FreeList), heaptest.Options{Seed: seed}); err != nil {
			t.Error(err)
		}
		if err := heaptest.Check(new(heap.Arena), heaptest.Options{Seed: seed, NeverReuses: true}); err != nil {
			t.Error(err)
		}
	}
}

func TestBuiltInAllocatorsReportTruly(t *testing.T) {
	for seed := range uint64(3) {
		if err := heaptest.CheckReporter(new(heap.FreeList), heaptest.Options{Seed: seed}); err != nil {
			t.Error(err)
		}
		if err := heaptest.CheckReporter(new(heap.Arena), heaptest.Options{Seed: seed, NeverReuses: true}); err != nil {
			t.Error(err)
		}
	}
}

func TestNames(t *testing.T) {
	if list, arena := new(heap.FreeList).Name(), new(heap.Arena).Name(); list != "freelist" || arena != "arena" {
		t.Errorf("the names are %q and %q", list, arena)
	}
}

const start = 1 << 16

// place allocates blocks of the given sizes, and returns their offsets.
func place(t *testing.T, allocator heap.Allocator, sizes ...uint64) []uint64 {
	t.Helper()
	var offsets []uint64
	for _, size := range sizes {
		address, ok := allocator.Allocate(size, heap.Granule)
		if !ok {
			t.Fatalf("no room for %d bytes", size)
		}
		offsets = append(offsets, address-start)
	}
	return offsets
}

func newFreeList() *heap.FreeList {
	list := new(heap.FreeList)
	list.Reset(heap.Span{Start: start, End: start + 1<<20})
	return list
}

func TestFreeListReusesAtOnce(t *testing.T) {
	for _, size := range []uint64{32, 4096} {
		list := newFreeList()
		at := place(t, list, size, size, size)
		list.Free(start+at[1], size)
		if again := place(t, list, size)[0]; again != at[1] {
			t.Errorf("%d bytes: got offset %d, want %d", size, again, at[1])
		}
	}
}

func TestFreeListMergesAndSplits(t *testing.T) {
	for _, size := range []uint64{32, 1024} {
		list := newFreeList()
		at := place(t, list, size, size, size, 16)
		for _, i := range []int{0, 2, 1} {
			list.Free(start+at[i], size)
		}
		if got := place(t, list, 2*size+16, size-16); got[0] != 0 || got[1] != 2*size+16 {
			t.Errorf("three merged blocks of %d bytes were split at %v", size, got)
		}
	}
}

// These are the rules that docs/heaps.md gives.
func TestQuickListsWaitUntilAQuarterIsOnThem(t *testing.T) {
	list := newFreeList()
	holes := map[heap.Hole]bool{}
	list.WatchHoles(func(hole heap.Hole, exists bool) {
		hole.Start, hole.End = hole.Start-start, hole.End-start
		if holes[hole] = true; !exists {
			delete(holes, hole)
		}
	})
	want := func(top uint64, wanted ...heap.Hole) {
		t.Helper()
		got := slices.SortedFunc(maps.Keys(holes), func(a, b heap.Hole) int { return cmp.Compare(a.Start, b.Start) })
		if !slices.Equal(got, wanted) || list.Top()-start != top {
			t.Fatalf("the top is at %d with the holes %v, want %d and %v", list.Top()-start, got, top, wanted)
		}
	}
	hole := func(from, to uint64, isQuick bool) heap.Hole {
		return heap.Hole{Span: heap.Span{Start: from, End: to}, IsQuick: isQuick}
	}

	place(t, list, 512, 512, 2048, 528)
	list.Free(start+3072, 528)
	want(3072) // a large block merges at once, here with the top
	list.Free(start, 512)
	place(t, list, 16)
	want(3088, hole(0, 512, true)) // a smaller request does not split a small one
	list.Free(start+3072, 16)
	list.Free(start+512, 512)
	want(3088, hole(0, 512, true), hole(512, 1024, true), hole(3072, 3088, true)) // nor does that merge with anything
	place(t, list, 32)
	want(3072, hole(32, 1024, false))
}

func TestFreeListResizesInPlace(t *testing.T) {
	list := newFreeList()
	at := place(t, list, 1024, 1024, 16)
	if list.Resize(start, 1024, 1040) {
		t.Error("a block grew into its neighbour")
	}
	list.Free(start+at[1], 1024)
	if !list.Resize(start, 1024, 2048) || list.Resize(start, 2048, 2064) {
		t.Error("a block should grow just as far as the hole after it")
	}
	if !list.Resize(start+at[2], 16, 1<<19) {
		t.Error("the last block should grow into the top")
	}
	if !list.Resize(start, 2048, 48) || place(t, list, 2000)[0] != 48 {
		t.Error("a block that shrinks should give its tail back")
	}
}

func TestArenaGivesBackOnlyByRewinding(t *testing.T) {
	arena := new(heap.Arena)
	arena.Reset(heap.Span{Start: start, End: start + 1<<20})
	at := place(t, arena, 32, 32)
	arena.Free(start+at[1], 32)
	if got := place(t, arena, 32)[0]; got != 64 {
		t.Errorf("after Free the next block is at %d, want 64", got)
	}
	arena.Rewind(start + at[1])
	if got := place(t, arena, 32)[0]; got != 32 {
		t.Errorf("after Rewind the next block is at %d, want 32", got)
	}
}
