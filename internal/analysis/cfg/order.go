// Package cfg holds the algorithms on control-flow graphs and call graphs: depth-first
// orders, strongly connected components, dominators and natural loops.
//
// It is generic in the type of a node and imports nothing of irrun, so the IR, the
// compiler and the analyses all use it. Nothing recurses, since a graph may be one long chain.
package cfg

import "slices"

// Edges describes a graph. It appends to a list the nodes that a node's edges lead to, and returns the list.
type Edges[N comparable] func(list []N, from N) []N

// ReversePostorder returns the nodes that can be reached from the entry. Each comes before
// its successors, except along an edge that closes a cycle.
func ReversePostorder[N comparable](entry N, sizeHint int, edges Edges[N]) []N {
	s := newSearch(sizeHint, edges)
	s.run(entry)
	slices.Reverse(s.postorder)
	return s.postorder
}

// Components returns the strongly connected components of a graph, each after all those that it leads to.
// It is Kosaraju's algorithm.
func Components[N comparable](nodes []N, successors, predecessors Edges[N]) [][]N {
	backward := newSearch(len(nodes), predecessors.reversed())
	for _, node := range nodes {
		backward.run(node)
	}
	var components [][]N
	forward := newSearch(len(nodes), successors.reversed())
	for _, node := range slices.Backward(backward.postorder) {
		start := len(forward.postorder)
		forward.run(node)
		if found := forward.postorder[start:]; len(found) > 0 {
			components = append(components, slices.Clip(found))
		}
	}
	return components
}

// reversed lists each node's edges last to first, so that a search follows them first to last.
func (edges Edges[N]) reversed() Edges[N] {
	return func(list []N, from N) []N {
		start := len(list)
		list = edges(list, from)
		slices.Reverse(list[start:])
		return list
	}
}

// A search is a depth-first search. It follows a node's last edge first,
// which puts the node's first successor first in reverse postorder.
type search[N comparable] struct {
	edges Edges[N]
	// onEdge, if set, is told of each edge by the numbers of its ends. IsNew marks the edges of the search tree.
	onEdge func(from, to int32, isNew bool)

	numbers   map[N]int32 // of the nodes found so far, in preorder
	preorder  []N
	postorder []N

	path    []searchFrame // from the start to the node in hand
	pending []N           // the targets of the edges that are not followed yet, for each node on the path in turn
}

type searchFrame struct{ number, firstPending int32 }

func newSearch[N comparable](sizeHint int, edges Edges[N]) *search[N] {
	return &search[N]{
		edges:     edges,
		numbers:   make(map[N]int32, sizeHint),
		preorder:  make([]N, 0, sizeHint),
		postorder: make([]N, 0, sizeHint),
		path:      make([]searchFrame, 0, sizeHint),
		pending:   make([]N, 0, sizeHint),
	}
}

// run finds the nodes that a node leads to, apart from those that an earlier run has found.
func (s *search[N]) run(start N) {
	s.enter(start)
	for len(s.path) > 0 {
		top := s.path[len(s.path)-1]
		if len(s.pending) == int(top.firstPending) {
			s.postorder = append(s.postorder, s.preorder[top.number])
			s.path = s.path[:len(s.path)-1]
			continue
		}
		next := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		number, isNew := s.enter(next)
		if s.onEdge != nil {
			s.onEdge(top.number, number, isNew)
		}
	}
}

// enter returns a node's number, and puts the node on the path if it is new.
func (s *search[N]) enter(node N) (number int32, isNew bool) {
	if number, seen := s.numbers[node]; seen {
		return number, false
	}
	number = int32(len(s.preorder))
	s.numbers[node] = number
	s.preorder = append(s.preorder, node)
	s.path = append(s.path, searchFrame{number: number, firstPending: int32(len(s.pending))})
	s.pending = s.edges(s.pending, node)
	return number, true
}
