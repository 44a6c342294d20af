package trace

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
)

// An AllocatorHistory is what the allocator has reported over a run. Its offsets count from HeapStart.
// Whatever lies below the top in neither a block nor a gap is dead space.
type AllocatorHistory struct {
	Heap string `json:"heap"` // "freelist", "arena", "gc", or the name of another allocator
	// HeapStart is the lowest address that a heap block may have.
	HeapStart uint64  `json:"heapStart"`
	Levels    []Level `json:"levels"` // in order of step, from step 0 on
	Gaps      []Gap   `json:"gaps"`   // in order of birth
	Makers    []Maker `json:"makers"`
}

// A Level has the heap's figures from a step on.
type Level struct {
	Step int `json:"step"`
	// Top is an offset, or None if the allocator reports nothing. Then no hole is known either.
	Top        int64  `json:"top"`
	Footprint  uint64 `json:"footprint"`       // as --stats gives it
	HoleBytes  uint64 `json:"holes,omitempty"` // without those on quick lists
	QuickBytes uint64 `json:"quick,omitempty"`
}

// The kinds of heap block that the program has not asked the allocator for.
const (
	Mapped    = "mapped"  // pages from mmap
	Break     = "break"   // the memory below the program break
	OfLibrary = "library" // what a function such as regcomp or strdup has allocated
)

// A Maker is a function that has allocated heap blocks.
type Maker struct {
	Function string `json:"function"`
	Kind     string `json:"kind,omitempty"` // of the blocks; empty for those of malloc, new and the like
	Blocks   []int  `json:"blocks"`
}

// allocatorWatch is the recorder's part for the allocator.
type allocatorWatch struct {
	gaps        gapLog
	objectsSeen int
	makerOf     map[uint32]int // the index of each origin's
}

// followAllocator is called at each step, once the objects have been drawn.
func (r *recorder) followAllocator() {
	space := r.Space()
	if r.step == 0 {
		r.trace.Heap, r.trace.HeapStart = r.Summary(false).Heap.Allocator, space.HeapSpan().Start
		r.gaps, r.makerOf = newGapLog(&r.trace.AllocatorHistory), map[uint32]int{}
		space.WatchHoles(r.gaps.note)
	}
	const bytesPerGap = 70
	before := len(r.trace.Gaps)
	r.gaps.catchUp(r.step, (maxBytes-r.jsonBytes)/bytesPerGap, space.BreakRoom())
	r.jsonBytes += bytesPerGap * (len(r.trace.Gaps) - before)
	r.followLevel()
	for ; r.objectsSeen < len(r.trace.Objects); r.objectsSeen++ {
		if r.trace.Objects[r.objectsSeen].Region == Heap {
			r.addToMaker(r.objectsSeen)
		}
	}
}

func (r *recorder) followLevel() {
	const bytesPerLevel = 65
	now := Level{
		Top: None, Footprint: r.Space().HeapStats().Footprint,
		HoleBytes: r.gaps.holeBytes, QuickBytes: r.gaps.quickBytes,
	}
	if top, isKnown := r.Space().HeapTop(); isKnown {
		now.Top = int64(top - r.trace.HeapStart)
	}
	if r.step > 0 {
		last := r.trace.Levels[len(r.trace.Levels)-1]
		if last.Step = 0; last == now {
			return
		}
	}
	now.Step = r.step
	r.trace.Levels = append(r.trace.Levels, now)
	r.jsonBytes += bytesPerLevel
}

func (r *recorder) addToMaker(index int) {
	const bytesPerMaker, bytesPerBlock = 45, 6
	block, _ := r.Space().Find(memory.Untagged(r.trace.Objects[index].Address))
	at, isKnown := r.makerOf[block.Origin]
	if !isKnown {
		function := r.HistoryOf(block).Allocated[0].Function
		at = len(r.trace.Makers)
		r.makerOf[block.Origin] = at
		r.trace.Makers = append(r.trace.Makers, Maker{Function: function, Kind: kindOfBlock(block.Family, function)})
		r.jsonBytes += bytesPerMaker + len(function)
	}
	r.trace.Makers[at].Blocks = append(r.trace.Makers[at].Blocks, index)
	r.jsonBytes += bytesPerBlock
}

func kindOfBlock(family memory.Family, function string) string {
	isMallocsKin := strings.Contains(function, "alloc") && !strings.HasPrefix(function, "__cxa") ||
		strings.HasSuffix(function, "memalign")
	switch {
	case family == memory.Mapped:
		return Mapped
	case family == memory.Break:
		return Break
	case family == memory.Malloc && !isMallocsKin:
		return OfLibrary
	}
	return ""
}
