package opt

import (
	"slices"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/ir/escape"
)

// A loop is a header, and the blocks that it dominates and that lead back to it.
type loop struct {
	header *ir.Block
	blocks map[*ir.Block]bool
	tree   *ir.Dominators
}

// innermostLoop returns nil if the block is in none.
func innermostLoop(block *ir.Block) *loop {
	tree := block.Function().Dominators()
	for header := block; header != nil && tree.IsReachable(header); header = tree.Parent(header) {
		if l := loopHeadedBy(header, tree); l.blocks[block] {
			return l
		}
	}
	return nil
}

func loopHeadedBy(header *ir.Block, tree *ir.Dominators) *loop {
	l := &loop{header, map[*ir.Block]bool{}, tree}
	for pending := header.Predecessors(); len(pending) > 0; pending = pending[1:] {
		if block := pending[0]; !l.blocks[block] && tree.IsReachable(block) && tree.Dominates(header, block) {
			l.blocks[block], pending = true, append(pending, block.Predecessors()...)
		}
	}
	return l
}

func (l *loop) isOutside(block *ir.Block) bool { return !l.blocks[block] }

func (l *loop) successors(block *ir.Block) []*ir.Block {
	return slices.DeleteFunc(block.Successors(), l.isOutside)
}

// exitsOf returns the operands by which an instruction leaves the loop.
func (l *loop) exitsOf(in *ir.Instruction) (exits []ir.Use) {
	for index, operand := range in.Operands() {
		if target, ok := operand.(*ir.Block); ok && in.Op().IsTerminator() && l.isOutside(target) {
			exits = append(exits, ir.Use{User: in, Index: index})
		}
	}
	return exits
}

// preheader returns the block that does nothing but enter the loop, if there is no other way in; otherwise nil.
func (l *loop) preheader() *ir.Block {
	entrances := slices.DeleteFunc(l.header.Predecessors(), func(block *ir.Block) bool { return l.blocks[block] })
	if len(entrances) != 1 || len(entrances[0].Successors()) != 1 {
		return nil
	}
	return entrances[0]
}

// alwaysRuns reports whether control can neither leave the loop nor go round it without passing a block.
func (l *loop) alwaysRuns(block *ir.Block) bool {
	for each := range l.blocks {
		isLast := slices.ContainsFunc(each.Successors(), func(next *ir.Block) bool { return next == l.header || l.isOutside(next) })
		if isLast && !l.tree.Dominates(block, each) {
			return false
		}
	}
	return true
}

func (l *loop) computes(value ir.Value) bool {
	in, ok := value.(*ir.Instruction)
	return ok && l.blocks[in.Block()]
}

// isInvariant reports whether a value is the same in every iteration.
func (l *loop) isInvariant(analysis *escape.Analysis, value ir.Value, depth int) bool {
	if !l.computes(value) {
		return true
	}
	varies := func(operand ir.Value) bool { return depth == 0 || !l.isInvariant(analysis, operand, depth-1) }
	in := value.(*ir.Instruction)
	if in.Op() != ir.Load {
		isPure := in.Op().IsBinary() || in.Op().IsCast() || in.Op() == ir.Select || in.Op() == ir.ICmp
		return isPure && !slices.ContainsFunc(in.Operands(), varies)
	}
	stores := analysis.StoresSeenBy(in)
	if len(stores) == 1 && !varies(stores[0].Operand(0)) {
		return true
	}
	return len(stores) > 0 && !slices.ContainsFunc(stores, func(store *ir.Instruction) bool { return l.computes(store) })
}
