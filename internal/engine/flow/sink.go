package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// sinkIncrements moves the increment of a loop's counter below the uses of the old value.
// The two are then not live at once, so [Graph.coalesce] can give them one register:
//
//	next = i + 1; a[i] = 0   becomes   a[i] = 0; next = i + 1
func (g *Graph) sinkIncrements() {
	const maxDistance = 16 // keeps a long block from taking quadratic time
	feedsPhi := make([]bool, len(g.groups))
	g.eachNode(func(_ *Block, node *Node) {
		if g.isPhiInput(node) {
			feedsPhi[g.idOf(node.B)] = true
		}
	})
	isOfCounter := func(node *Node) bool {
		if !isIncrement(node) || g.groupOf(node.A).words > 1 {
			return false
		}
		return node.A == node.B || feedsPhi[g.idOf(node.A)]
	}
	for _, block := range g.Blocks {
		end := len(block.Nodes)
		if block.Next == nil || len(block.Targets) > 0 {
			end-- // the node that ends the block stays last
		}
		for i := end - 2; i >= 0; i-- {
			if !isOfCounter(&block.Nodes[i]) {
				continue
			}
			nodes := block.Nodes[i:min(end, i+maxDistance)]
			for j := 0; j+1 < len(nodes) && g.maySinkBelow(&nodes[j], &nodes[j+1]); j++ {
				nodes[j], nodes[j+1] = nodes[j+1], nodes[j]
			}
		}
	}
}

func isIncrement(node *Node) bool {
	return node.Op == bytecode.AddImm || node.Op == bytecode.AddImmSigned
}

// maySinkBelow reports whether the other node neither mentions the increment's result nor writes its operand.
func (g *Graph) maySinkBelow(increment, other *Node) bool {
	if other.Op.Calls() && g.groupOf(increment.A).isRoot() {
		return false
	}
	result, operand := g.idOf(increment.A), g.idOf(increment.B)
	conflicts := false
	other.Operands(func(reg *Reg, role bytecode.Role) {
		if id := g.idOf(*reg); id == result || id == operand && role != bytecode.Use {
			conflicts = true
		}
	})
	return !conflicts
}
