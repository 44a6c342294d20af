// Package gc finds the heap blocks that a program can still reach, and sweeps away the rest.
//
// It sees the heap as a graph, and knows nothing of memory or of IR. The program
// is paused while it works, and blocks never move. The same marking serves the
// collector and the leak report. Nothing here recurses, so a list of any length is safe.
package gc

import "iter"

// A Block is the number of a live heap block. Numbers hold only until the program next allocates.
type Block uint32

// A Graph is a heap at one moment.
type Graph interface {
	// Len returns a number greater than that of any block.
	Len() int
	// Blocks yields every live block.
	Blocks() iter.Seq[Block]
	// Roots visits the blocks that something outside the heap points at.
	Roots(visit func(Block))
	// Children visits the blocks that a block points at.
	Children(parent Block, visit func(Block))
}

// Marks is a set of blocks that is closed under pointers: whatever a marked block points at is marked too.
// [Mark] makes one, and copies of it share the same set.
type Marks struct {
	graph Graph
	bits  []uint64
}

// Mark returns the blocks that can be reached from the roots.
func Mark(graph Graph) Marks {
	marks := Marks{graph: graph, bits: make([]uint64, (graph.Len()+63)/64)}
	marks.Add(graph.Roots)
	return marks
}

// Add marks further roots, which the function visits, and every block that they lead to.
func (m Marks) Add(roots func(visit func(Block))) { search(m.graph, roots, m.claim) }

// Has reports whether a block is marked.
func (m Marks) Has(block Block) bool { return m.bits[block/64]>>(block%64)&1 != 0 }

// Sweep hands each block that is not marked to free.
func (m Marks) Sweep(free func(Block)) {
	for block := range m.graph.Blocks() {
		if !m.Has(block) {
			free(block)
		}
	}
}

// claim marks a block, and reports whether it was unmarked.
func (m Marks) claim(block Block) bool {
	isNew := !m.Has(block)
	m.bits[block/64] |= 1 << (block % 64)
	return isNew
}

// search calls claim on each block that start visits, and then on the children of each block for which it returns true.
func search(graph Graph, start func(visit func(Block)), claim func(Block) bool) {
	var pending []Block
	visit := func(block Block) {
		if claim(block) {
			pending = append(pending, block)
		}
	}
	start(visit)
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		graph.Children(block, visit)
	}
}
