package compile

import (
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// A phi takes two moves. Each edge sets the phi's incoming registers, and the block then copies those to the phi's
// own. So phis that read each other, as in a swap, all see the old values. Coalescing removes nearly all of the moves.

// An edge is a block of its own between a branch and a target that has phis.
type edge struct {
	block *flow.Block
	ends  edgeEnds
}

type edgeEnds struct{ from, to *ir.Block }

// edgeTo returns where the current terminator must jump to reach a block.
// If that block would only branch on a constant, the jump goes straight to where it would lead.
func (c *codegen) edgeTo(target ir.Value) *flow.Block {
	from, to := c.current.Block(), target.(*ir.Block)
	switch condition := c.threadedCondition(from, to); {
	case isBoolean(condition, true):
		return c.edgeBetween(to, to.Successors()[0])
	case isBoolean(condition, false):
		return c.edgeBetween(to, to.Successors()[1])
	}
	return c.edgeBetween(from, to)
}

// edgeBetween returns a new block for the moves of an edge, or the target itself if it has no phis.
func (c *codegen) edgeBetween(from, to *ir.Block) *flow.Block {
	if to.Instructions()[0].Op() != ir.Phi {
		return c.blocks[to]
	}
	block := c.newBlock()
	block.IsEdge = true
	block.Next = c.blocks[to]
	if block.Next.Depth < block.Depth { // an edge that leaves a loop lies outside it
		block.Depth, block.HoistTo = block.Next.Depth, block.Next.HoistTo
	}
	c.edges = append(c.edges, edge{block: block, ends: edgeEnds{from: from, to: to}})
	return block
}

func (c *codegen) incomingOf(phi *ir.Instruction) reg {
	if _, ok := c.incoming[phi]; !ok {
		c.incoming[phi] = c.graph.NewGroup(flow.Incoming, c.Words(phi.Type()))
	}
	return c.incoming[phi]
}

// fillEdges emits the moves of every edge. It runs once every value has its registers, since a back edge
// carries values that are defined after the phi.
func (c *codegen) fillEdges() {
	moves := phiMovesOf(c.function)
	for _, each := range c.edges {
		c.enter(each.block)
		if refusal := link.Try(func() { c.emitMoves(moves[each.ends]) }); refusal != "" {
			c.block.Next = nil
			c.unsupported(refusal)
		}
		c.checkSize()
	}
}

// A phiMove gives a phi its value on one edge.
type phiMove struct {
	phi   *ir.Instruction
	value ir.Value
}

func phiMovesOf(function *ir.Function) map[edgeEnds][]phiMove {
	moves := map[edgeEnds][]phiMove{}
	for _, block := range function.Blocks() {
		for _, phi := range block.Instructions() {
			if phi.Op() != ir.Phi {
				continue
			}
			for i := 0; i < len(phi.Operands()); i += 2 {
				ends := edgeEnds{from: phi.Operand(i + 1).(*ir.Block), to: block}
				list := moves[ends]
				isRepeat := len(list) > 0 && list[len(list)-1].phi == phi // a switch may lead here twice
				if !isRepeat {
					moves[ends] = append(list, phiMove{phi: phi, value: phi.Operand(i)})
				}
			}
		}
	}
	return moves
}

// emitMoves orders the moves of one edge so that, cycles apart, a phi is read before its next value is set.
// The live ranges of its own and its incoming registers then do not overlap, and the two can be coalesced.
func (c *codegen) emitMoves(moves []phiMove) {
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
		c.current = move.phi
		c.move(c.incomingOf(move.phi), c.value(move.value), c.Words(move.phi.Type()))
	}
	for _, move := range moves {
		emit(move)
	}
}
