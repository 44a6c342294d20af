package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// removeDeadCode removes the pure nodes whose results nothing reads. It goes backward, so a whole
// chain of them goes in one run. It also removes a move that only passes on the result before it:
//
//	t = a + b; x = t   becomes   x = a + b
func (g *Graph) removeDeadCode() {
	reads := g.countReads()
	for _, block := range slices.Backward(g.Blocks) {
		firstKept := len(block.Nodes) // the nodes that stay are packed at the end of the slice
		for _, node := range slices.Backward(block.Nodes) {
			if g.isDead(&node, reads) {
				reads.adjust(&node, -1)
				continue
			}
			if firstKept < len(block.Nodes) && g.onlyFeedsMove(&node, &block.Nodes[firstKept], reads) {
				node.A = block.Nodes[firstKept].A // and it takes the move's position
			} else {
				firstKept--
			}
			block.Nodes[firstKept] = node
		}
		block.Nodes = block.Nodes[firstKept:]
	}
}

// isDead keeps a write to the window, which a callee reads, and one to a root, which the collector reads.
func (g *Graph) isDead(node *Node, reads *readCounts) bool {
	return node.Op.IsPure() && !isReserved(node.A) && !g.groupOf(node.A).isRoot() && !reads.isResultRead(node)
}

// onlyFeedsMove reports whether the next node is a move of a node's result, and the only use of it.
func (g *Graph) onlyFeedsMove(node, next *Node, reads *readCounts) bool {
	if node.Op.Result() != bytecode.Def || next.Op != bytecode.Move || next.B != node.A || isReserved(node.A) {
		return false
	}
	if node.Op.IsWide() && !isReserved(next.A) && g.groupOf(next.A).words > 1 {
		return false // the passes would take it to write the rest of that group too
	}
	result := g.groupOf(node.A)
	return result.kind == Value && result.words == 1 && reads.of(node.A) == 1
}
