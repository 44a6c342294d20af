package vm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/gc"
)

// A Leak is the blocks of one kind, allocated by one stack, that were never freed.
type Leak struct {
	// Kind is "lost" if nothing points at the blocks, "indirect" if only leaked
	// blocks do, and "reachable" if the program could still have freed them.
	Kind          string
	Blocks, Bytes uint64
	// DraggedBlocks and DraggedBytes count the indirect blocks that these lost ones lead to.
	DraggedBlocks, DraggedBytes uint64
	// First is the ID of the oldest of the blocks.
	First uint64
	// Stack is where they were allocated, with recursion folded out.
	Stack Stack
}

type leakKey struct {
	fate   gc.Fate
	origin uint32
}

func (r *run) findLeaks() []Leak {
	if stats := r.HeapStats(); stats.Allocations == stats.Frees {
		return nil
	}
	graph, groups := r.Graph(), map[leakKey]*Leak{}
	groupOf := func(fate gc.Fate, block gc.Block) *Leak {
		object := graph.Object(block)
		key := leakKey{fate, object.Origin}
		if groups[key] == nil {
			groups[key] = &Leak{Kind: fate.String(), First: object.Number, Stack: r.stackOf(r.Recorded(object.Origin))}
		}
		groups[key].First = min(groups[key].First, object.Number)
		return groups[key]
	}
	gc.Classify(graph, graph.Older, func(block gc.Block, fate gc.Fate, owner gc.Block) {
		size, leak := graph.Object(block).Size, groupOf(fate, block)
		leak.Blocks++
		leak.Bytes += size
		if fate == gc.Indirect {
			lost := groupOf(gc.Lost, owner)
			lost.DraggedBlocks++
			lost.DraggedBytes += size
		}
	})
	leaks := make([]Leak, 0, len(groups))
	for leak := range maps.Values(groups) {
		leaks = append(leaks, *leak)
	}
	slices.SortFunc(leaks, func(a, b Leak) int {
		return cmp.Or(cmp.Compare(b.Bytes+b.DraggedBytes, a.Bytes+a.DraggedBytes), cmp.Compare(a.First, b.First))
	})
	return leaks
}
