package gc

import "slices"

// Paths holds a shortest path from the roots to each reachable block.
type Paths struct {
	parents []Block // 1 more than each block's parent; a block that a root points at is its own
}

// FindPaths searches the graph breadth first.
func FindPaths(graph Graph) Paths {
	parents := make([]Block, graph.Len())
	var queue []Block
	reach := func(block, parent Block) {
		if parents[block] == 0 {
			parents[block], queue = parent+1, append(queue, block)
		}
	}
	graph.Roots(func(block Block) { reach(block, block) })
	for ; len(queue) > 0; queue = queue[1:] {
		graph.Children(queue[0], func(child Block) { reach(child, queue[0]) })
	}
	return Paths{parents}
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
