package diagnose

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A Leak is the blocks of one kind, allocated by one stack, that were never freed.
// Garbage that a collector would have freed is none of these.
type Leak struct {
	// Kind is "lost" if nothing points at the blocks, "indirect" if only leaked
	// blocks do, and "reachable" if the program could still have freed them.
	Kind          string
	Blocks, Bytes uint64
	// Library is set for reachable blocks that are not the program's to free, since the library
	// or the language's runtime keeps them.
	Library bool
	// DraggedBlocks and DraggedBytes count the indirect blocks that these lost ones lead to.
	DraggedBlocks, DraggedBytes uint64
	// First is the ID of the oldest of the blocks.
	First uint64
	// Stack is where they were allocated, with recursion folded out.
	Stack Stack
	// Paths tells how a root leads to each of the oldest reachable blocks, if vm.Options.FindPaths is set.
	Paths []string
}

const (
	// maxPaths is how many blocks of one leak get a path.
	maxPaths = 10
	// maxWholeStacks bounds a report. Past it, blocks are grouped by the call that allocated them alone.
	maxWholeStacks = 10_000
)

type leakKey struct {
	fate   gc.Fate
	origin uint32
	isKept bool
}

// A leakGroup is a leak that is still being counted.
type leakGroup struct {
	Leak
	oldest []gc.Block // those that are to get a path, oldest first
}

type leakFinder struct {
	*Describer
	withPaths bool
	graph     *memory.Graph
	kept      gc.Marks // by the library
	groups    map[leakKey]*leakGroup
}

// Leaks returns the blocks that are not freed as of now, the most bytes first.
func (d *Describer) Leaks(withPaths bool) []Leak {
	if d.space.HeapStats().LiveBlocks == 0 {
		return nil
	}
	f := &leakFinder{Describer: d, withPaths: withPaths, graph: d.space.Graph(), groups: map[leakKey]*leakGroup{}}
	f.kept = gc.Mark(keptGraph{Graph: f.graph, describer: d})
	gc.Classify(f.graph, f.graph.Older, f.add)
	var shown []gc.Block
	for _, group := range f.groups {
		shown = append(shown, group.oldest...)
	}
	paths := d.pathsTo(f.graph, shown)
	var leaks []Leak
	for _, group := range f.groups {
		for _, block := range group.oldest {
			group.Paths = append(group.Paths, paths[block])
		}
		leaks = append(leaks, group.Leak)
	}
	slices.SortFunc(leaks, func(a, b Leak) int {
		return cmp.Or(cmp.Compare(b.Bytes+b.DraggedBytes, a.Bytes+a.DraggedBytes), cmp.Compare(a.First, b.First))
	})
	return leaks
}

func (f *leakFinder) add(block gc.Block, fate gc.Fate, owner gc.Block) {
	object := f.graph.Object(block)
	isGarbage := fate != gc.Reachable && f.space.IsCollectable(object.Family)
	if isGarbage || object.Family == memory.Break { // no program gives back what sbrk has given it
		return
	}
	if fate == gc.Indirect && f.space.IsCollectable(f.graph.Object(owner).Family) {
		fate = gc.Lost // the collector would free its owner, and leave it
	}
	leak := f.groupOf(fate, block)
	leak.Blocks++
	leak.Bytes += object.Size
	switch {
	case fate == gc.Indirect:
		lost := f.groupOf(gc.Lost, owner)
		lost.DraggedBlocks++
		lost.DraggedBytes += object.Size
	case fate == gc.Reachable && f.withPaths:
		at, _ := slices.BinarySearchFunc(leak.oldest, block, f.graph.Older)
		leak.oldest = slices.Insert(leak.oldest, at, block)
		leak.oldest = leak.oldest[:min(len(leak.oldest), maxPaths)]
	}
}

func (f *leakFinder) groupOf(fate gc.Fate, block gc.Block) *leakGroup {
	object := f.graph.Object(block)
	key := leakKey{fate: fate, origin: object.Origin, isKept: fate == gc.Reachable && f.kept.Has(block)}
	if len(f.groups) >= maxWholeStacks && f.groups[key] == nil {
		key.origin = f.machine.Shortened(key.origin)
	}
	leak := f.groups[key]
	if leak == nil {
		leak = &leakGroup{Leak: Leak{
			Kind: fate.String(), Library: key.isKept, First: object.Number, Stack: f.recordedStack(key.origin),
		}}
		f.groups[key] = leak
	}
	leak.First = min(leak.First, object.Number)
	return leak
}
