package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/escape"
	"github.com/irrun/irrun/internal/paths"
	"github.com/irrun/irrun/ir"
)

// A loop is a header, and the blocks that it dominates and that lead back to it.
type loop struct {
	*nest
	header *ir.Block
	outer  *loop
	// gate dominates each block by which control leaves the loop or goes round it. It is nil until it is asked for.
	gate *ir.Block
}

// A nest is the loops of one function.
type nest struct {
	tree      *ir.Dominators
	innermost map[*ir.Block]*loop
}

// nests finds the loops of each function once, so it is good only until a branch changes.
type nests map[*ir.Function]*nest

// innermostLoop returns nil if the block is in none.
func (known nests) innermostLoop(block *ir.Block) *loop {
	f := block.Function()
	if known[f] == nil {
		known[f] = &nest{f.Dominators(), map[*ir.Block]*loop{}}
		for _, header := range slices.Backward(known[f].tree.Order()) {
			known[f].gather(header)
		}
	}
	return known[f].innermost[block]
}

// gather finds the loop that a block heads, if any. The loops within it must be known, and are passed over whole.
func (n *nest) gather(header *ir.Block) {
	l := &loop{nest: n, header: header}
	for pending := header.Predecessors(); len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		switch inner := n.innermost[block].outermost(); {
		case inner == l || !n.tree.IsReachable(block) || !n.tree.Dominates(header, block):
		case inner == nil:
			n.innermost[block], pending = l, append(pending, block.Predecessors()...)
		default:
			inner.outer, pending = l, append(pending, inner.header.Predecessors()...)
		}
	}
}

func (l *loop) outermost() *loop {
	for l != nil && l.outer != nil {
		l = l.outer
	}
	return l
}

func (l *loop) contains(block *ir.Block) bool {
	around := l.innermost[block]
	for around != nil && around != l {
		around = around.outer
	}
	return around == l
}

func (l *loop) isOutside(block *ir.Block) bool { return !l.contains(block) }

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
	entrances := slices.DeleteFunc(l.header.Predecessors(), l.contains)
	if len(entrances) != 1 || len(entrances[0].Successors()) != 1 {
		return nil
	}
	return entrances[0]
}

// alwaysRuns reports whether control can neither leave the loop nor go round it without passing a block.
func (l *loop) alwaysRuns(block *ir.Block) bool {
	if l.gate == nil {
		l.findGate()
	}
	return l.tree.Dominates(block, l.gate)
}

func (l *loop) findGate() {
	isEnd := func(next *ir.Block) bool { return next == l.header || l.isOutside(next) }
	for in := range paths.Reach(l.header.Instructions()[0], func(*ir.Instruction) bool { return false }, l.successors) {
		if block := in.Block(); in.Op().IsTerminator() && slices.ContainsFunc(block.Successors(), isEnd) {
			l.gate = cmp.Or(l.gate, block)
			for !l.tree.Dominates(l.gate, block) {
				l.gate = l.tree.Parent(l.gate)
			}
		}
	}
}

func (l *loop) computes(value ir.Value) bool {
	in, ok := value.(*ir.Instruction)
	return ok && l.contains(in.Block())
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
