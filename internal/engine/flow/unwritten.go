package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A variable begins with an Undefine, and whatever then reads it is slow. Nearly all are sure to be written first.

// settleVariables makes an Undefine leave alone the bytes that are written before they are read.
// If that is all of them, it becomes a plain zero.
func (g *Graph) settleVariables() {
	isWanted := make([]bool, len(g.groups))
	read := map[*Node]uint64{} // of each Undefine, the bits that may be read
	g.eachNode(func(_ *Block, node *Node) {
		if node.Op == bytecode.Undefine && node.N == bytecode.OfVariable && g.groupOf(node.A).kind == Variable {
			isWanted[g.idOf(node.A)], read[node] = true, 0
		}
	})
	if len(read) == 0 {
		return
	}
	for _, part := range g.partsOfWords(isWanted) {
		g.findReadsOf(part, isWanted, read)
	}
	for node, bits := range read {
		switch node.X &= bits; {
		case node.X != 0:
		case node.Y == 1:
			node.Instr = bytecode.Instr{Op: bytecode.Const, A: node.A}
		default:
			node.Instr = bytecode.Instr{Op: bytecode.Fill, A: node.A, Y: node.Y}
		}
	}
}

// partsOfWords cuts a word into masks, of which no assignment to a wanted variable writes only some bits.
func (g *Graph) partsOfWords(isWanted []bool) []uint64 {
	parts := []uint64{allBits}
	g.eachNode(func(_ *Block, node *Node) {
		if !isDeposit(node) || !isWanted[g.idOf(node.A)] {
			return
		}
		for i, part := range slices.All(parts) {
			if inside := part & node.X; inside != 0 && inside != part {
				parts[i], parts = inside, append(parts, part&^inside)
			}
		}
	})
	return parts
}

// isDeposit reports whether a node replaces some bits of a variable.
func isDeposit(node *Node) bool { return node.Op == bytecode.Insert && node.A == node.B }

// findReadsOf is a liveness analysis for one part of each word. What its budget does not reach counts as read.
func (g *Graph) findReadsOf(part uint64, isWanted []bool, read map[*Node]uint64) {
	finder := g.newRangeFinder(func(node *Node, note func(groupID, bytecode.Role)) {
		node.Operands(func(reg *Reg, role bytecode.Role) {
			if id := g.idOf(*reg); isWanted[id] && touchesPart(node, reg, part) {
				note(id, role)
			}
		})
	})
	isAnalyzed := make([]bool, len(isWanted))
	for id := range isWanted {
		if isWanted[id] && finder.hasBudget() {
			isAnalyzed[id] = true
			finder.eachWrite(groupID(id), func(node *Node, isRead bool) {
				if _, isUndefine := read[node]; isUndefine && isRead {
					read[node] |= part
				}
			})
		}
	}
	for node := range read {
		if !isAnalyzed[g.idOf(node.A)] {
			read[node] |= part
		}
	}
}

// touchesPart reports whether one of a node's fields reads or writes a part of its register.
func touchesPart(node *Node, field *Reg, part uint64) bool {
	isExtract := node.Op == bytecode.LShrImm || node.Op == bytecode.LShrImmTagged
	switch {
	case isDeposit(node) && field != &node.C:
		return field == &node.A && node.X&part != 0
	case isExtract && field == &node.B:
		return node.Y<<node.X&part != 0
	}
	return true
}
