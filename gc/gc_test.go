package gc_test

import (
	"cmp"
	"fmt"
	"iter"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/gc"
)

type graph struct {
	roots    []gc.Block
	children [][]gc.Block
}

func (g graph) Len() int { return len(g.children) }

func (g graph) Blocks() iter.Seq[gc.Block] {
	return func(yield func(gc.Block) bool) {
		for block := 0; block < len(g.children) && yield(gc.Block(block)); {
			block++
		}
	}
}

func (g graph) Roots(visit func(gc.Block)) {
	for _, root := range g.roots {
		visit(root)
	}
}

func (g graph) Children(parent gc.Block, visit func(gc.Block)) {
	for _, child := range g.children[parent] {
		visit(child)
	}
}

// tangle has a reachable diamond, a list whose head is its newest block, and a ring with a tail.
var tangle = graph{
	roots:    []gc.Block{0},
	children: [][]gc.Block{0: {1, 2}, 1: {2}, 2: {0}, 3: {2}, 4: {3}, 5: {4}, 6: {7}, 7: {6, 8}, 8: nil},
}

func TestSweepTakesWhatIsNotMarked(t *testing.T) {
	marks := gc.Mark(tangle)
	marks.Add(func(visit func(gc.Block)) { visit(4) })
	var swept []gc.Block
	marks.Sweep(func(block gc.Block) { swept = append(swept, block) })
	if diff := gocmp.Diff([]gc.Block{5, 6, 7, 8}, swept); diff != "" {
		t.Error(diff)
	}
}

func TestClassify(t *testing.T) {
	got := make([]string, tangle.Len())
	gc.Classify(tangle, cmp.Compare, func(block gc.Block, fate gc.Fate, owner gc.Block) {
		got[block] += fmt.Sprint(fate, " ", owner)
	})
	want := []string{
		"reachable 0", "reachable 1", "reachable 2",
		"indirect 5", "indirect 5", "lost 5",
		"lost 6", "indirect 6", "indirect 6",
	}
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPathsAreShortest(t *testing.T) {
	paths := gc.FindPaths(tangle)
	got := [][]gc.Block{paths.To(0), paths.To(2), paths.To(5)}
	if diff := gocmp.Diff([][]gc.Block{{0}, {0, 2}, nil}, got); diff != "" {
		t.Error(diff)
	}
}

func TestParents(t *testing.T) {
	paths := gc.FindPaths(tangle)
	for block, want := range map[gc.Block]gc.Block{0: 0, 1: 0, 2: 0} {
		if parent, ok := paths.Parent(block); parent != want || !ok {
			t.Errorf("Parent(%d) = %d, %v; want %d, true", block, parent, ok, want)
		}
	}
	if parent, ok := paths.Parent(3); ok {
		t.Errorf("the unreachable block 3 has the parent %d", parent)
	}
}

func TestLongListBuiltFromItsTail(t *testing.T) {
	const length = 1_000_000
	list := graph{children: make([][]gc.Block, length)}
	for i := 1; i < length; i++ {
		list.children[i] = []gc.Block{gc.Block(i - 1)}
	}
	dragged := 0
	gc.Classify(list, cmp.Compare, func(_ gc.Block, fate gc.Fate, owner gc.Block) {
		if fate == gc.Indirect && owner == length-1 {
			dragged++
		}
	})
	if dragged != length-1 {
		t.Errorf("the head drags %d blocks, want %d", dragged, length-1)
	}
}

func TestPacerWaitsForAsMuchAsSurvived(t *testing.T) {
	var pacer gc.Pacer
	pacer.Collected(100 << 20)
	if pacer.Due(99<<20) || !pacer.Due(2<<20) {
		t.Error("a collection should come once the live size has been allocated again")
	}
	pacer.Collected(0)
	if pacer.Due(1000) {
		t.Error("an empty heap should not be collected at every allocation")
	}
}
