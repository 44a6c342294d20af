package ir

import "slices"

// A predecessorTable lets the verifier do without use lists, which would otherwise be built for every function.
// The edges into each block form a linked list, and all the lists share one slice.
type predecessorTable struct {
	function *Function
	last     scratchMap[*Block, int] // counted from 1
	edges    []incomingEdge
	found    []*Block
}

type incomingEdge struct {
	from     *Block
	previous int
}

// of is like [Block.Predecessors], but the next call overwrites its result.
func (t *predecessorTable) of(block *Block) []*Block {
	if !block.function.deferredUses.isPending() {
		return block.Predecessors()
	}
	if t.function != block.function {
		t.fill(block.function)
	}
	t.found = t.found[:0]
	for i := t.last.entries[block]; i != 0; i = t.edges[i-1].previous {
		t.found = append(t.found, t.edges[i-1].from)
	}
	slices.Reverse(t.found)
	return t.found
}

func (t *predecessorTable) fill(f *Function) {
	t.function, t.edges = f, t.edges[:0]
	t.last.empty()
	for _, from := range f.blocks {
		t.found = f.appendSuccessors(t.found[:0], from)
		for _, to := range t.found {
			t.edges = append(t.edges, incomingEdge{from: from, previous: t.last.entries[to]})
			t.last.put(to, len(t.edges))
		}
	}
}
