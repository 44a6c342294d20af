package cfg

import (
	"cmp"
	"slices"
	"sort"
)

// Dominators is the dominator tree of a graph. A node dominates another if every path from
// the entry to the other passes through it. The zero value is the tree of a graph with no nodes.
type Dominators[N comparable] struct {
	order   []N
	numbers map[N]int32 // of the reachable nodes, in depth-first preorder

	// By number.
	nodes   []N
	parents []int32
	spans   []span
}

// NewDominators computes a graph's dominator tree, in near-linear time.
func NewDominators[N comparable](entry N, sizeHint int, edges Edges[N]) *Dominators[N] {
	searched := newSearchedGraph(sizeHint)
	s := newSearch(sizeHint, edges)
	s.onEdge = searched.addEdge
	s.run(entry)
	slices.Reverse(s.postorder)

	parents := searched.immediateDominators()
	return &Dominators[N]{
		order: s.postorder, numbers: s.numbers,
		nodes: s.preorder, parents: parents, spans: spansOf(parents),
	}
}

// Order returns the reachable nodes in reverse postorder, so each comes after
// all that dominate it. The caller must not change them.
func (d *Dominators[N]) Order() []N { return d.order }

// IsReachable reports whether some path leads from the entry to the node.
func (d *Dominators[N]) IsReachable(node N) bool {
	_, isReachable := d.numbers[node]
	return isReachable
}

// Parent returns the immediate dominator, or the zero value for the entry and for an unreachable node.
func (d *Dominators[N]) Parent(node N) (parent N) {
	if number := d.numbers[node]; number != 0 {
		parent = d.nodes[d.parents[number]]
	}
	return parent
}

// Dominates reports whether every path from the entry to b passes through a.
// So a node dominates itself, and every node dominates an unreachable one.
func (d *Dominators[N]) Dominates(a, b N) bool {
	below, isReachable := d.numbers[b]
	if !isReachable {
		return true
	}
	above, isReachable := d.numbers[a]
	return isReachable && d.spans[above].contains(d.spans[below])
}

// NearestAmong returns a function that finds which of the candidates is the closest dominator of a node,
// the node itself included, or the zero value if none dominates it. All the nodes must be reachable.
// A query takes logarithmic time, however deep the tree is.
func (d *Dominators[N]) NearestAmong(candidates []N) func(N) N {
	spanOf := func(node N) span { return d.spans[d.numbers[node]] }

	// The candidates' spans nest, so they cut the preorder into segments that each have one innermost candidate.
	type segment struct {
		first   int32
		nearest N
	}
	var none N
	segments := []segment{{first: 0, nearest: none}}
	open := []N{none} // the candidates whose spans hold the position in hand, outermost first
	closeUpTo := func(position int32) {
		for len(open) > 1 {
			end := spanOf(open[len(open)-1]).end()
			if end > position {
				return
			}
			open = open[:len(open)-1]
			segments = append(segments, segment{first: end, nearest: open[len(open)-1]})
		}
	}
	byPosition := func(a, b N) int { return cmp.Compare(spanOf(a).first, spanOf(b).first) }
	for _, candidate := range slices.SortedFunc(slices.Values(candidates), byPosition) {
		first := spanOf(candidate).first
		closeUpTo(first)
		open = append(open, candidate)
		segments = append(segments, segment{first: first, nearest: candidate})
	}
	closeUpTo(int32(len(d.nodes)))

	return func(node N) N {
		position := spanOf(node).first
		after := sort.Search(len(segments), func(i int) bool { return segments[i].first > position })
		return segments[after-1].nearest
	}
}
