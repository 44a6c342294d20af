package flow

import "slices"

// joinBlocks merges a block with its only successor, if it is that block's only predecessor.
// [Graph.simplify] tracks variables only within a block, so longer blocks simplify better.
func (g *Graph) joinBlocks() {
	if g.ReturnsTwice {
		return
	}
	predecessors := map[*Block]int{}
	for _, block := range g.Blocks {
		block.eachSuccessor(func(next *Block) { predecessors[next]++ })
	}
	mergedInto := map[*Block]*Block{}
	for _, block := range g.Blocks {
		if mergedInto[block] != nil {
			continue
		}
		for block.canAbsorbNext() && predecessors[block.Next] == 1 {
			next := block.Next
			block.Nodes = append(block.Nodes, next.Nodes...)
			block.Targets = next.Targets
			block.Next = next.Next
			mergedInto[next] = block
		}
	}
	g.Blocks = slices.DeleteFunc(g.Blocks, func(block *Block) bool { return mergedInto[block] != nil })
	for _, block := range g.Blocks {
		for mergedInto[block.HoistTo] != nil {
			block.HoistTo = mergedInto[block.HoistTo]
		}
	}
}

// canAbsorbNext leaves edge blocks alone, since they have their own place in [Graph.Blocks].
func (b *Block) canAbsorbNext() bool {
	hasOneSuccessor := b.Next != nil && b.Next != b && len(b.Targets) == 0
	return hasOneSuccessor && b.Next.Depth == b.Depth && !b.IsEdge && !b.Next.IsEdge
}
