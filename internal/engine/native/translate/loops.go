package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A loop is a set of blocks that all lead to each other. It has a head wherever control comes in. Most have one,
// but an interpreter's switch has been copied to the end of each case, and then every case is a head.
type loop struct {
	parent *loop
	depth  int
	blocks []*block // side by side in the graph's order
	heads  []*block

	isSmall bool

	assigned regSet
	// calls is how often it is estimated to call anything, or to do something else that may end an object's life.
	calls float64
	// What plan.go has moved out of it.
	checks []*node
	caches []*cache

	first, last int32                // the positions of its nodes
	weights     map[*node]float64    // of the uses in it, of each value
	registers   map[variable]isa.Reg // at its heads
	reserved    regMask              // those registers
}

func (l *loop) contains(b *block) bool {
	if b == nil {
		return false
	}
	around := b.loop
	for around != nil && around.depth > l.depth {
		around = around.parent
	}
	return around == l
}

// ordering is a block's part in Tarjan's search for strongly connected components.
type ordering struct {
	number, lowest int
	isOnStack      bool
}

// findLoops orders the blocks so that only back edges lead backwards, and no loop has a gap.
func (g *graph) findLoops() {
	all := g.blocks
	g.blocks = make([]*block, 0, len(all))
	g.arrange(all, all[:1], nil)
	g.estimateFrequencies()
}

// arrange appends the blocks of a loop, or of the whole function. With its back edges left out,
// any cycle that remains is an inner loop.
func (g *graph) arrange(blocks, heads []*block, within *loop) {
	g.spend(10 * len(blocks))
	for _, b := range blocks {
		b.order, b.loop = ordering{}, within
	}
	search := componentSearch{within: within}
	for _, head := range slices.Backward(heads) {
		search.visit(head)
	}
	for _, component := range slices.Backward(search.found) {
		first := component[0]
		leadsToItself := func(out *edge) bool { return out.to == first && !first.isHead }
		if len(component) == 1 && !slices.ContainsFunc(first.exits, leadsToItself) {
			g.blocks = append(g.blocks, first)
		} else {
			g.arrangeLoop(component, within)
		}
	}
}

func (g *graph) arrangeLoop(blocks []*block, parent *loop) {
	made := &loop{parent: parent, depth: 1}
	if parent != nil {
		made.depth = parent.depth + 1
	}
	g.loops = append(g.loops, made)
	length := 0
	for _, b := range blocks {
		b.loop, length = made, length+b.end-b.start
	}
	made.isSmall = length <= smallLength
	for _, b := range blocks {
		if b.isHead = slices.ContainsFunc(b.entries, func(in *edge) bool { return in.from.loop != made }); b.isHead {
			made.heads = append(made.heads, b)
		}
	}
	start := len(g.blocks)
	g.arrange(blocks, made.heads, made)
	made.blocks = g.blocks[start:]
}

type componentSearch struct {
	within *loop
	count  int
	stack  []*block
	found  [][]*block // each after all that it leads to
}

func (s *componentSearch) visit(b *block) {
	s.count++
	b.order = ordering{number: s.count, lowest: s.count, isOnStack: true}
	bottom := len(s.stack)
	s.stack = append(s.stack, b)
	// What is visited last comes next in the code. That is the block that came next in the bytecode.
	for _, out := range b.exits {
		switch next := out.to; {
		case next.loop != s.within || next.isHead:
		case next.order.number == 0:
			s.visit(next)
			b.order.lowest = min(b.order.lowest, next.order.lowest)
		case next.order.isOnStack:
			b.order.lowest = min(b.order.lowest, next.order.number)
		}
	}
	if b.order.lowest == b.order.number {
		component := slices.Clone(s.stack[bottom:])
		for _, member := range component {
			member.order.isOnStack = false
		}
		s.stack, s.found = s.stack[:bottom], append(s.found, component)
	}
}
