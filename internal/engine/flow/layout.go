package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// The guesses behind the estimate of how often a block runs.
const (
	iterationsPerLoop = 8
	rareChance        = 1.0 / 1024 // of an exception, or of a path that ends in unreachable
)

// chanceOfNext estimates how often a block with one target goes to Next instead.
func (b *Block) chanceOfNext() float64 {
	isDeadEnd := func(block *Block) bool { return len(block.Nodes) > 0 && block.last().Op == bytecode.Unreachable }
	leavesLoop := func(way, other *Block) bool { return way.Depth < b.Depth && way.Depth < other.Depth }
	switch target := b.Targets[0]; {
	case b.last().Op.Calls(), isDeadEnd(target):
		return 1 - rareChance
	case isDeadEnd(b.Next):
		return rareChance
	case leavesLoop(target, b.Next):
		return 1 - 1.0/iterationsPerLoop
	case leavesLoop(b.Next, target):
		return 1.0 / iterationsPerLoop
	}
	return 0.5
}

// eachEdge visits a block's successors, with the chance that control goes to each.
func (b *Block) eachEdge(visit func(to *Block, chance float64)) {
	if len(b.Targets) == 1 && b.Next != nil {
		chance := b.chanceOfNext()
		visit(b.Next, chance)
		visit(b.Targets[0], 1-chance)
		return
	}
	b.eachSuccessor(func(to *Block) { visit(to, 1/float64(len(b.Targets)+1)) })
}

// estimateFrequencies spreads frequencies from the entry along the forward edges. Back edges
// are left out, and an edge into a loop multiplies by [iterationsPerLoop] to make up for them.
func estimateFrequencies(reversePostorder []*Block) {
	numberBlocks(reversePostorder)
	reversePostorder[0].frequency = 1
	for _, block := range reversePostorder {
		block.eachEdge(func(to *Block, chance float64) {
			if to.Depth > block.Depth {
				chance *= iterationsPerLoop
			}
			if to.index > block.index {
				to.frequency += block.frequency * chance
			}
		})
	}
}

func numberBlocks(blocks []*Block) {
	for i, block := range blocks {
		block.index = i
	}
}

// A fallThrough is an edge that needs no jump if its blocks are laid out one after the other.
type fallThrough struct {
	from, to *Block
	saving   float64 // how many dispatches that is likely to save
}

// fallThroughsOf returns the edges that could fall through, the most valuable first.
func fallThroughsOf(blocks []*Block) []fallThrough {
	var edges []fallThrough
	for _, block := range blocks {
		hasTargets := len(block.Targets) > 0
		if block.Next == nil || hasTargets && block.last().Op.Switches() {
			continue
		}
		if !hasTargets || block.last().Op.Calls() {
			edges = append(edges, fallThrough{from: block, to: block.Next, saving: block.frequency})
			continue
		}
		// If neither successor follows a conditional jump, it is aimed at the likelier one and a plain
		// jump serves the other. So either edge, by falling through, saves only that rarer jump.
		block.eachEdge(func(to *Block, chance float64) {
			const tieBreak = 1.0 / 64 // a jump that is not taken is a little quicker than one that is
			saving := block.frequency * (min(chance, 1-chance) + chance*tieBreak)
			edges = append(edges, fallThrough{from: block, to: to, saving: saving})
		})
	}
	slices.SortStableFunc(edges, func(a, b fallThrough) int { return cmp.Compare(b.saving, a.saving) })
	return edges
}

// layOut orders blocks so that few jumps are likely to run. The entry comes first, and stays there.
// It links blocks into chains greedily, by the most valuable edge first, as Pettis and Hansen do.
func layOut(blocks []*Block) []*Block {
	numberBlocks(blocks)
	following := make([]*Block, len(blocks))
	isFollower := make([]bool, len(blocks))
	otherEnd := slices.Clone(blocks) // for the head or the tail of a chain
	for _, edge := range fallThroughsOf(blocks) {
		from, to := edge.from.index, edge.to.index
		joinsTailToHead := following[from] == nil && !isFollower[to]
		closesCycle := otherEnd[from] == edge.to
		if !joinsTailToHead || closesCycle || edge.to == blocks[0] {
			continue
		}
		following[from] = edge.to
		isFollower[to] = true
		head, tail := otherEnd[from], otherEnd[to]
		otherEnd[head.index], otherEnd[tail.index] = tail, head
	}

	ordered := make([]*Block, 0, len(blocks))
	for _, head := range blocks {
		if isFollower[head.index] {
			continue
		}
		for block := head; block != nil; block = following[block.index] {
			ordered = append(ordered, block)
		}
	}
	return ordered
}
