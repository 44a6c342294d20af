package trace

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irrun/irrun/heap"
)

// A free list has no dead space, so the gaps must cover just what the blocks leave below its top.
func TestGapsCoverTheFreeMemoryHoweverLittleRoomTheyHave(t *testing.T) {
	const start = 1 << 16
	random := rand.New(rand.NewPCG(1, 0))
	var list heap.FreeList
	list.Reset(heap.Span{Start: start, End: start + 1<<20})
	history := &AllocatorHistory{HeapStart: start}
	log := newGapLog(history)
	list.WatchHoles(log.note)

	var blocks []heap.Span
	for step := range 400 {
		isFreeing := random.IntN(2) == 0
		for range random.IntN(40) {
			if isFreeing && len(blocks) > 0 {
				at := random.IntN(len(blocks))
				list.Free(blocks[at].Start, blocks[at].End-blocks[at].Start)
				blocks = slices.Delete(blocks, at, at+1)
				continue
			}
			size := heap.Granule * (1 + random.Uint64N(40))
			address, _ := list.Allocate(size, heap.Granule)
			blocks = append(blocks, heap.Span{Start: address, End: address + size})
		}
		log.catchUp(step, random.IntN(100), heap.Span{})

		covers := make([]int, (list.Top()-start)/heap.Granule)
		cover := func(from, to uint64) {
			for offset := from; offset < to; offset += heap.Granule {
				covers[offset/heap.Granule]++
			}
		}
		for _, block := range blocks {
			cover(block.Start-start, block.End-start)
		}
		for _, gap := range history.Gaps {
			if gap.IsAliveAt(step) {
				cover(gap.Start, gap.End)
			}
		}
		if at := slices.IndexFunc(covers, func(count int) bool { return count != 1 }); at >= 0 {
			t.Fatalf("at step %d, %d things lie at offset %d", step, covers[at], at*heap.Granule)
		}
	}
	if !slices.ContainsFunc(history.Gaps, func(gap Gap) bool { return gap.Kind == Holes && gap.Died != None }) {
		t.Error("no crowd of holes was ever cut")
	}
}
