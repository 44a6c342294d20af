package trace

import (
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
)

// collected is a [Collection] whose blocks may not have been drawn yet.
type collected struct{ roots, marked []*object }

func (w observer) Marked(graph *memory.Graph, _ gc.Marks) {
	if w.r.step < 0 || !debug.HasCollector(w.r.Space()) { // GC_gcollect marks even where it can sweep nothing
		return
	}
	var found collected
	seen := map[gc.Block]bool{}
	var queue []gc.Block
	reach := func(block gc.Block) {
		if !seen[block] {
			seen[block], queue = true, append(queue, block)
			found.marked = append(found.marked, w.r.byFirst[graph.Object(block).First])
		}
	}
	graph.Roots(reach)
	found.roots = slices.Clone(found.marked)
	for i := 0; i < len(queue); i++ {
		graph.Children(queue[i], reach)
	}
	w.r.collected = append(w.r.collected, found)
}

func (r *recorder) drawCollections() {
	const bytesPerIndex = 6
	indices := func(blocks []*object, suits func(*object) bool) []int {
		found := []int{}
		for _, block := range blocks {
			if block.index != None && suits(block) {
				found, r.bytes = append(found, block.index), r.bytes+bytesPerIndex
			}
		}
		return found
	}
	if last := len(r.collected) - 1; last >= 0 && r.step > 0 { // a step has room for one, and the last has seen the most
		survives := func(block *object) bool { return block.State != memory.Collected }
		r.trace.Collections = append(r.trace.Collections, Collection{
			Step: r.step, Roots: indices(r.collected[last].roots, survives), Marked: indices(r.collected[last].marked, survives),
			Swept: indices(r.died, func(block *object) bool { return !survives(block) }),
		})
	}
	r.collected = nil
}
