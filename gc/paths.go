package gc

import "slices"

// Paths holds a shortest path from the roots to each reachable block.
type Paths struct {
	parents []Block // 1 more than each block's parent; a block that a root points at is its own
}

// FindPaths searches the graph breadth first.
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

// To returns the blocks on the way to one, from the block that a root points at
// to the block itself. It returns nil if there is no way.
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
