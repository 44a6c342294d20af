package flow

import (
	"strings"
	"testing"
)

func TestCheckerFindsEachFault(t *testing.T) {
	const diamond = "a:; jump.equal p1 p2 -> c; goto b; b:; "
	for _, test := range []struct{ graph, want string }{
		{"", "no entry block"},
		{"a:; goto b; b:; return zero; b:", "listed twice"},
		{"a:; goto nowhere", "leaves the graph"},
		{"a:; goto a", "leads to the entry"},
		{"a:; const v1", "must have a next block"},
		{"a:; return zero; goto b; b:; return zero", "must have a next block"},
		{"a:; jump.equal p1 p2; goto b; b:; return zero", "does not take 0 targets"},
		{"a:; const v1 -> b; goto b; b:; return zero", "does not take 1 targets"},
		{"a:; table p1 Y=2 -> b; goto b; b:; return zero", "does not take 1 targets"},
		{"a:; jump -> b; b:; return zero", "must be an edge"},
		{"a:; return zero; return zero", "must end its block"},
		{"a:; return p3.9", "does not exist"},
		{"a:; const zero; return zero", "is reserved"},
		{"a:; return link", "is reserved"},
		{"a:; const window.6; return zero", "past the window"},
		{"a:; fill pair1.1 Y=2; return zero", "leaves its group"},
		{"a:; move c1 p1; return c1", "is computed"},
		{"a:; goto c; b:; return zero; c:; goto b", "before a block that dominates it"},
		{"a:; goto b; b: depth=1; goto b", "must have a home"},
		{diamond + "goto c; c: depth=1 home=b; goto c", "home must dominate it"},
		{diamond + "const v1; goto c; c:; const v1; return v1", "more than one place"},
		{"a:; const p1; return p1", "more than one place"},
		{"a:; add.imm var1 var1; return var1", "before it is written"},
		{"a:; const pair1; return.words pair1 Y=2", "before it is written"},
		{diamond + "const in1; goto c; c:; return in1", "before it is written"},
	} {
		err := parseGraph(t, strings.ReplaceAll(test.graph, ";", "\n")).check()
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s\ngot %v, want %q", test.graph, err, test.want)
		}
	}
}

func TestCheckerWantsASourceForWhatMayFault(t *testing.T) {
	g := parseGraph(t, "a:\n load8 v1 p1\n return v1")
	g.Blocks[0].Nodes[0].Source.Instruction = nil
	if err := g.check(); err == nil || !strings.Contains(err.Error(), "no source") {
		t.Errorf("got %v", err)
	}
}
