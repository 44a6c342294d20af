package escape_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

func TestWalk(t *testing.T) {
	analysis, _, f := analyze(t, "br label %loop; loop:; %before = freeze i1 0; %start = freeze i1 0; "+
		"br i1 %start, label %left, label %right; "+
		"left:; %inLeft = freeze i1 0; br label %loop; right:; %inRight = freeze i1 0")
	start := f.Blocks()[1].Instructions()[1]
	for _, test := range []struct {
		atLeft, want escape.WalkStatus
		visited      string
	}{
		{atLeft: escape.Continue, want: escape.EndPath, visited: "inLeft inRight before start"},
		{atLeft: escape.EndPath, want: escape.EndPath, visited: "inLeft inRight"},
		{atLeft: escape.Found, want: escape.Found, visited: "inLeft"},
	} {
		var visited []string
		got := analysis.Walker.After(start, (*ir.Block).Successors, func(in *ir.Instruction) escape.WalkStatus {
			if in.Name() != "" {
				visited = append(visited, in.Name())
			}
			if in.Name() == "inLeft" {
				return test.atLeft
			}
			return escape.Continue
		})
		if got != test.want || strings.Join(visited, " ") != test.visited {
			t.Errorf("%+v: got %v, after visiting %v", test, got, visited)
		}
	}
}

func TestOnlyLongWalksGiveUpOnceTheBudgetIsSpent(t *testing.T) {
	const length = 3000
	analysis, _, f := analyze(t, strings.Repeat("freeze i1 0; ", length)+"ret ptr null")
	body := f.Blocks()[0].Instructions()
	walkFrom := func(start *ir.Instruction) escape.WalkStatus {
		goOn := func(*ir.Instruction) escape.WalkStatus { return escape.Continue }
		return analysis.Walker.After(start, (*ir.Block).Successors, goOn)
	}
	first := walkFrom(body[0])
	for range length {
		walkFrom(body[0])
	}
	long, short := walkFrom(body[0]), walkFrom(body[length-10])
	if first != escape.EndPath || long != escape.TooFar || short != escape.EndPath {
		t.Errorf("the first walk gives %v, a late long one %v, and a late short one %v", first, long, short)
	}
}
