package compile

import (
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// A phi takes two moves. Each edge sets the phi's incoming registers, and the
// block then copies those to the phi's own, so that phis which read each other
// all see the old values. Coalescing removes nearly all of these moves.

// An edge is a block of its own between a branch and a target that has phis.
type edge struct {
	block    *flow.Block
	from, to *ir.Block
}

// edgeTo returns where the current terminator must jump to reach a block.
func (c *compiler) edgeTo(target ir.Value) *flow.Block {
	from, to := c.source.Block(), target.(*ir.Block)
	if condition, ok := c.decidedBy(from, to).(ir.ConstInt); ok {
		return c.edgeBetween(to, to.Successors()[1-condition.Uint64()&1])
	}
	return c.edgeBetween(from, to)
}

func (c *compiler) edgeBetween(from, to *ir.Block) *flow.Block {
	if to.Instructions()[0].Op() != ir.Phi {
		return c.blocks[to]
	}
	block := c.newBlock()
	block.IsEdge = true
	if block.Next = c.blocks[to]; block.Next.Depth < block.Depth {
		block.Depth, block.Home = block.Next.Depth, block.Next.Home
	}
	c.edges = append(c.edges, edge{block, from, to})
	return block
}

func (c *compiler) incomingOf(phi *ir.Instruction) reg {
	if _, ok := c.incoming[phi]; !ok {
		c.incoming[phi] = c.graph.NewGroup(flow.Incoming, c.Words(phi.Type()))
	}
	return c.incoming[phi]
}

// fillEdges waits until every value has its registers, since an edge may carry one that is defined later.
func (c *compiler) fillEdges() {
	type arrival struct{ from, to *ir.Block }
	moves := map[arrival][]phiMove{}
	for _, block := range c.function.Blocks() {
		for _, phi := range block.Instructions() {
			for i := 0; phi.Op() == ir.Phi && i < len(phi.Operands()); i += 2 {
				key := arrival{phi.Operand(i + 1).(*ir.Block), block}
				if list := moves[key]; len(list) == 0 || list[len(list)-1].phi != phi {
					moves[key] = append(list, phiMove{phi, phi.Operand(i)})
				}
			}
		}
	}
	for _, each := range c.edges {
		c.enter(each.block)
		if refusal := link.Try(func() { c.emitMoves(moves[arrival{each.from, each.to}]) }); refusal != "" {
			c.block.Next = nil
			c.unsupported(refusal)
		}
		c.checkSize()
	}
}

type phiMove struct {
	phi   *ir.Instruction
	value ir.Value
}

// emitMoves reads each phi before it sets that phi's next value, where it can, so that the two can share registers.
func (c *compiler) emitMoves(moves []phiMove) {
	readers := map[ir.Value][]phiMove{}
	for _, move := range moves {
		readers[move.value] = append(readers[move.value], move)
	}
	done := map[*ir.Instruction]bool{}
	var emit func(phiMove)
	emit = func(move phiMove) {
		if done[move.phi] {
			return
		}
		done[move.phi] = true
		for _, reader := range readers[move.phi] {
			emit(reader)
		}
		c.source = move.phi
		c.move(c.incomingOf(move.phi), c.value(move.value), c.Words(move.phi.Type()))
	}
	for _, move := range moves {
		emit(move)
	}
}
