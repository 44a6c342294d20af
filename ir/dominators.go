package ir

import "github.com/irrun/irrun/internal/analysis/cfg"

// Dominators is the dominator tree of a function. A block dominates another if
// every path from the entry to the other passes through it.
// The tree does not follow later changes to the function's branches.
type Dominators struct {
	tree cfg.Dominators[*Block]
}

// Dominators computes the function's dominator tree, in near-linear time.
func (f *Function) Dominators() *Dominators {
	if f.IsDeclaration() {
		return &Dominators{}
	}
	return &Dominators{tree: *cfg.NewDominators(f.Blocks()[0], len(f.Blocks()), f.appendSuccessors)}
}

// appendSuccessors serves a function that is not verified yet, so it allows
// for a block with no terminator, and ignores a branch into another function.
func (f *Function) appendSuccessors(list []*Block, from *Block) []*Block {
	terminator := from.Terminator()
	if terminator == nil {
		return list
	}
	for _, operand := range terminator.operands {
		if successor, isBlock := operand.(*Block); isBlock && successor.function == f {
			list = append(list, successor)
		}
	}
	return list
}

// Order returns the reachable blocks in reverse postorder, so each comes after
// all that dominate it. The caller must not change them.
func (d *Dominators) Order() []*Block { return d.tree.Order() }

// IsReachable reports whether some path leads from the entry to the block.
func (d *Dominators) IsReachable(b *Block) bool { return d.tree.IsReachable(b) }

// Parent returns the immediate dominator, or nil for the entry and for unreachable blocks.
func (d *Dominators) Parent(b *Block) *Block { return d.tree.Parent(b) }

// Dominates reports whether every path from the entry to b passes through a.
// So a block dominates itself, and every block dominates an unreachable one.
func (d *Dominators) Dominates(a, b *Block) bool { return d.tree.Dominates(a, b) }
