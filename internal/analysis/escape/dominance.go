package escape

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irrun/irrun/internal/analysis/paths"
	"github.com/irrun/irrun/ir"
)

// Dominators returns a function's dominator tree, which is computed once.
func (a *Analysis) Dominators(f *ir.Function) *ir.Dominators {
	if a.trees[f] == nil {
		a.trees[f] = f.Dominators()
	}
	return a.trees[f]
}

// dominance is what putting a function's slots into SSA form needs, beyond the tree.
type dominance struct {
	spans     map[*ir.Block]span
	frontiers map[*ir.Block][]*ir.Block
}

// A span is the numbers, in the tree's preorder, of the blocks that one dominates. Its own is the first.
type span struct{ first, end int }

// dominanceOf returns nil if the frontiers are too large to compute.
func (a *Analysis) dominanceOf(f *ir.Function) *dominance {
	d, isKnown := a.dominances[f]
	if isKnown {
		return d
	}
	tree := a.Dominators(f)
	if frontiers, ok := frontiersOf(tree, a.Walker); ok {
		d = &dominance{spansOf(tree), frontiers}
	}
	a.dominances[f] = d
	return d
}

func spansOf(tree *ir.Dominators) map[*ir.Block]span {
	sizes := map[*ir.Block]int{}
	for _, block := range slices.Backward(tree.Order()) {
		sizes[block]++
		sizes[tree.Parent(block)] += sizes[block]
	}
	spans := map[*ir.Block]span{}
	nextChild := map[*ir.Block]int{}
	for _, block := range tree.Order() {
		parent := tree.Parent(block)
		first := nextChild[parent]
		spans[block] = span{first, first + sizes[block]}
		nextChild[parent] += sizes[block]
		nextChild[block] = first + 1
	}
	return spans
}

func frontiersOf(tree *ir.Dominators, walker *paths.Walker) (map[*ir.Block][]*ir.Block, bool) {
	frontiers := map[*ir.Block][]*ir.Block{}
	for _, join := range tree.Order() {
		walker.BeginWork()
		for _, block := range join.Predecessors() {
			for ; tree.IsReachable(block) && block != tree.Parent(join); block = tree.Parent(block) {
				frontier := frontiers[block]
				if len(frontier) > 0 && frontier[len(frontier)-1] == join {
					break
				}
				if !walker.Spend(1) {
					return nil, false
				}
				frontiers[block] = append(frontier, join)
			}
		}
	}
	return frontiers, true
}

// nearestAmong returns a function that finds which of some reachable blocks is the closest
// to dominate a reachable block, that block included. It gives nil if none does.
func (d *dominance) nearestAmong(blocks []*ir.Block) func(*ir.Block) *ir.Block {
	// Spans nest, so they cut the numbers into stretches that each have one innermost owner.
	type stretch struct {
		first int
		owner *ir.Block
	}
	stretches := []stretch{{}}
	open := []*ir.Block{nil}
	closeUpTo := func(number int) {
		for len(open) > 1 && d.spans[open[len(open)-1]].end <= number {
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			stretches = append(stretches, stretch{d.spans[closed].end, open[len(open)-1]})
		}
	}
	byNumber := func(a, b *ir.Block) int { return cmp.Compare(d.spans[a].first, d.spans[b].first) }
	for _, block := range slices.SortedFunc(slices.Values(blocks), byNumber) {
		closeUpTo(d.spans[block].first)
		open = append(open, block)
		stretches = append(stretches, stretch{d.spans[block].first, block})
	}
	closeUpTo(len(d.spans))
	return func(block *ir.Block) *ir.Block {
		number := d.spans[block].first
		after := sort.Search(len(stretches), func(i int) bool { return stretches[i].first > number })
		return stretches[after-1].owner
	}
}
