package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A point is a position in the graph, whose blocks are numbered through in their order.
// Each node has two: it reads its operands at an even one, and writes its result at the next.
type point int32

const pointsPerNode = 2

// An interval includes both its ends.
type interval struct{ from, to point }

// A liveRange is the points at which a group holds a value that may yet be read.
// Its intervals are sorted by their start.
type liveRange []interval

// An occurrence is one mention of a group by a node.
type occurrence struct {
	block      int32
	point      point
	overwrites bool // otherwise it needs the old value
	node       *Node
}

// The budget keeps a pass linear in the size of the function. It is counted in intervals.
// Once it is spent, the pass leaves the remaining groups as they are.
const (
	budgetPerNode = 16
	leastBudget   = 1 << 15
)

// A rangeFinder computes live ranges one group at a time, by walking back from the group's uses to its definitions.
// It is good until the graph changes.
type rangeFinder struct {
	occurrences [][]occurrence // by groupID, in order
	budget      int

	// By the index of a block.
	extents      []interval
	predecessors [][]int32
	states       []blockState
}

// A blockState is what the walk for one group has learnt of a block.
type blockState struct {
	group           groupID // the state is stale unless this is the group in hand
	hasWrite        bool
	lastWrite       int // the index of the interval that the block's latest write begins
	liveIn, liveOut bool
}

// A mentionFunc notes the groups that a node reads or writes, as far as a pass cares.
type mentionFunc func(node *Node, note func(groupID, bytecode.Role))

// operandsAmong notes the operands that are in the wanted groups.
func (g *Graph) operandsAmong(isWanted []bool) mentionFunc {
	return func(node *Node, note func(groupID, bytecode.Role)) {
		node.Operands(func(reg *Reg, role bytecode.Role) {
			if id := g.idOf(*reg); isWanted[id] {
				note(id, role)
			}
		})
	}
}

func (g *Graph) newRangeFinder(mentions mentionFunc) *rangeFinder {
	f := &rangeFinder{
		occurrences:  make([][]occurrence, len(g.groups)),
		extents:      make([]interval, len(g.Blocks)),
		predecessors: make([][]int32, len(g.Blocks)),
		states:       make([]blockState, len(g.Blocks)),
	}
	numberBlocks(g.Blocks)
	var here occurrence
	note := func(id groupID, role bytecode.Role) { f.note(id, g.groups[id].words, role, here) }
	for i, block := range g.Blocks {
		here.block = int32(i)
		block.eachSuccessor(func(next *Block) {
			f.predecessors[next.index] = append(f.predecessors[next.index], here.block)
		})
		f.extents[i].from = here.point
		for j := range block.Nodes {
			here.point += pointsPerNode
			here.node = &block.Nodes[j]
			mentions(here.node, note)
		}
		// The block ends a node's worth past its last write, so a result that is live out differs from a dead one.
		here.point += 2 * pointsPerNode
		f.extents[i].to = here.point - 1
	}
	f.budget = leastBudget + budgetPerNode*int(here.point)/pointsPerNode
	return f
}

func (f *rangeFinder) hasBudget() bool { return f.budget > 0 }

// note records an occurrence. A group of several registers is often written one at a time, so a write to it
// starts a new value only if it is the block's first mention of the group. Any later one counts as an update.
func (f *rangeFinder) note(id groupID, words Reg, role bytecode.Role, at occurrence) {
	earlier := f.occurrences[id]
	if role != bytecode.Use {
		isFirstInBlock := len(earlier) == 0 || earlier[len(earlier)-1].block != at.block
		at.point++
		at.overwrites = role == bytecode.Def && (words == 1 || isFirstInBlock)
	}
	f.occurrences[id] = append(earlier, at)
}

func (f *rangeFinder) stateOf(block int32, id groupID) *blockState {
	state := &f.states[block]
	if state.group != id {
		*state = blockState{group: id}
	}
	return state
}

// rangeOf may be called only once for each group.
func (f *rangeFinder) rangeOf(id groupID) liveRange {
	var live liveRange
	var pending []int32 // the blocks where the group is live in, whose predecessors are still to be visited
	// extendTo makes the group live up to a point: from the block's latest write, or else from the block's start.
	extendTo := func(block int32, end point) {
		state := f.stateOf(block, id)
		if state.hasWrite {
			live[state.lastWrite].to = end
			return
		}
		live = append(live, interval{from: f.extents[block].from, to: end})
		if !state.liveIn {
			state.liveIn = true
			pending = append(pending, block)
		}
	}
	for _, at := range f.occurrences[id] {
		if !at.overwrites {
			extendTo(at.block, at.point)
			continue
		}
		state := f.stateOf(at.block, id)
		state.hasWrite = true
		state.lastWrite = len(live)
		live = append(live, interval{from: at.point, to: at.point})
	}
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, predecessor := range f.predecessors[block] {
			if state := f.stateOf(predecessor, id); !state.liveOut {
				state.liveOut = true
				extendTo(predecessor, f.extents[predecessor].to)
			}
		}
	}
	f.budget -= len(live)
	slices.SortFunc(live, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
	return live
}

// eachWrite visits the nodes that overwrite a group, and says of each whether its value may be read.
func (f *rangeFinder) eachWrite(id groupID, visit func(node *Node, isRead bool)) {
	live := f.rangeOf(id)
	byStart := func(each interval, start point) int { return cmp.Compare(each.from, start) }
	for _, at := range f.occurrences[id] {
		if at.overwrites {
			i, _ := slices.BinarySearchFunc(live, at.point, byStart)
			visit(at.node, live[i].to > at.point)
		}
	}
}

// union merges two ranges, or returns false if they overlap. The intervals within one of them may overlap.
func union(a, b liveRange) (joined liveRange, areDisjoint bool) {
	joined = make(liveRange, 0, len(a)+len(b))
	endOfA, endOfB := point(-1), point(-1) // how far the intervals taken from each have reached
	for len(a)+len(b) > 0 {
		// Let a be the range whose next interval starts first.
		if len(a) == 0 || len(b) > 0 && b[0].from < a[0].from {
			a, b = b, a
			endOfA, endOfB = endOfB, endOfA
		}
		next := a[0]
		a = a[1:]
		if next.from <= endOfB {
			return nil, false
		}
		endOfA = max(endOfA, next.to)
		if last := len(joined) - 1; last >= 0 && next.from <= joined[last].to+1 {
			joined[last].to = max(joined[last].to, next.to)
		} else {
			joined = append(joined, next)
		}
	}
	return joined, true
}
