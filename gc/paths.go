package gc

import "slices"

// Paths holds a shortest path from the roots to each reachable block.
type Paths struct {
	parents []Block // each block's parent plus 1, or 0 if it is unreachable
}

// FindPaths finds the paths to all reachable blocks, by a breadth-first search.
func FindPaths(graph Graph) Paths {
	parents := make([]Block, graph.Len())
	var level, next []Block
	var parent Block
	reach := func(block Block) {
		if parents[block] == 0 {
			parents[block] = parent + 1
			next = append(next, block)
		}
	}
	graph.Roots(func(block Block) {
		parent = block
		reach(block)
	})
	for len(next) > 0 {
		level, next = next, level[:0]
		for _, parent = range level {
			graph.Children(parent, reach)
		}
	}
	return Paths{parents}
}

// Parent returns the block before one on its path, and whether it has a path.
// A block that a root points at is its own parent.
func (p Paths) Parent(block Block) (Block, bool) {
	if p.parents[block] == 0 {
		return 0, false
	}
	return p.parents[block] - 1, true
}

// To returns the path to a block: first the block that a root points at, and last
// the block itself. It returns nil if the block is unreachable.
func (p Paths) To(block Block) []Block {
	if p.parents[block] == 0 {
		return nil
	}
	path := []Block{block}
	for p.parents[block] != block+1 {
		block = p.parents[block] - 1
		path = append(path, block)
	}
	slices.Reverse(path)
	return path
}
