package ir

import (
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

func TestDominatorsOfADiamond(t *testing.T) {
	f := functionOfGraph([][]int{{1, 2}, {3}, {3}, {}, {3}})
	entry, left, join, unreachable := f.blocks[0], f.blocks[1], f.blocks[3], f.blocks[4]
	tree := f.Dominators()
	if tree.Parent(join) != entry || tree.Parent(entry) != nil || tree.Parent(unreachable) != nil {
		t.Error("wrong parents")
	}
	if !tree.Dominates(entry, join) || tree.Dominates(left, join) || !tree.Dominates(left, unreachable) {
		t.Error("wrong dominance")
	}
	if !tree.IsReachable(join) || tree.IsReachable(unreachable) {
		t.Error("wrong reachability")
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

func TestDominatorsOfAnInvalidFunction(t *testing.T) {
	f := functionOfGraph([][]int{{1, 2}, {}, {}})
	f.blocks[1].instructions = nil
	f.blocks[2].function = &Function{}
	if order := f.Dominators().Order(); !slices.Equal(order, f.blocks[:2]) {
		t.Errorf("the order has %d blocks, want the entry and the block with no terminator", len(order))
	}
}
