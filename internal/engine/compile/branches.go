package compile

import (
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// A comparison and its jump fuse into one bytecode instruction, so "a && b" costs least as two conditional jumps.
// This file recovers those from the two forms that the IR has: optimisers write an and or a select, which is
// split, and front ends at -O0 write a branch on a phi, which jumps are threaded through.

// maxSplits bounds the nesting of conditions that are taken apart.
const maxSplits = 4

// branchOnValue ends the current block with a conditional jump, or with several.
func (c *codegen) branchOnValue(condition ir.Value, then, otherwise *flow.Block) {
	c.splitCondition(condition, then, otherwise, maxSplits)
}

func (c *codegen) splitCondition(condition ir.Value, then, otherwise *flow.Block, splitsLeft int) {
	first, second, needsBoth := partsOf(condition)
	if !c.optimize || first == nil || splitsLeft == 0 {
		c.branch(c.value(condition), then, otherwise)
		return
	}
	rest := c.newBlock()
	if needsBoth {
		c.splitCondition(first, rest, otherwise, splitsLeft-1)
	} else {
		c.splitCondition(first, then, rest, splitsLeft-1)
	}
	c.enter(rest)
	c.splitCondition(second, then, otherwise, splitsLeft-1)
}

// partsOf returns the two sides of an "and" or an "or" that nothing else uses, or nil.
func partsOf(condition ir.Value) (first, second ir.Value, needsBoth bool) {
	in, ok := condition.(*ir.Instruction)
	if !ok || len(in.Uses()) != 1 {
		return nil, nil, false
	}
	switch operands := in.Operands(); {
	case in.Op() == ir.And:
		return operands[0], operands[1], true
	case in.Op() == ir.Or:
		return operands[0], operands[1], false
	case in.Op() == ir.Select && isBoolean(operands[2], false): // a ? b : false
		return operands[0], operands[1], true
	case in.Op() == ir.Select && isBoolean(operands[1], true): // a ? true : b
		return operands[0], operands[2], false
	}
	return nil, nil, false
}

// isBoolean reports whether an i1 is the constant true or false.
func isBoolean(value ir.Value, want bool) bool {
	constant, ok := value.(ir.ConstInt)
	return ok && (constant.Uint64()&1 != 0) == want
}

// threadedCondition looks for a block that does nothing but branch on a phi, which a jump can bypass:
//
//	%both = phi i1 [ false, %left ], [ %b, %right ]
//	br i1 %both, label %then, label %else
//
// It returns the value that the phi takes on an edge, or nil for any other block. Only a block in a loop is
// bypassed, since one outside may be a loop's home, where its constants are set.
func (c *codegen) threadedCondition(from, to *ir.Block) ir.Value {
	const maxPredecessors = 16
	code := to.Instructions()
	if !c.optimize || len(code) != 2 || !c.isInLoop(to) || c.ticksAt(code[1]) > 0 {
		return nil
	}
	phi, branch := code[0], code[1]
	branchesOnPhi := phi.Op() == ir.Phi && branch.Op() == ir.Br && branch.Operand(0) == phi
	if !branchesOnPhi || len(phi.Uses()) != 1 || len(phi.Operands()) > 2*maxPredecessors {
		return nil
	}
	for i := 0; i < len(phi.Operands()); i += 2 {
		if phi.Operand(i+1) == from {
			return phi.Operand(i)
		}
	}
	return nil
}

// jump translates an unconditional branch. If its target only branches on a value computed here, it does so itself.
func (c *codegen) jump(to *ir.Block) {
	condition, isComputed := c.threadedCondition(c.current.Block(), to).(*ir.Instruction)
	if !isComputed {
		c.block.Next = c.edgeTo(to)
		return
	}
	then, otherwise := to.Successors()[0], to.Successors()[1]
	c.current = to.Instructions()[1] // the branch that this stands in for
	c.branchOnValue(condition, c.edgeBetween(to, then), c.edgeBetween(to, otherwise))
}
