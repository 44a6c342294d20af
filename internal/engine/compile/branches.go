package compile

import (
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// A test and its jump are one dispatch, so here "a && b" costs least as two jumps.
// Optimisers give it as an and or a select, and plain front ends as a phi.

// maxSplits bounds the nesting of conditions that are taken apart.
const maxSplits = 4

func (c *compiler) branchOnValue(condition ir.Value, then, otherwise *flow.Block) {
	c.splitCondition(condition, then, otherwise, maxSplits)
}

func (c *compiler) splitCondition(condition ir.Value, then, otherwise *flow.Block, splits int) {
	first, second, needsBoth := partsOf(condition)
	if !c.optimize || first == nil || splits == 0 {
		c.branch(c.value(condition), then, otherwise)
		return
	}
	rest := c.newBlock()
	if needsBoth {
		c.splitCondition(first, rest, otherwise, splits-1)
	} else {
		c.splitCondition(first, then, rest, splits-1)
	}
	c.enter(rest)
	c.splitCondition(second, then, otherwise, splits-1)
}

// partsOf returns the two sides of an "and" or an "or" that nothing else uses, or nil.
func partsOf(condition ir.Value) (first, second ir.Value, needsBoth bool) {
	in, ok := condition.(*ir.Instruction)
	if !ok || len(in.Uses()) != 1 {
		return nil, nil, false
	}
	is := func(value ir.Value, truth uint64) bool {
		constant, ok := value.(ir.ConstInt)
		return ok && constant.Uint64()&1 == truth
	}
	switch operands := in.Operands(); {
	case in.Op() == ir.And, in.Op() == ir.Select && is(operands[2], 0):
		return operands[0], operands[1], true
	case in.Op() == ir.Or:
		return operands[0], operands[1], false
	case in.Op() == ir.Select && is(operands[1], 1):
		return operands[0], operands[2], false
	}
	return nil, nil, false
}

// decidedBy returns what an edge gives to a block that does nothing but branch on a phi, and else nil.
// Only a block in a loop is passed by, since one outside may be where a loop's constants are set.
func (c *compiler) decidedBy(from, to *ir.Block) ir.Value {
	const maxArrivals = 16
	code := to.Instructions()
	if !c.optimize || len(code) != 2 || !c.isInLoop(to) {
		return nil
	}
	phi, branch := code[0], code[1]
	if phi.Op() != ir.Phi || len(phi.Uses()) != 1 || len(phi.Operands()) > 2*maxArrivals || branch.Op() != ir.Br || branch.Operand(0) != phi {
		return nil
	}
	for i := 0; i < len(phi.Operands()); i += 2 {
		if phi.Operand(i+1) == from {
			return phi.Operand(i)
		}
	}
	return nil
}

func (c *compiler) jump(to *ir.Block) {
	if condition, ok := c.decidedBy(c.source.Block(), to).(*ir.Instruction); ok {
		c.branchOnValue(condition, c.edgeBetween(to, to.Successors()[0]), c.edgeBetween(to, to.Successors()[1]))
	} else {
		c.block.Next = c.edgeTo(to)
	}
}
