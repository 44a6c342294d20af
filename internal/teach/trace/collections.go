package trace

import (
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
)

// collected is a [Collection] whose blocks may not have been drawn yet.
type collected struct{ roots, marked []*object }

func (w observer) Marked(graph *memory.Graph, marks gc.Marks) {
	if w.r.step < 0 || !debug.HasCollector(w.r.Space()) { // GC_gcollect marks even where it can sweep nothing
		return
	}
	var found collected
	seen := map[gc.Block]bool{}
	var queue []gc.Block
	reach := func(block gc.Block) {
		if !seen[block] {
			seen[block] = true
			queue = append(queue, block)
			found.marked = append(found.marked, w.r.byFirst[graph.Object(block).First.Identity()])
		}
	}
	graph.Roots(reach)
	for block := range graph.Blocks() {
		if graph.Object(block).Family == memory.GCUncollectable {
			reach(block)
		}
	}
	found.roots = slices.Clone(found.marked)
	for i := 0; i < len(queue); i++ {
		graph.Children(queue[i], reach)
	}
	for block := range graph.Blocks() { // such as one whose finalizer has yet to run
		if marks.Has(block) && w.r.Space().IsCollectable(graph.Object(block).Family) {
			reach(block)
		}
	}
	w.r.collected = append(w.r.collected, found)
}

func (r *recorder) drawCollections() {
	const bytesPerIndex = 6
	indices := func(blocks []*object, suits func(*object) bool) []int {
		found := []int{}
		for _, block := range blocks {
			if block.index != None && suits(block) {
				found = append(found, block.index)
				r.jsonBytes += bytesPerIndex
			}
		}
		return found
	}
	if len(r.collected) > 0 && r.step > 0 {
		last := r.collected[len(r.collected)-1] // a step has room for one, and the last has seen the most
		isSwept := func(block *object) bool { return block.State == memory.Collected }
		survives := func(block *object) bool { return !isSwept(block) }
		r.trace.Collections = append(r.trace.Collections, Collection{
			Step:   r.step,
			Roots:  indices(last.roots, survives),
			Marked: indices(last.marked, survives),
			Swept:  indices(r.died, isSwept),
		})
	}
	r.collected = nil
}
