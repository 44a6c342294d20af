package cfg

import (
	"cmp"
	"slices"
)

// A DominatorTree is what [FindLoops] needs of a [Dominators], or of a type that wraps one.
type DominatorTree[N comparable] interface {
	Order() []N
	IsReachable(node N) bool
	Dominates(a, b N) bool
}

// Loops is the natural loops of a graph. A cycle with two ways in is not taken for a loop.
type Loops[N comparable] struct {
	innermost map[N]*Loop[N]
}

// A Loop is a header, and the nodes that it dominates and that lead back to it.
type Loop[N comparable] struct {
	Header N
	Parent *Loop[N] // the nearest loop around this one, or nil

	all      *Loops[N]
	number   int32    // an outer loop has a lower one than those within it
	span     span     // in the forest of loops
	shortcut *Loop[N] // some loop around this one: a union-find link, used while loops are being found
}

// FindLoops finds a graph's loops, in near-linear time.
func FindLoops[N comparable](tree DominatorTree[N], predecessors func(N) []N) *Loops[N] {
	all := &Loops[N]{innermost: map[N]*Loop[N]{}}
	var found []*Loop[N]
	for _, header := range slices.Backward(tree.Order()) { // so inner loops come first
		if loop := all.gather(header, tree, predecessors); loop != nil {
			found = append(found, loop)
		}
	}
	slices.Reverse(found)
	parents := make([]int32, len(found))
	for i, loop := range found {
		loop.number = int32(i)
		parents[i] = noParent
		if loop.Parent != nil {
			parents[i] = loop.Parent.number
		}
	}
	for i, span := range spansOf(parents) {
		found[i].span = span
	}
	return all
}

// Innermost returns the smallest loop that contains a node, or nil if none does. A header is in its own loop.
func (all *Loops[N]) Innermost(node N) *Loop[N] { return all.innermost[node] }

// Contains reports whether a node is in the loop, or in a loop within it.
func (l *Loop[N]) Contains(node N) bool {
	innermost := l.all.innermost[node]
	return innermost != nil && l.span.contains(innermost.span)
}

// gather returns the loop that a node heads, or nil. It walks backward from the back edges to the header.
// The loops within must be known already, and it crosses each in one move, to that loop's header.
func (all *Loops[N]) gather(header N, tree DominatorTree[N], predecessors func(N) []N) *Loop[N] {
	isDominated := func(node N) bool { return tree.IsReachable(node) && tree.Dominates(header, node) }
	entering := predecessors(header)
	if !slices.ContainsFunc(entering, isDominated) {
		return nil
	}
	loop := &Loop[N]{Header: header, all: all}
	all.innermost[header] = loop
	for pending := slices.Clone(entering); len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		inner := all.innermost[node].outermost()
		if inner == loop || !isDominated(node) {
			continue
		}
		if inner == nil {
			all.innermost[node] = loop
		} else {
			inner.Parent = loop
			inner.shortcut = loop
			node = inner.Header
		}
		pending = append(pending, predecessors(node)...)
	}
	return loop
}

// outermost returns the largest loop found so far that contains this one, which may be nil. It halves the path there.
func (l *Loop[N]) outermost() *Loop[N] {
	for l != nil && l.shortcut != nil {
		l.shortcut = cmp.Or(l.shortcut.shortcut, l.shortcut)
		l = l.shortcut
	}
	return l
}
