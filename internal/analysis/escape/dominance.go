package escape

import (
	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/ir"
)

// Dominators returns the dominator tree of a function with a body. It is computed once.
func (a *Analysis) Dominators(f *ir.Function) *cfg.Dominators[*ir.Block] {
	if a.trees[f] == nil {
		successors := func(list []*ir.Block, from *ir.Block) []*ir.Block { return append(list, from.Successors()...) }
		a.trees[f] = cfg.NewDominators(f.Blocks()[0], len(f.Blocks()), successors)
	}
	return a.trees[f]
}

// frontiers has each block's dominance frontier: the blocks where a path that it dominates meets one that it does not.
type frontiers map[*ir.Block][]*ir.Block

// frontiersOf returns nil if the function's frontiers are too large to compute.
func (a *Analysis) frontiersOf(f *ir.Function) frontiers {
	if _, isKnown := a.frontiers[f]; !isKnown {
		a.frontiers[f] = findFrontiers(a.Dominators(f), a.Walker)
	}
	return a.frontiers[f]
}

// findFrontiers climbs the tree from each predecessor of a block to the block's immediate dominator,
// and adds the block to each frontier on the way. That can be quadratic, so it draws on the walker's budget.
func findFrontiers(tree *cfg.Dominators[*ir.Block], walker *Walker) frontiers {
	found := frontiers{}
	for _, join := range tree.Order() {
		walker.beginWork()
		for _, block := range join.Predecessors() {
			for ; tree.IsReachable(block) && block != tree.Parent(join); block = tree.Parent(block) {
				frontier := found[block]
				if len(frontier) > 0 && frontier[len(frontier)-1] == join {
					break // the climb from another predecessor has done the rest
				}
				if !walker.spend(1) {
					return nil
				}
				found[block] = append(frontier, join)
			}
		}
	}
	return found
}
