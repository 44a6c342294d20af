package ir

import "slices"

// Dominators is the dominator tree of a function. A block dominates another if
// every path from the entry to the other passes through it.
// The tree does not follow later changes to the function's branches.
type Dominators struct {
	order   []*Block
	numbers map[*Block]int32 // reachable blocks, in depth-first preorder
	nodes   []dominatorNode  // by number
}

// A dominatorNode dominates the nodes whose first lies in [first, first+size).
type dominatorNode struct {
	block       *Block
	parent      int32
	first, size int32
}

// Dominators computes the function's dominator tree, in near-linear time.
func (f *Function) Dominators() *Dominators {
	d := &Dominators{numbers: make(map[*Block]int32, len(f.blocks))}
	if !f.IsDeclaration() {
		d.findParents(d.numberBlocks(f))
		d.assignIntervals()
	}
	return d
}

// Order returns the reachable blocks in reverse postorder, so each comes after
// all that dominate it. The caller must not change them.
func (d *Dominators) Order() []*Block { return d.order }

// IsReachable reports whether some path leads from the entry to the block.
func (d *Dominators) IsReachable(b *Block) bool {
	_, reachable := d.numbers[b]
	return reachable
}

// Parent returns the immediate dominator, or nil for the entry and for unreachable blocks.
func (d *Dominators) Parent(b *Block) *Block {
	if number := d.numbers[b]; number != 0 {
		return d.nodes[d.nodes[number].parent].block
	}
	return nil
}

// Dominates reports whether every path from the entry to b passes through a.
// So a block dominates itself, and every block dominates an unreachable one.
func (d *Dominators) Dominates(a, b *Block) bool {
	below, reachable := d.numbers[b]
	if !reachable {
		return true
	}
	above, reachable := d.numbers[a]
	distance := d.nodes[below].first - d.nodes[above].first
	return reachable && 0 <= distance && distance < d.nodes[above].size
}

// incomingEdges holds the predecessors of all blocks as linked lists in one slice.
type incomingEdges struct {
	heads []int32 // by block number; an index into links, where 0 ends a list
	links []incomingEdge
}

type incomingEdge struct{ from, next int32 }

// numberBlocks searches depth first, leaving in each node's parent the block that it was found from.
func (d *Dominators) numberBlocks(f *Function) incomingEdges {
	type visit struct {
		number   int32
		operands []Value // those of the terminator that remain
	}
	var stack []visit
	d.nodes = make([]dominatorNode, 0, len(f.blocks))
	d.order = make([]*Block, 0, len(f.blocks))
	enter := func(b *Block, from int32) int32 {
		next := visit{number: int32(len(d.nodes))}
		if terminator := b.Terminator(); terminator != nil {
			next.operands = terminator.operands
		}
		d.numbers[b] = next.number
		d.nodes = append(d.nodes, dominatorNode{block: b, parent: from})
		stack = append(stack, next)
		return next.number
	}

	edges := incomingEdges{make([]int32, len(f.blocks)), make([]incomingEdge, 1, 2*len(f.blocks))}
	for enter(f.blocks[0], 0); len(stack) > 0; {
		top := &stack[len(stack)-1]
		from, last := top.number, len(top.operands)-1
		if last < 0 {
			d.order = append(d.order, d.nodes[from].block)
			stack = stack[:len(stack)-1]
			continue
		}
		// Searching the last successor first puts the first one first in the order.
		successor, isBlock := top.operands[last].(*Block)
		top.operands = top.operands[:last]
		if !isBlock || successor.function != f {
			continue
		}
		to, seen := d.numbers[successor]
		if !seen {
			to = enter(successor, from)
		}
		edges.links = append(edges.links, incomingEdge{from, edges.heads[to]})
		edges.heads[to] = int32(len(edges.links) - 1)
	}
	slices.Reverse(d.order)
	return edges
}

// findParents replaces each search parent by the immediate dominator, by the
// method of Lengauer and Tarjan. The simpler iterative methods take quadratic
// time on a long run of checks that all branch to one failure block.
func (d *Dominators) findParents(edges incomingEdges) {
	count := int32(len(d.nodes))
	forest := newSemidominatorForest(count)
	// Each block heads a linked list of those that it semidominates.
	waiting, nextWaiting := make([]int32, count), make([]int32, count)
	for block := count - 1; block > 0; block-- {
		semi := block
		for link := edges.heads[block]; link != 0; link = edges.links[link].next {
			semi = min(semi, forest.semi[forest.lowest(edges.links[link].from)])
		}
		parent := d.nodes[block].parent
		forest.semi[block], forest.ancestor[block] = semi, parent
		nextWaiting[block], waiting[semi] = waiting[semi], block

		for waiter := waiting[parent]; waiter != 0; waiter = nextWaiting[waiter] {
			d.nodes[waiter].parent = parent
			if lowest := forest.lowest(waiter); forest.semi[lowest] < parent {
				d.nodes[waiter].parent = lowest // it shares that block's dominator, found below
			}
		}
		waiting[parent] = 0
	}
	for block := int32(1); block < count; block++ {
		if node := &d.nodes[block]; node.parent != forest.semi[block] {
			node.parent = d.nodes[node.parent].parent
		}
	}
}

// assignIntervals relies on a dominator being numbered before all that it dominates.
func (d *Dominators) assignIntervals() {
	for block := len(d.nodes) - 1; block >= 0; block-- {
		node := &d.nodes[block]
		node.size++
		if block > 0 {
			parent := &d.nodes[node.parent]
			node.first = 1 + parent.size // relative to the parent's
			parent.size += node.size
		}
	}
	for block := 1; block < len(d.nodes); block++ {
		d.nodes[block].first += d.nodes[d.nodes[block].parent].first
	}
}

// A semidominatorForest is the part of the search tree handled so far, with compressed paths.
type semidominatorForest struct {
	semi     []int32
	ancestor []int32 // -1 for a root
	best     []int32 // the block of least semi on the path up to, but without, the ancestor
	path     []int32 // scratch
}

func newSemidominatorForest(count int32) *semidominatorForest {
	f := &semidominatorForest{semi: make([]int32, count), ancestor: make([]int32, count), best: make([]int32, count)}
	for block := range count {
		f.semi[block], f.ancestor[block], f.best[block] = block, -1, block
	}
	return f
}

// lowest returns the block with the least semidominator on the path from block to its root.
func (f *semidominatorForest) lowest(block int32) int32 {
	f.path = f.path[:0]
	for b := block; f.ancestor[b] >= 0 && f.ancestor[f.ancestor[b]] >= 0; b = f.ancestor[b] {
		f.path = append(f.path, b)
	}
	for _, b := range slices.Backward(f.path) {
		above := f.ancestor[b]
		if f.semi[f.best[above]] < f.semi[f.best[b]] {
			f.best[b] = f.best[above]
		}
		f.ancestor[b] = f.ancestor[above]
	}
	return f.best[block]
}
