package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// Each step has two times: an even one when it reads, and the next when it writes.
type interval struct{ from, to int32 }

// A liveRange is the times at which a group holds a value that is still needed, in order.
type liveRange []interval

type occurrence struct {
	block, time int32
	writes      bool
	step        *Step
}

// A budget keeps a pass linear in the size of the function. Once it is spent, the pass leaves the rest as it is.
const (
	workPerStep = 16
	leastWork   = 1 << 15
)

// A rangeFinder walks back from a group's uses to its definitions.
type rangeFinder struct {
	spans        []interval // of each block
	predecessors [][]int32
	occurrences  [][]occurrence // by group
	visits       []visit        // by block
	budget       int
}

// A visit is what the search for one group has seen of a block.
type visit struct {
	group      int32
	definition int // 1 + the index of the interval that its last write begins
	liveIn     bool
	liveOut    bool
}

// A mention says which groups a step reads or writes, as far as a pass cares.
type mention func(step *Step, note func(owner int32, role bytecode.Role))

// operandsAmong is the mention of the wanted groups by the steps that have them as operands.
func (g *Graph) operandsAmong(wanted []bool) mention {
	return func(step *Step, note func(int32, bytecode.Role)) {
		step.Operands(func(reg *Reg, role bytecode.Role) {
			if owner := g.ownerOf(*reg); wanted[owner] {
				note(owner, role)
			}
		})
	}
}

func (g *Graph) newRangeFinder(mentions mention) *rangeFinder {
	f := &rangeFinder{
		spans:        make([]interval, len(g.Blocks)),
		predecessors: make([][]int32, len(g.Blocks)),
		occurrences:  make([][]occurrence, len(g.groups)),
		visits:       make([]visit, len(g.Blocks)),
	}
	for i, block := range g.Blocks {
		block.index = i
	}
	var at occurrence
	note := func(owner int32, role bytecode.Role) { f.note(owner, g.groups[owner].words, role, at) }
	for i, block := range g.Blocks {
		at.block = int32(i)
		block.eachSuccessor(func(next *Block) { f.predecessors[next.index] = append(f.predecessors[next.index], int32(i)) })
		f.spans[i].from = at.time
		for j := range block.Steps {
			at.time, at.step = at.time+2, &block.Steps[j]
			mentions(at.step, note)
		}
		at.time += 4 // so that a value which the last step hands on lives for a while
		f.spans[i].to = at.time - 1
	}
	f.budget = leastWork + workPerStep*int(at.time)/2
	return f
}

// note takes a write to one lane of a group that the block has written before as an update.
func (f *rangeFinder) note(owner int32, words Reg, role bytecode.Role, at occurrence) {
	seen := f.occurrences[owner]
	if role != bytecode.Use {
		at.time++
		at.writes = role == bytecode.Def && (words == 1 || len(seen) == 0 || seen[len(seen)-1].block != at.block)
	}
	f.occurrences[owner] = append(seen, at)
}

func (f *rangeFinder) visit(block, owner int32) *visit {
	v := &f.visits[block]
	if v.group != owner {
		*v = visit{group: owner}
	}
	return v
}

func (f *rangeFinder) rangeOf(owner int32) liveRange {
	var live liveRange
	var pending []int32
	reach := func(block, time int32) {
		v := f.visit(block, owner)
		if v.definition > 0 {
			live[v.definition-1].to = time
			return
		}
		live = append(live, interval{f.spans[block].from, time})
		if !v.liveIn {
			v.liveIn, pending = true, append(pending, block)
		}
	}
	for _, at := range f.occurrences[owner] {
		if at.writes {
			live = append(live, interval{at.time, at.time})
			f.visit(at.block, owner).definition = len(live)
		} else {
			reach(at.block, at.time)
		}
	}
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, predecessor := range f.predecessors[block] {
			if v := f.visit(predecessor, owner); !v.liveOut {
				v.liveOut = true
				reach(predecessor, f.spans[predecessor].to)
			}
		}
	}
	f.budget -= len(live)
	slices.SortFunc(live, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
	return live
}

// eachWrite visits the steps that overwrite a group, and says of each whether its value is ever read.
func (f *rangeFinder) eachWrite(owner int32, visit func(step *Step, isRead bool)) {
	live := f.rangeOf(owner)
	for _, at := range f.occurrences[owner] {
		if at.writes {
			i, _ := slices.BinarySearchFunc(live, at.time, func(each interval, time int32) int { return cmp.Compare(each.from, time) })
			visit(at.step, live[i].to > at.time)
		}
	}
}

// union joins two ranges, or returns false if they overlap.
func union(a, b liveRange) (liveRange, bool) {
	joined := make(liveRange, 0, len(a)+len(b))
	endOfA, endOfB := int32(-1), int32(-1)
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].from < a[0].from {
			a, b, endOfA, endOfB = b, a, endOfB, endOfA
		}
		next := a[0]
		if next.from <= endOfB {
			return nil, false
		}
		a, endOfA = a[1:], max(endOfA, next.to)
		if last := len(joined) - 1; last >= 0 && next.from <= joined[last].to+1 {
			joined[last].to = max(joined[last].to, next.to)
		} else {
			joined = append(joined, next)
		}
	}
	return joined, true
}
