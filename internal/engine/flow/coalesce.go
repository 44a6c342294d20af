package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// coalesce gives the two sides of a move the same registers if their live ranges
// do not overlap, and removes the move. It takes the moves that run most often first.
func (g *Graph) coalesce() {
	moves := g.coalescibleMoves()
	if len(moves) == 0 {
		return
	}
	isMoved := make([]bool, len(g.groups))
	for _, move := range moves {
		isMoved[move.to] = true
		isMoved[move.from] = true
	}
	c := &coalescer{
		Graph:   g,
		finder:  g.newRangeFinder(g.operandsAmong(isMoved)),
		leaders: make([]groupID, len(g.groups)),
		ranges:  make([]liveRange, len(g.groups)),
	}
	for id := range c.leaders {
		c.leaders[id] = groupID(id)
	}
	for _, move := range moves {
		if c.finder.hasBudget() {
			c.merge(c.leaderOf(move.to), c.leaderOf(move.from))
		}
	}
	c.rename()
}

type groupMove struct {
	to, from groupID
	priority int
}

// coalescibleMoves returns the moves in order of priority. It leaves out those
// of a root, which must keep its value for the collector beyond its live range.
func (g *Graph) coalescibleMoves() []groupMove {
	var moves []groupMove
	g.eachNode(func(block *Block, node *Node) {
		if !g.isGroupMove(node) || g.groupOf(node.A).isRoot() || g.groupOf(node.B).isRoot() {
			return
		}
		move := groupMove{to: g.idOf(node.A), from: g.idOf(node.B), priority: 2 * block.Depth}
		if g.groups[move.from].kind == Incoming {
			move.priority++ // the move that reads a phi's input runs whichever edge is taken
		}
		moves = append(moves, move)
	})
	slices.SortStableFunc(moves, func(a, b groupMove) int { return cmp.Compare(b.priority, a.priority) })
	return moves
}

// A coalescer keeps the sets of groups that are to share registers. Each set has a leader, whose registers it gets.
type coalescer struct {
	*Graph
	finder  *rangeFinder
	leaders []groupID   // a union-find forest
	ranges  []liveRange // of each leader's whole set, or nil if that is not found yet
}

func (c *coalescer) leaderOf(id groupID) groupID {
	for c.leaders[id] != id {
		c.leaders[id] = c.leaders[c.leaders[id]]
		id = c.leaders[id]
	}
	return id
}

// rangeOf charges the budget each time, for the union that the caller is about to make.
func (c *coalescer) rangeOf(leader groupID) liveRange {
	if c.ranges[leader] == nil {
		c.ranges[leader] = c.finder.rangeOf(leader)
	}
	c.finder.budget -= len(c.ranges[leader])
	return c.ranges[leader]
}

// merge lets the earlier group lead, so that a parameter stays where the caller puts it.
// For the same reason two parameters are never merged.
func (c *coalescer) merge(a, b groupID) {
	leader, other := min(a, b), max(a, b)
	if a == b || c.groups[other].first < c.endOfParams {
		return
	}
	joined, areDisjoint := union(c.rangeOf(leader), c.rangeOf(other))
	if !areDisjoint {
		return
	}
	c.leaders[other] = leader
	c.ranges[leader] = joined
	c.ranges[other] = nil
	c.groups[leader].kind = Incoming // whatever it was, it is now written in several places
	if c.groups[leader].scope != c.groups[other].scope {
		c.groups[leader].scope = nil
	}
}

func (c *coalescer) rename() {
	c.eachNode(func(_ *Block, node *Node) {
		node.Operands(func(reg *Reg, _ bytecode.Role) {
			id := c.idOf(*reg)
			*reg += c.groups[c.leaderOf(id)].first - c.groups[id].first
		})
	})
	c.removeNodes(func(node *Node) bool { return node.A == node.B && c.isGroupMove(node) })
}
