// Package gc finds the heap blocks that a program can still reach.
//
// It sees the heap as a graph, and knows nothing of memory or of IR. The same
// marking serves the leak report, which sorts the unmarked blocks into those that
// were lost and those that went with them. Nothing here recurses, so a list of
// any length is safe.
package gc

import "iter"

// A Block numbers a live heap block, for as long as the heap does not change.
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

// Marks is a set of blocks.
type Marks struct{ bits []uint64 }

// Has reports whether a block is marked.
func (m Marks) Has(block Block) bool { return m.bits[block/64]>>(block%64)&1 != 0 }

func (m Marks) add(block Block) { m.bits[block/64] |= 1 << (block % 64) }

// Mark returns the blocks that can be reached from the roots.
func Mark(graph Graph) Marks {
	marks := Marks{make([]uint64, (graph.Len()+63)/64)}
	search(graph, graph.Roots, func(block Block) bool {
		if marks.Has(block) {
			return false
		}
		marks.add(block)
		return true
	})
	return marks
}

// search offers claim each block that start visits, and each child of a block that it claims.
func search(graph Graph, start func(visit func(Block)), claim func(Block) bool) {
	var pending []Block
	visit := func(block Block) {
		if claim(block) {
			pending = append(pending, block)
		}
	}
	for start(visit); len(pending) > 0; {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		graph.Children(block, visit)
	}
}
