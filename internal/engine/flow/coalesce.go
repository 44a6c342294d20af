package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A coalescer gives the two sides of a move the same registers, where their lives do not overlap.
type coalescer struct {
	*Graph
	finder  *rangeFinder
	leaders []int32 // a union-find forest over groups
	ranges  []liveRange
}

type candidate struct {
	to, from int32
	priority int
}

func (g *Graph) coalesce() {
	c := &coalescer{Graph: g, leaders: make([]int32, len(g.groups)), ranges: make([]liveRange, len(g.groups))}
	wanted := make([]bool, len(g.groups))
	var moves []candidate
	g.eachStep(func(block *Block, step *Step) {
		if !g.isMove(step) {
			return
		}
		move := candidate{g.ownerOf(step.A), g.ownerOf(step.B), 2 * block.Depth}
		if g.groups[move.to].root != nil || g.groups[move.from].root != nil {
			return
		}
		if g.groups[move.from].kind == Incoming {
			move.priority++ // a phi's own move runs whichever edge is taken
		}
		wanted[move.to], wanted[move.from], moves = true, true, append(moves, move)
	})
	if len(moves) == 0 {
		return
	}
	for i := range c.leaders {
		c.leaders[i] = int32(i)
	}
	c.finder = g.newRangeFinder(g.operandsAmong(wanted))
	slices.SortStableFunc(moves, func(a, b candidate) int { return cmp.Compare(b.priority, a.priority) })
	for _, move := range moves {
		if c.finder.budget > 0 {
			c.merge(c.leaderOf(move.to), c.leaderOf(move.from))
		}
	}
	c.rename()
}

func (c *coalescer) leaderOf(owner int32) int32 {
	for c.leaders[owner] != owner {
		c.leaders[owner] = c.leaders[c.leaders[owner]]
		owner = c.leaders[owner]
	}
	return owner
}

func (c *coalescer) rangeOf(owner int32) liveRange {
	if c.ranges[owner] == nil {
		c.ranges[owner] = c.finder.rangeOf(owner)
	}
	c.finder.budget -= len(c.ranges[owner])
	return c.ranges[owner]
}

// merge lets the earlier group lead, so that a parameter stays where the caller puts it.
func (c *coalescer) merge(a, b int32) {
	leader, other := min(a, b), max(a, b)
	if a == b || c.groups[other].first < c.fixed {
		return
	}
	if joined, ok := union(c.rangeOf(leader), c.rangeOf(other)); ok {
		c.leaders[other], c.ranges[leader], c.ranges[other] = leader, joined, nil
		c.groups[leader].kind = Incoming
		if c.groups[leader].scope != c.groups[other].scope {
			c.groups[leader].scope = nil
		}
	}
}

func (c *coalescer) rename() {
	c.eachStep(func(_ *Block, step *Step) {
		step.Operands(func(reg *Reg, _ bytecode.Role) {
			owner := c.ownerOf(*reg)
			*reg += c.groups[c.leaderOf(owner)].first - c.groups[owner].first
		})
	})
	c.removeSteps(func(step *Step) bool { return step.A == step.B && c.isMove(step) })
}
