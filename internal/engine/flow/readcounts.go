package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// readCounts says how many operands read each register. An operand of a wide
// operation may cover several, so it counts as a read of its whole group.
type readCounts struct {
	graph  *Graph
	narrow []int32 // by register
	wide   []int32 // by groupID
	either []int32 // by groupID: the wide reads, and the narrow ones of all its registers
}

func (g *Graph) countReads() *readCounts {
	reads := &readCounts{
		graph:  g,
		narrow: make([]int32, g.Registers()),
		wide:   make([]int32, len(g.groups)),
		either: make([]int32, len(g.groups)),
	}
	g.eachNode(func(_ *Block, node *Node) { reads.adjust(node, +1) })
	return reads
}

// adjust counts a node's operands in, with a change of +1, or out again, with -1.
func (c *readCounts) adjust(node *Node, change int32) {
	node.Operands(func(reg *Reg, role bytecode.Role) {
		if role != bytecode.Use || isReserved(*reg) {
			return
		}
		id := c.graph.idOf(*reg)
		c.either[id] += change
		if node.Op.IsWide() {
			c.wide[id] += change
		} else {
			c.narrow[*reg] += change
		}
	})
}

// of returns how many operands may read a register.
func (c *readCounts) of(reg Reg) int32 { return c.narrow[reg] + c.wide[c.graph.idOf(reg)] }

func (c *readCounts) isResultRead(node *Node) bool {
	if node.Op.IsWide() {
		return c.either[c.graph.idOf(node.A)] != 0
	}
	return c.of(node.A) != 0
}
