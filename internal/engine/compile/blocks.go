package compile

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// createBlocks makes an empty block for each reachable one of the body. The entry takes the current block.
// An inlined function's blocks keep the rank of its call, and so are laid out there.
func (c *codegen) createBlocks() {
	for rank, block := range c.function.Blocks() {
		switch {
		case rank == 0:
			c.blocks[block] = c.block
		case c.dominators.IsReachable(block):
			c.blocks[block] = c.newBlock()
			if c.inlining == nil {
				c.blocks[block].Rank = rank
			}
		}
	}
	c.noteLoops()
}

// noteLoops gives each block its loop depth and its home: the block before the outermost loop around it, to which
// constants are hoisted. A new block starts with those of the current one, so an inlined function lies in the
// loops of its call.
func (c *codegen) noteLoops() {
	for _, block := range c.dominators.Order() {
		own := c.blocks[block]
		enclosing := c.loops.Innermost(block)
		isHeader := enclosing != nil && enclosing.Header == block
		if isHeader {
			enclosing = enclosing.Parent
		}
		if enclosing != nil {
			header := c.blocks[enclosing.Header]
			own.Depth, own.HoistTo = header.Depth, header.HoistTo
		}
		if !isHeader {
			continue
		}
		own.Depth++
		if own.HoistTo == nil {
			dominator := c.blocks[c.dominators.Parent(block)]
			own.HoistTo = cmp.Or(dominator.HoistTo, dominator)
		}
	}
}

// newBlock returns a block that is laid out just after the current one. It joins the graph when entered.
func (c *codegen) newBlock() *flow.Block {
	return &flow.Block{Rank: c.block.Rank, Depth: c.block.Depth, HoistTo: c.block.HoistTo}
}

// enter adds a block to the graph, and makes it the current one.
func (c *codegen) enter(block *flow.Block) {
	c.block = block
	c.graph.Blocks = append(c.graph.Blocks, block)
}

// splitBlock ends the current block, and goes on in a new one that it falls into.
func (c *codegen) splitBlock() {
	c.block.Next = c.newBlock()
	c.enter(c.block.Next)
}

// when translates code that runs only if a condition holds.
func (c *codegen) when(condition reg, translate func()) {
	then, after := c.newBlock(), c.newBlock()
	c.branch(condition, then, after)
	c.enter(then)
	translate()
	c.block.Next = after
	c.enter(after)
}

// repeat translates code that runs once for each index below a count.
func (c *codegen) repeat(count reg, translate func(index reg)) {
	next := c.graph.NewGroup(flow.Incoming, 1) // the index is a phi
	c.fill(next, 1, 0)
	c.splitBlock()
	head, body, after := c.block, c.newBlock(), c.newBlock()
	index := c.copyOf(next, 1)
	c.branch(c.compare(ir.IntULT, 64, index, count), body, after)
	c.enter(body)
	translate(index)
	c.emit(instr{Op: bytecode.AddImm, A: next, B: index, X: 1, Y: bytecode.Mask(64)})
	c.block.Next = head
	c.enter(after)
}
