package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// functionOfGraph returns a function whose block i branches to the blocks successors[i].
func functionOfGraph(successors [][]int) *Function {
	f := &Function{}
	for range successors {
		f.blocks = append(f.blocks, &Block{function: f})
	}
	for i, block := range f.blocks {
		branch := &Instruction{op: IndirectBr, block: block}
		for _, successor := range successors[i] {
			branch.add(branch, f.blocks[successor])
		}
		block.instructions = []*Instruction{branch}
	}
	return f
}

func reachableAvoiding(f *Function, avoided *Block) map[*Block]bool {
	reached := map[*Block]bool{}
	for queue := []*Block{f.blocks[0]}; len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; block != avoided && !reached[block] {
			reached[block] = true
			queue = append(queue, block.Successors()...)
		}
	}
	return reached
}

func TestDominatorsMeetTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		graph := make([][]int, 1+random.IntN(16))
		for i := range graph {
			for range random.IntN(4) {
				graph[i] = append(graph[i], random.IntN(len(graph)))
			}
		}
		f := functionOfGraph(graph)
		tree, reachable := f.Dominators(), reachableAvoiding(f, nil)
		if len(tree.Order()) != len(reachable) {
			t.Fatalf("%v: the order has %d blocks, want %d", graph, len(tree.Order()), len(reachable))
		}
		for i, a := range f.blocks {
			if tree.IsReachable(a) != reachable[a] || (tree.Parent(a) != nil) != (reachable[a] && i > 0) {
				t.Fatalf("%v: wrong reachability or parent for %d", graph, i)
			}
			without := reachableAvoiding(f, a)
			for j, b := range f.blocks {
				if tree.Dominates(a, b) == without[b] {
					t.Fatalf("%v: Dominates(%d, %d) = %v", graph, i, j, without[b])
				}
				if a == b || tree.Parent(b) == nil {
					continue
				}
				if tree.Dominates(a, b) != tree.Dominates(a, tree.Parent(b)) {
					t.Fatalf("%v: the parent of %d is not its nearest dominator", graph, j)
				}
				if tree.Dominates(a, b) && slices.Index(tree.Order(), a) > slices.Index(tree.Order(), b) {
					t.Fatalf("%v: %d comes after %d, which it dominates", graph, i, j)
				}
			}
		}
	}
}

func TestDominatorsOrderFollowsBranches(t *testing.T) {
	f := functionOfGraph([][]int{{1}, {2, 5}, {3, 4}, {1}, {1}, {}})
	if !slices.Equal(f.Dominators().Order(), f.blocks) {
		t.Error("a loop in its natural order was rearranged")
	}
	if order := new(Function).Dominators().Order(); len(order) != 0 {
		t.Errorf("a declaration has %d blocks", len(order))
	}
}

func TestDominatorsOfLongChain(t *testing.T) {
	const length = 200_000
	graph := make([][]int, 2*length)
	for i := range length {
		graph[i] = []int{length + i, min(i+1, length-1)}
		graph[length+i] = []int{min(length+i+1, 2*length-1)}
	}
	f := functionOfGraph(graph)
	tree := f.Dominators()
	if tree.Parent(f.blocks[length-1]) != f.blocks[length-2] || tree.Parent(f.blocks[2*length-1]) != f.blocks[0] {
		t.Error("wrong parents at the end of the chain")
	}
}
