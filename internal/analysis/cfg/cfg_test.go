package cfg_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/analysis/cfg"
)

// A graph lists the successors of each node. Node 0 is left out, so that it can stand for none.
type graph [][]int

const none, entry = 0, 1

func (g graph) edges(list []int, from int) []int { return append(list, g[from]...) }

func (g graph) dominators() *cfg.Dominators[int] { return cfg.NewDominators(entry, len(g), g.edges) }

func (g graph) transposed() graph {
	transposed := make(graph, len(g))
	for from, successors := range g {
		for _, to := range successors {
			transposed[to] = append(transposed[to], from)
		}
	}
	return transposed
}

func (g graph) loops() *cfg.Loops[int] {
	predecessors := g.transposed()
	return cfg.FindLoops(g.dominators(), func(node int) []int { return predecessors[node] })
}

// reach returns the nodes that some path leads to from the start, without entering the avoided one.
func (g graph) reach(start, avoided int) map[int]bool {
	reached := map[int]bool{}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; node != avoided && !reached[node] {
			reached[node] = true
			queue = append(queue, g[node]...)
		}
	}
	return reached
}

// randomGraphs have unreachable nodes, self-loops, parallel edges and irreducible cycles.
func randomGraphs() []graph {
	random := rand.New(rand.NewPCG(1, 2))
	graphs := make([]graph, 2000)
	for i := range graphs {
		size := 1 + random.IntN(16)
		graphs[i] = make(graph, entry+size)
		for node := entry; node <= size; node++ {
			for range random.IntN(4) {
				graphs[i][node] = append(graphs[i][node], entry+random.IntN(size))
			}
		}
	}
	return graphs
}

func TestReversePostorderPutsTheFirstSuccessorFirst(t *testing.T) {
	g := graph{1: {2}, 2: {3, 6}, 3: {4, 5}, 4: {2}, 5: {2}, 6: {}, 7: {1}}
	if diff := cmp.Diff([]int{1, 2, 3, 4, 5, 6}, cfg.ReversePostorder(entry, 0, g.edges)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestComponentsMeetTheirDefinition(t *testing.T) {
	for _, g := range randomGraphs() {
		var nodes []int
		for node := entry; node < len(g); node++ {
			nodes = append(nodes, node)
		}
		components := cfg.Components(nodes, g.edges, g.transposed().edges)
		if all := slices.Sorted(slices.Values(slices.Concat(components...))); !slices.Equal(all, nodes) {
			t.Fatalf("%v: the components %v do not have each node once", g, components)
		}
		indexOf := func(node int) int {
			return slices.IndexFunc(components, func(component []int) bool { return slices.Contains(component, node) })
		}
		for _, a := range nodes {
			fromA := g.reach(a, none)
			for _, b := range nodes {
				isMutual := fromA[b] && g.reach(b, none)[a]
				if isMutual != (indexOf(a) == indexOf(b)) || fromA[b] && indexOf(a) < indexOf(b) {
					t.Fatalf("%v: %d and %d are misplaced in %v", g, a, b, components)
				}
			}
		}
	}
}

func TestDominatorsMeetTheirDefinition(t *testing.T) {
	for _, g := range randomGraphs() {
		tree := g.dominators()
		reachable := g.reach(entry, none)
		if len(tree.Order()) != len(reachable) {
			t.Fatalf("%v: the order has %d nodes, want %d", g, len(tree.Order()), len(reachable))
		}
		for a := entry; a < len(g); a++ {
			hasParent := reachable[a] && a != entry
			if tree.IsReachable(a) != reachable[a] || (tree.Parent(a) != none) != hasParent {
				t.Fatalf("%v: wrong reachability or parent for %d", g, a)
			}
			reachableWithoutA := g.reach(entry, a)
			for b := entry; b < len(g); b++ {
				if tree.Dominates(a, b) == reachableWithoutA[b] {
					t.Fatalf("%v: Dominates(%d, %d) = %v", g, a, b, tree.Dominates(a, b))
				}
				if a == b || tree.Parent(b) == none {
					continue
				}
				if tree.Dominates(a, b) != tree.Dominates(a, tree.Parent(b)) {
					t.Fatalf("%v: the parent of %d is not its nearest dominator", g, b)
				}
				if tree.Dominates(a, b) && slices.Index(tree.Order(), a) > slices.Index(tree.Order(), b) {
					t.Fatalf("%v: %d comes after %d, which it dominates", g, a, b)
				}
			}
		}
	}
}

func TestNearestAmongClimbsTheTree(t *testing.T) {
	for _, g := range randomGraphs() {
		tree := g.dominators()
		candidates := slices.DeleteFunc(slices.Clone(tree.Order()), func(node int) bool { return node%3 == 1 })
		nearest := tree.NearestAmong(candidates)
		for _, node := range tree.Order() {
			want := node
			for want != none && !slices.Contains(candidates, want) {
				want = tree.Parent(want)
			}
			if got := nearest(node); got != want {
				t.Fatalf("%v: the nearest of %v to %d is %d, want %d", g, candidates, node, got, want)
			}
		}
	}
}

// naturalLoop returns the nodes that reach a back edge to the header without passing through the header.
func (g graph) naturalLoop(header int) map[int]bool {
	tree, transposed := g.dominators(), g.transposed()
	body := map[int]bool{}
	for _, latch := range transposed[header] {
		if !tree.IsReachable(latch) || !tree.Dominates(header, latch) {
			continue
		}
		body[header] = true
		for node := range transposed.reach(latch, header) {
			body[node] = tree.IsReachable(node)
		}
	}
	return body
}

func TestLoopsMeetTheirDefinition(t *testing.T) {
	for _, g := range randomGraphs() {
		loops := g.loops()
		for header := entry; header < len(g); header++ {
			body := g.naturalLoop(header)
			loop := loops.Innermost(header)
			isHeader := loop != nil && loop.Header == header
			if isHeader != body[header] {
				t.Fatalf("%v: %d is a header: %v, want %v", g, header, isHeader, body[header])
			}
			for node := entry; isHeader && node < len(g); node++ {
				around := loops.Innermost(node)
				for around != nil && around != loop {
					around = around.Parent
				}
				if loop.Contains(node) != body[node] || (around == loop) != body[node] {
					t.Fatalf("%v: whether %d is in the loop of %d should be %v", g, node, header, body[node])
				}
			}
		}
	}
}

func TestACycleWithTwoWaysInIsNoLoop(t *testing.T) {
	loops := graph{1: {2, 3}, 2: {3}, 3: {2}}.loops()
	if loops.Innermost(2) != nil || loops.Innermost(3) != nil {
		t.Error("an irreducible cycle is taken for a loop")
	}
}

// The next two graphs would take minutes if the work were quadratic.

func TestDominatorsOfALadder(t *testing.T) {
	const length = 200_000
	g := make(graph, entry+2*length)
	for node := entry; node <= length; node++ {
		g[node] = []int{length + node, min(node+1, length)}
		g[length+node] = []int{min(length+node+1, 2*length)}
	}
	if tree := g.dominators(); tree.Parent(length) != length-1 || tree.Parent(2*length) != entry {
		t.Error("wrong parents at the end of the ladder")
	}
}

func TestDeeplyNestedLoops(t *testing.T) {
	const depth = 100_000
	g := make(graph, entry+2*depth+1)
	for header := entry; header <= depth; header++ {
		latch := 2*depth + 1 - header
		g[header] = []int{header + 1}
		g[latch] = []int{header, latch + 1}
	}
	loops := g.loops()
	outer, inner := loops.Innermost(entry), loops.Innermost(depth)
	if !outer.Contains(depth) || inner.Contains(entry) || inner.Parent.Header != depth-1 {
		t.Error("the loops do not nest")
	}
}
