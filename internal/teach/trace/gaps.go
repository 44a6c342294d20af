package trace

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/heap"
)

// The kinds of gap.
const (
	Hole  = "hole"
	Quick = "quick" // a hole that waits on a quick list
	// Holes is free memory in which the trace does not tell the holes apart, as it has no room for so many.
	Holes = "holes"
	// Reserved is set aside for sbrk, whose block lies over the start of it.
	Reserved = "reserved"
)

// A Gap is a range of the heap that is accounted for, and is not a block.
type Gap struct {
	Life
	Start uint64 `json:"start"`
	End   uint64 `json:"end"`
	Kind  string `json:"kind"`
}

// A gapLog turns the allocator's reports into gaps. A step costs only as much as it has changed.
type gapLog struct {
	history *AllocatorHistory
	step    int
	// changes says whether each hole that has come or gone since the last step exists. One that did both is left out.
	changes               map[heap.Hole]bool
	gapOf                 map[heap.Hole]int // for those that have a gap to themselves
	crowds                []int             // the live gaps of the kind Holes, in order of address
	holeBytes, quickBytes uint64
	hasReserved           bool
}

func newGapLog(history *AllocatorHistory) gapLog {
	return gapLog{history: history, gapOf: map[heap.Hole]int{}}
}

func (g *gapLog) note(hole heap.Hole, exists bool) {
	hole.Span = g.offsetsOf(hole.Span)
	total := &g.holeBytes
	if hole.IsQuick {
		total = &g.quickBytes
	}
	if exists {
		*total += hole.End - hole.Start
	} else {
		*total -= hole.End - hole.Start
	}
	if g.changes == nil {
		g.changes = map[heap.Hole]bool{}
	}
	if _, isUndone := g.changes[hole]; isUndone {
		delete(g.changes, hole)
	} else {
		g.changes[hole] = exists
	}
}

func (g *gapLog) offsetsOf(addresses heap.Span) heap.Span {
	return heap.Span{Start: addresses.Start - g.history.HeapStart, End: addresses.End - g.history.HeapStart}
}

// catchUp records what has changed by a step, given how many more gaps the trace has room for.
func (g *gapLog) catchUp(step, room int, breakRoom heap.Span) {
	g.step = step
	if !g.hasReserved && breakRoom.Start < breakRoom.End {
		g.hasReserved = true
		g.add(g.offsetsOf(breakRoom), Reserved)
	}
	var come, leftCrowds []heap.Hole
	for hole, exists := range g.changes {
		index, hasGap := g.gapOf[hole]
		switch {
		case exists:
			come = append(come, hole)
		case hasGap:
			g.history.Gaps[index].Died = step
			delete(g.gapOf, hole)
		default:
			leftCrowds = append(leftCrowds, hole)
		}
	}
	g.changes = nil // a map that was once large is slow to go through
	for _, run := range runsOf(leftCrowds) {
		g.cutFromCrowds(spanOf(run))
	}
	mustCrowd := len(come) > room/4 // so that most is left for the steps that follow
	for _, run := range runsOf(come) {
		if mustCrowd && len(run) > 1 {
			span := spanOf(run)
			g.crowds = slices.Insert(g.crowds, g.crowdFrom(span.Start), g.add(span, Holes))
			continue
		}
		for _, hole := range run {
			g.gapOf[hole] = g.add(hole.Span, kindOfHole(hole))
		}
	}
}

func kindOfHole(hole heap.Hole) string {
	if hole.IsQuick {
		return Quick
	}
	return Hole
}

// runsOf sorts holes, and groups those that touch.
func runsOf(holes []heap.Hole) (runs [][]heap.Hole) {
	slices.SortFunc(holes, func(a, b heap.Hole) int { return cmp.Compare(a.Start, b.Start) })
	first := 0
	for i, hole := range holes {
		if i+1 == len(holes) || holes[i+1].Start != hole.End {
			runs = append(runs, holes[first:i+1])
			first = i + 1
		}
	}
	return runs
}

func spanOf(run []heap.Hole) heap.Span {
	return heap.Span{Start: run[0].Start, End: run[len(run)-1].End}
}

func (g *gapLog) add(span heap.Span, kind string) (index int) {
	g.history.Gaps = append(g.history.Gaps, Gap{Life{g.step, None}, span.Start, span.End, kind})
	return len(g.history.Gaps) - 1
}

// crowdFrom returns the place in crowds of the first that ends above an offset.
func (g *gapLog) crowdFrom(offset uint64) int {
	at, _ := slices.BinarySearchFunc(g.crowds, offset+1, func(index int, end uint64) int {
		return cmp.Compare(g.history.Gaps[index].End, end)
	})
	return at
}

// cutFromCrowds ends each crowd that a span overlaps, and makes others of what is left on either side.
func (g *gapLog) cutFromCrowds(cut heap.Span) {
	for at := g.crowdFrom(cut.Start); at < len(g.crowds); at = g.crowdFrom(cut.Start) {
		crowd := g.history.Gaps[g.crowds[at]]
		if crowd.Start >= cut.End {
			return
		}
		g.history.Gaps[g.crowds[at]].Died = g.step
		var left []int
		for _, side := range []heap.Span{{Start: crowd.Start, End: cut.Start}, {Start: cut.End, End: crowd.End}} {
			if side.Start < side.End {
				left = append(left, g.add(side, Holes))
			}
		}
		g.crowds = slices.Replace(g.crowds, at, at+1, left...)
	}
}
