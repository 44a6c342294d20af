package cfg

import "slices"

// A searchedGraph is a graph whose nodes are numbered in the preorder of a depth-first search. The entry is 0.
type searchedGraph struct {
	searchParents []int32 // the node that each was found from
	// The edges into each node form a linked list, and all the lists share one slice.
	firstIncoming []int32
	incoming      []incomingEdge
}

type incomingEdge struct{ from, next int32 }

// endOfList ends a linked list of edges or of nodes. No edge has that index, and the entry is in no list.
const endOfList = 0

func newSearchedGraph(sizeHint int) *searchedGraph {
	return &searchedGraph{
		searchParents: append(make([]int32, 0, sizeHint), noParent),
		firstIncoming: append(make([]int32, 0, sizeHint), endOfList),
		incoming:      make([]incomingEdge, 1, 1+2*sizeHint),
	}
}

func (g *searchedGraph) addEdge(from, to int32, isNew bool) {
	if isNew {
		g.searchParents = append(g.searchParents, from)
		g.firstIncoming = append(g.firstIncoming, endOfList)
	}
	g.incoming = append(g.incoming, incomingEdge{from: from, next: g.firstIncoming[to]})
	g.firstIncoming[to] = int32(len(g.incoming) - 1)
}

// immediateDominators is the algorithm of Lengauer and Tarjan. The simpler iterative ones
// take quadratic time on a long run of checks that all branch to one failure block.
func (g *searchedGraph) immediateDominators() []int32 {
	count := int32(len(g.searchParents))
	if edges := len(g.incoming) - 1; edges == int(count)-1 {
		return g.searchParents // the graph is a tree, as that of many a small function is
	}
	forest := newSemidominatorForest(count)
	dominators := slices.Clone(g.searchParents)
	// A node's bucket is a linked list of the nodes that it semidominates.
	buckets := make([]int32, count)
	nextInBucket := make([]int32, count)

	for node := count - 1; node > 0; node-- {
		semi := node
		for edge := g.firstIncoming[node]; edge != endOfList; edge = g.incoming[edge].next {
			semi = min(semi, forest.semi[forest.lowest(g.incoming[edge].from)])
		}
		parent := g.searchParents[node]
		forest.semi[node] = semi
		forest.ancestor[node] = parent
		nextInBucket[node] = buckets[semi]
		buckets[semi] = node

		for member := buckets[parent]; member != endOfList; member = nextInBucket[member] {
			dominators[member] = parent
			if lowest := forest.lowest(member); forest.semi[lowest] < parent {
				dominators[member] = lowest // it has the same dominator as that node, which the last loop fills in
			}
		}
		buckets[parent] = endOfList
	}
	for node := int32(1); node < count; node++ {
		if dominators[node] != forest.semi[node] {
			dominators[node] = dominators[dominators[node]]
		}
	}
	return dominators
}

// A semidominatorForest is the part of the search tree handled so far, with compressed paths.
type semidominatorForest struct {
	semi     []int32
	ancestor []int32
	best     []int32 // the node of least semi on the path up to, but without, the ancestor
	path     []int32 // scratch
}

func newSemidominatorForest(count int32) *semidominatorForest {
	f := &semidominatorForest{semi: make([]int32, count), ancestor: make([]int32, count), best: make([]int32, count)}
	for node := range count {
		f.semi[node] = node
		f.ancestor[node] = noParent
		f.best[node] = node
	}
	return f
}

// lowest returns the node with the least semidominator on the path from a node to its root.
func (f *semidominatorForest) lowest(node int32) int32 {
	f.path = f.path[:0]
	for n := node; f.ancestor[n] != noParent && f.ancestor[f.ancestor[n]] != noParent; n = f.ancestor[n] {
		f.path = append(f.path, n)
	}
	for _, n := range slices.Backward(f.path) {
		above := f.ancestor[n]
		if f.semi[f.best[above]] < f.semi[f.best[n]] {
			f.best[n] = f.best[above]
		}
		f.ancestor[n] = f.ancestor[above]
	}
	return f.best[node]
}
