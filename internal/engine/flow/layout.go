package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// joinBlocks appends to a block the one that it always goes on to, if nothing else leads there.
// What is known of a variable holds only within a block, so longer ones simplify better.
func (g *Graph) joinBlocks() {
	arrivals, joinedTo := map[*Block]int{}, map[*Block]*Block{}
	for _, block := range g.Blocks {
		block.eachSuccessor(func(next *Block) { arrivals[next]++ })
	}
	for _, block := range g.Blocks {
		for next := block.Next; joinedTo[block] == nil && g.mayJoin(block, next) && arrivals[next] == 1; next = block.Next {
			block.Steps, block.Targets, block.Next = append(block.Steps, next.Steps...), next.Targets, next.Next
			joinedTo[next] = block
		}
	}
	g.Blocks = slices.DeleteFunc(g.Blocks, func(block *Block) bool { return joinedTo[block] != nil })
	for _, block := range g.Blocks {
		for joinedTo[block.Home] != nil {
			block.Home = joinedTo[block.Home]
		}
	}
}

func (g *Graph) mayJoin(block, next *Block) bool {
	return next != nil && next != block && len(block.Targets) == 0 && next.Depth == block.Depth && !block.IsEdge && !next.IsEdge && !g.ReturnsTwice
}

// A loop is taken to run so many times, and a path that ends the run so rarely.
const (
	roundsPerLoop = 8
	rarely        = 1.0 / 1024
)

// chanceOfNext estimates how often a block with two ways out takes the one that is not its target.
func (b *Block) chanceOfNext() float64 {
	isDeadEnd := func(block *Block) bool {
		n := len(block.Steps)
		return n > 0 && block.Steps[n-1].Op == bytecode.Unreachable
	}
	switch target := b.Targets[0]; {
	case b.Steps[len(b.Steps)-1].Op.Calls(), isDeadEnd(target):
		return 1 - rarely
	case isDeadEnd(b.Next):
		return rarely
	case target.Depth < b.Depth && target.Depth < b.Next.Depth:
		return 1 - 1.0/roundsPerLoop
	case b.Next.Depth < b.Depth && b.Next.Depth < target.Depth:
		return 1.0 / roundsPerLoop
	}
	return 0.5
}

func (b *Block) eachEdge(visit func(to *Block, chance float64)) {
	if len(b.Targets) == 1 && b.Next != nil {
		visit(b.Next, b.chanceOfNext())
		visit(b.Targets[0], 1-b.chanceOfNext())
	} else {
		b.eachSuccessor(func(to *Block) { visit(to, 1/float64(len(b.Targets)+1)) })
	}
}

// weigh estimates how often each block runs, by following the edges that do not close a loop.
func weigh(entry *Block) {
	var order []*Block // each block before its predecessors
	type visit struct {
		block  *Block
		isDone bool
	}
	seen := map[*Block]bool{}
	for pending := []visit{{entry, false}}; len(pending) > 0; {
		top := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; top.isDone {
			top.block.index, order = len(order), append(order, top.block)
		} else if !seen[top.block] {
			seen[top.block], pending = true, append(pending, visit{top.block, true})
			top.block.eachSuccessor(func(next *Block) { pending = append(pending, visit{next, false}) })
		}
	}
	entry.weight = 1
	for _, block := range slices.Backward(order) {
		block.eachEdge(func(to *Block, chance float64) {
			if to.Depth > block.Depth {
				chance *= roundsPerLoop
			}
			if to.index < block.index {
				to.weight += block.weight * chance
			}
		})
	}
}

// layOut orders blocks, the entry first, so that the fewest jumps are likely to run. A conditional jump can
// take either way, so an edge from one saves a dispatch only as often as the less likely way is taken.
func layOut(blocks []*Block) []*Block {
	type edge struct {
		from, to *Block
		saving   float64
	}
	weigh(blocks[0])
	var edges []edge
	for i, block := range blocks {
		switch block.index = i; {
		case block.Next == nil || len(block.Targets) > 1 || len(block.Targets) == 1 && block.Steps[len(block.Steps)-1].Op == bytecode.Table:
		case len(block.Targets) == 0 || block.Steps[len(block.Steps)-1].Op.Calls():
			edges = append(edges, edge{block, block.Next, block.weight})
		default:
			block.eachEdge(func(to *Block, chance float64) {
				const tieBreak = 1.0 / 64 // going on is a little quicker than jumping
				edges = append(edges, edge{block, to, block.weight * (min(chance, 1-chance) + chance*tieBreak)})
			})
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.saving, a.saving) })

	after, isFollower, otherEnd := make([]*Block, len(blocks)), make([]bool, len(blocks)), slices.Clone(blocks)
	for _, each := range edges {
		if from, to := each.from.index, each.to.index; after[from] == nil && !isFollower[to] && to != 0 && otherEnd[from] != each.to {
			after[from], isFollower[to] = each.to, true
			head, tail := otherEnd[from], otherEnd[to]
			otherEnd[head.index], otherEnd[tail.index] = tail, head
		}
	}
	ordered := make([]*Block, 0, len(blocks))
	for i, head := range blocks {
		for block := head; block != nil && !isFollower[i]; block = after[block.index] {
			ordered = append(ordered, block)
		}
	}
	return ordered
}
