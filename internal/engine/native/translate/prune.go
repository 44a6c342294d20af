package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// prune drops the exits that are never taken, and then the values that neither a node nor the interpreter will read.
func (g *graph) prune() {
	g.blocks = slices.DeleteFunc(slices.Clone(g.blocks), func(b *block) bool { return !b.isEmitted })
	// replacedIn has, for each variable, the last stretch between two observers in which it gets another value.
	replacedIn, stretch := make([]int, 2*g.Body.FrameSize), 0
	for _, b := range g.blocks {
		stretch++
		settled := stretch // the last that ends where each variable must be by itself, in a register or at home
		for i, n := range slices.Backward(b.nodes) {
			if n.kind == bind && replacedIn[n.variable] == stretch {
				n.kind, n.args[0] = unbind, nil
			}
			if n.kind == bind && replacedIn[n.variable] < settled {
				n.args[0].isNeededAlone = true
			}
			if !n.isWanted() {
				b.nodes[i] = nil
				continue
			}
			n.leaveInVector()
			n.foldAddress()
			for _, arg := range n.args {
				if arg != nil {
					arg.isUsed, arg.isNeededAlone = true, arg.isNeededAlone || n.kind != bind
				}
			}
			if n.kind == bind || n.kind == unbind {
				replacedIn[n.variable] = stretch
			} else if n.kind.isObserver() {
				stretch++
			}
			if n.kind >= entry {
				settled = stretch
			}
		}
		b.nodes = slices.DeleteFunc(b.nodes, func(n *node) bool { return n == nil })
	}
}

// leaveInVector spares a lane that only exits need. A load stays one unless its vector is loaded anyway.
func (n *node) leaveInVector() {
	if n.vector != nil && !n.isNeededAlone && (n.kind == lane || n.vector.isUsed) {
		n.kind, n.args = laneInVector, [4]*node{n.vector}
	}
}

func (n *node) isWanted() bool {
	switch a, b := n.args[0], n.args[1]; n.kind {
	case checked:
		return true
	case betOnNoTags:
		return !a.is(0)
	case exitIf:
		return !neverHolds(n.cond, n.size, a, b)
	case exitIfBoth:
		c, d := n.args[2], n.args[3]
		lacksTag := n.number == needsTwoTags && (c.is(0) || d.is(0))
		return !lacksTag && !neverHolds(n.cond, n.size, a, b) && !neverHolds(n.second, 8, c, d)
	}
	return !n.kind.isValue() || n.isUsed && n.standsFor == n
}

func neverHolds(cond isa.Cond, size uint8, a, b *node) bool {
	switch {
	case cond.IsOfFloats():
		return false
	case a.isConstant() && b.isConstant():
		return !cond.Holds(uint64(a.number), uint64(b.number), size)
	}
	return a == b && !cond.Holds(0, 0, size)
}

func (n *node) hasAddress() bool {
	switch n.kind {
	case load, loadFirstTag, loadTags, checkLoad, checkStore, expectNoTags, storeTags, store, touch:
		return true
	}
	return n.kind == arithmetic && n.op == isa.Sum
}

// foldAddress moves a constant base or index into the offset.
func (n *node) foldAddress() {
	if !n.hasAddress() {
		return
	}
	if base := n.args[baseArg]; base.isConstant() {
		n.number, n.args[baseArg] = n.number+base.number, nil
	}
	if index := n.args[indexArg]; index != nil && index.isConstant() {
		n.number, n.args[indexArg] = n.number+index.number*int64(n.scale), nil
	}
	if n.args[indexArg] == nil {
		n.scale = 0
	}
}
