package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/internal/analysis/paths"
	"github.com/irrun/irrun/ir"
)

// A loop is a header, and the blocks that it dominates and that lead back to it.
type loop struct {
	*nest
	header *ir.Block
	inner  []*loop
	// top leads to the outermost loop found so far around this one, by a path that is shortened as it is used.
	top *loop
	// The loops within this one, itself included, have the numbers from first up to end.
	first, end int
	// gate dominates each block by which control leaves the loop or goes round it. It is nil until it is asked for.
	gate *ir.Block
}

// A nest is the loops of one function.
type nest struct {
	analysis  *escape.Analysis
	tree      *ir.Dominators
	innermost map[*ir.Block]*loop
}

// nests finds the loops of each function once, so it is good only until a branch changes.
type nests map[*ir.Function]*nest

// innermostLoop returns nil if the block is in none.
func (known nests) innermostLoop(analysis *escape.Analysis, block *ir.Block) *loop {
	f := block.Function()
	if known[f] == nil {
		known[f] = newNest(analysis, f)
	}
	return known[f].innermost[block]
}

func newNest(analysis *escape.Analysis, f *ir.Function) *nest {
	n := &nest{analysis, analysis.Dominators(f), map[*ir.Block]*loop{}}
	var loops []*loop // each after those within it
	for _, header := range slices.Backward(n.tree.Order()) {
		if l := n.gather(header); n.innermost[header] == l {
			loops = append(loops, l)
		}
	}
	numberLoops(loops)
	return n
}

// gather finds the loop that a block heads, if any. The loops within it must be known, and are passed over whole.
func (n *nest) gather(header *ir.Block) *loop {
	l := &loop{nest: n, header: header}
	for pending := header.Predecessors(); len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		switch inner := n.innermost[block].outermost(); {
		case inner == l || !n.tree.IsReachable(block) || !n.tree.Dominates(header, block):
		case inner == nil:
			n.innermost[block] = l
			pending = append(pending, block.Predecessors()...)
		default:
			inner.top = l
			l.inner = append(l.inner, inner)
			pending = append(pending, inner.header.Predecessors()...)
		}
	}
	return l
}

func (l *loop) outermost() *loop {
	for l != nil && l.top != nil {
		l.top = cmp.Or(l.top.top, l.top)
		l = l.top
	}
	return l
}

// numberLoops takes each loop after those within it.
func numberLoops(loops []*loop) {
	sizes := map[*loop]int{}
	for _, l := range loops {
		sizes[l] = 1
		for _, inner := range l.inner {
			sizes[l] += sizes[inner]
		}
	}
	nextOutermost := 0
	for _, l := range slices.Backward(loops) {
		if l.top == nil {
			l.first = nextOutermost
			nextOutermost += sizes[l]
		}
		l.end = l.first + 1
		for _, inner := range l.inner {
			inner.first = l.end
			l.end += sizes[inner]
		}
	}
}

func (l *loop) contains(block *ir.Block) bool {
	around := l.innermost[block]
	return around != nil && l.first <= around.first && around.first < l.end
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

// findGate settles for the header if the loop is too long to walk.
func (l *loop) findGate() {
	isEnd := func(next *ir.Block) bool { return next == l.header || l.isOutside(next) }
	verdict := l.analysis.Walker.After(l.header.Instructions()[0], l.successors, func(in *ir.Instruction) paths.Verdict {
		if block := in.Block(); in.Op().IsTerminator() && slices.ContainsFunc(block.Successors(), isEnd) {
			l.gate = cmp.Or(l.gate, block)
			for !l.tree.Dominates(l.gate, block) {
				l.gate = l.tree.Parent(l.gate)
			}
		}
		return paths.Continue
	})
	if verdict == paths.TooFar {
		l.gate = l.header
	}
}

func (l *loop) computes(value ir.Value) bool {
	in, ok := value.(*ir.Instruction)
	return ok && l.contains(in.Block())
}

// isInvariant reports whether a value is the same in every iteration.
func (l *loop) isInvariant(value ir.Value, depth int) bool {
	if !l.computes(value) {
		return true
	}
	varies := func(operand ir.Value) bool { return depth == 0 || !l.isInvariant(operand, depth-1) }
	in := value.(*ir.Instruction)
	if in.Op() != ir.Load {
		isPure := in.Op().IsBinary() || in.Op().IsCast() || in.Op() == ir.Select || in.Op() == ir.ICmp
		return isPure && !slices.ContainsFunc(in.Operands(), varies)
	}
	store, meeting := l.analysis.DefinitionOf(in)
	if store != nil {
		return !l.computes(store) || !varies(store.Operand(0))
	}
	return meeting != nil && l.isOutside(meeting)
}
