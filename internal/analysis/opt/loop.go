package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// A loop is a natural loop, with the questions that hoisting asks of it.
type loop struct {
	*cfg.Loop[*ir.Block]
	analysis *escape.Analysis
	// gate is the nearest common dominator of the blocks that leave the loop or branch
	// back to its header, so every iteration runs it. It is nil until it is asked for.
	gate *ir.Block
}

// A loopCache finds the loops of each function once, so it is good only until a branch changes.
type loopCache struct {
	analysis   *escape.Analysis
	byFunction map[*ir.Function]*cfg.Loops[*ir.Block]
	byHeader   map[*ir.Block]*loop
}

func newLoopCache(analysis *escape.Analysis) *loopCache {
	return &loopCache{
		analysis:   analysis,
		byFunction: map[*ir.Function]*cfg.Loops[*ir.Block]{},
		byHeader:   map[*ir.Block]*loop{},
	}
}

// innermost returns nil if the block is in no loop.
func (c *loopCache) innermost(block *ir.Block) *loop {
	f := block.Function()
	if c.byFunction[f] == nil {
		c.byFunction[f] = cfg.FindLoops(c.analysis.Dominators(f), (*ir.Block).Predecessors)
	}
	found := c.byFunction[f].Innermost(block)
	if found == nil {
		return nil
	}
	if c.byHeader[found.Header] == nil {
		c.byHeader[found.Header] = &loop{Loop: found, analysis: c.analysis}
	}
	return c.byHeader[found.Header]
}

func (l *loop) isOutside(block *ir.Block) bool { return !l.Contains(block) }

// start returns the instruction that each iteration begins with.
func (l *loop) start() *ir.Instruction { return l.Header.Instructions()[0] }

// successors leaves out those outside the loop.
func (l *loop) successors(block *ir.Block) []*ir.Block {
	return slices.DeleteFunc(block.Successors(), l.isOutside)
}

// exitsOf returns the operands by which an instruction leaves the loop.
func (l *loop) exitsOf(in *ir.Instruction) (exits []ir.Use) {
	if !in.Op().IsTerminator() {
		return nil
	}
	for index, operand := range in.Operands() {
		if target, ok := operand.(*ir.Block); ok && l.isOutside(target) {
			exits = append(exits, ir.Use{User: in, Index: index})
		}
	}
	return exits
}

// preheader returns the only block that enters the loop, if that leads nowhere else; otherwise nil.
func (l *loop) preheader() *ir.Block {
	entrances := slices.DeleteFunc(l.Header.Predecessors(), l.Contains)
	if len(entrances) != 1 || len(entrances[0].Successors()) != 1 {
		return nil
	}
	return entrances[0]
}

// alwaysRuns reports whether control can neither leave the loop nor go round it without passing a block.
func (l *loop) alwaysRuns(block *ir.Block) bool {
	dominators := l.analysis.Dominators(l.Header.Function())
	if l.gate == nil {
		l.gate = l.findGate(dominators)
	}
	return dominators.Dominates(block, l.gate)
}

// findGate settles for the header if the loop is too long to walk.
func (l *loop) findGate(dominators *cfg.Dominators[*ir.Block]) (gate *ir.Block) {
	endsIteration := func(next *ir.Block) bool { return next == l.Header || l.isOutside(next) }
	status := l.analysis.Walker.After(l.start(), l.successors, func(in *ir.Instruction) escape.WalkStatus {
		if block := in.Block(); in.Op().IsTerminator() && slices.ContainsFunc(block.Successors(), endsIteration) {
			gate = cmp.Or(gate, block)
			for !dominators.Dominates(gate, block) {
				gate = dominators.Parent(gate)
			}
		}
		return escape.Continue
	})
	if status == escape.TooFar {
		return l.Header
	}
	return gate
}

// computes reports whether a value is the result of an instruction in the loop.
func (l *loop) computes(value ir.Value) bool {
	in, ok := value.(*ir.Instruction)
	return ok && l.Contains(in.Block())
}

// isInvariant reports whether a value is the same in every iteration. It looks through at most depth operations.
func (l *loop) isInvariant(value ir.Value, depth int) bool {
	if !l.computes(value) {
		return true
	}
	mayVary := func(operand ir.Value) bool { return depth == 0 || !l.isInvariant(operand, depth-1) }
	in := value.(*ir.Instruction)
	if in.Op() != ir.Load {
		isPure := in.Op().IsBinary() || in.Op().IsCast() || in.Op() == ir.Select || in.Op() == ir.ICmp
		return isPure && !slices.ContainsFunc(in.Operands(), mayVary)
	}
	store, join := l.analysis.DefinitionOf(in)
	if store != nil {
		return !l.computes(store) || !mayVary(store.Operand(0))
	}
	return join != nil && l.isOutside(join)
}
