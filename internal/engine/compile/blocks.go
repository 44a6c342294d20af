package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// createBlocks makes an empty block for each that can run, and notes the loops that it is in.
// The first is the current block, so an inlined function lies in the loops of its call.
func (c *compiler) createBlocks() {
	dominators, headers := c.dominators, c.loops
	for rank, block := range c.function.Blocks() {
		if rank == 0 {
			c.blocks[block] = c.block
		} else if dominators.IsReachable(block) {
			if c.blocks[block] = c.newBlock(); c.inlining == nil {
				c.blocks[block].Rank = rank
			}
		}
	}
	for _, block := range dominators.Order() {
		own := c.blocks[block]
		if outer := c.blocks[headers.enclosing[block]]; outer != nil {
			own.Depth, own.Home = outer.Depth, outer.Home
		}
		if !headers.isHeader[block] {
			continue
		}
		if own.Depth++; own.Home == nil {
			before := c.blocks[dominators.Parent(block)]
			if own.Home = before.Home; own.Home == nil {
				own.Home = before
			}
		}
	}
}

// A loopForest records natural loops. A cycle with two ways in is not taken for a loop.
type loopForest struct {
	isHeader  map[*ir.Block]bool
	enclosing map[*ir.Block]*ir.Block // the header of the innermost loop around a block, not counting its own
	outermost map[*ir.Block]*ir.Block // a short cut up the same tree
}

// findLoops takes inner loops first, and then steps over each as if it were one block.
func findLoops(dominators *ir.Dominators) *loopForest {
	forest := &loopForest{map[*ir.Block]bool{}, map[*ir.Block]*ir.Block{}, map[*ir.Block]*ir.Block{}}
	for _, header := range slices.Backward(dominators.Order()) {
		inside := func(block *ir.Block) bool {
			return dominators.IsReachable(block) && dominators.Dominates(header, block)
		}
		pending := slices.DeleteFunc(header.Predecessors(), func(block *ir.Block) bool { return !inside(block) })
		if len(pending) > 0 {
			forest.isHeader[header] = true
		}
		for len(pending) > 0 {
			block := forest.rootOf(pending[len(pending)-1])
			pending = pending[:len(pending)-1]
			if block != header && inside(block) {
				forest.enclosing[block], forest.outermost[block] = header, header
				pending = append(pending, block.Predecessors()...)
			}
		}
	}
	return forest
}

func (f *loopForest) rootOf(block *ir.Block) *ir.Block {
	root := block
	for f.outermost[root] != nil {
		root = f.outermost[root]
	}
	for block != root {
		next := f.outermost[block]
		f.outermost[block], block = root, next
	}
	return root
}

// newBlock returns a block that is laid out just after the current one. It joins the graph when entered.
func (c *compiler) newBlock() *flow.Block {
	return &flow.Block{Rank: c.block.Rank, Depth: c.block.Depth, Home: c.block.Home}
}

// splitBlock goes on in a new block.
func (c *compiler) splitBlock() {
	c.block.Next = c.newBlock()
	c.enter(c.block.Next)
}

// when translates code that runs only if a condition holds.
func (c *compiler) when(condition reg, translate func()) {
	then, after := c.newBlock(), c.newBlock()
	c.branch(condition, then, after)
	c.enter(then)
	translate()
	c.block.Next = after
	c.enter(after)
}

// repeat translates code that runs once for each index below a count.
func (c *compiler) repeat(count reg, translate func(index reg)) {
	next := c.graph.NewGroup(flow.Incoming, 1)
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
