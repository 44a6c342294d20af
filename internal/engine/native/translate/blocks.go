package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A block is a run of instructions that control enters only at the first.
type block struct {
	start, end int
	// exits has the target of a jump first, and each case of a table once.
	exits   []*edge
	entries []*edge

	loop                *loop // the innermost that it is in, or nil
	isHead              bool  // of that loop
	frequency           float64
	isDeadEnd           bool
	isEmitted           bool
	followsCall         bool // on every way from the head of its loop
	hasCall, endsInCall bool // or an instruction that Go executes
	order               ordering

	live, needed regSet // as it begins; see liveness.go

	bindings []binding // as it begins
	leaving  []binding // as it ends
	phis     []*node
	nodes    []*node
	// sincePoll is the most steps that may have been taken, at its end, since the last look at their count.
	sincePoll int

	position   int32 // of its first node, in the whole function
	label      isa.Label
	code       []isa.Instr
	begins     *state
	ends       *state
	branchesIf isa.Cond // after its code, to the first of its exits
}

// An edge leads from one block to another.
type edge struct {
	from, to *block
	// isUnwinding marks the way to a landing pad, which only Go ever takes.
	isUnwinding bool
	chance      float64
	number      int // among the entries of its target
}

func (e *edge) frequency() float64 { return e.from.frequency * e.chance }

func (e *edge) isBack() bool { return e.to.isHead && e.to.loop.contains(e.from) }

// isNative reports whether emitted code takes the edge.
func (e *edge) isNative() bool { return e.from.isEmitted && !e.isUnwinding }

// lastOf returns the instruction that ends a block, or nil for the empty one that the function begins with.
func (g *graph) lastOf(b *block) *bytecode.Instr {
	if b.start == b.end {
		return nil
	}
	return &g.Code[b.end-1]
}

// casesOf returns where each jump after a Table leads, the default last.
func (g *graph) casesOf(table int) []int {
	cases := make([]int, g.Code[table].Y+1)
	for i := range cases {
		cases[i] = g.Code[table+1+i].Target(table + 1 + i)
	}
	return cases
}

// targetsOf returns where control may go after an instruction, but for a landing pad.
func (g *graph) targetsOf(index int) []int {
	switch in := &g.Code[index]; {
	case in.Op.Switches():
		return slices.Compact(slices.Sorted(slices.Values(g.casesOf(index))))
	case in.Op == bytecode.Jump:
		return []int{in.Target(index)}
	case in.Op.Jumps():
		return []int{in.Target(index), index + 1}
	case in.Op.Stops():
		return nil
	}
	return []int{index + 1}
}

func (g *graph) endsBlock(index int) bool {
	_, isInvoke := g.Body.Handlers[index]
	return isInvoke || g.Code[index].Op.EndsBlock()
}

// findBlocks leaves the blocks in no useful order. The first is empty, so that no edge leads to it.
func (g *graph) findBlocks() {
	isStart := make([]bool, len(g.Code)+1)
	for index := range g.Code {
		if in := &g.Code[index]; in.Op.Jumps() {
			isStart[in.Target(index)] = true
		}
	}
	for _, handler := range g.Body.Handlers {
		isStart[handler] = true
	}
	g.blocks = []*block{{}}
	startingAt := map[int]*block{}
	connect := func(from *block, to int, isUnwinding bool) {
		if startingAt[to] == nil {
			startingAt[to] = &block{start: to, end: to + 1}
			g.blocks = append(g.blocks, startingAt[to])
		}
		made := &edge{from: from, to: startingAt[to], isUnwinding: isUnwinding, number: len(startingAt[to].entries)}
		from.exits, made.to.entries = append(from.exits, made), append(made.to.entries, made)
	}
	connect(g.blocks[0], 0, false)
	for i := 1; i < len(g.blocks); i++ {
		b := g.blocks[i]
		for !g.endsBlock(b.end-1) && !isStart[b.end] {
			b.end++
		}
		b.isDeadEnd = g.lastOf(b).Op == bytecode.Unreachable
		for _, target := range g.targetsOf(b.end - 1) {
			connect(b, target, false)
		}
		if handler, isInvoke := g.Body.Handlers[b.end-1]; isInvoke {
			connect(b, handler, true)
		}
	}
	g.chooseEmitted()
}

// chooseEmitted leaves out what only an exception leads to, until the interpreter has asked for a way in there.
func (g *graph) chooseEmitted() {
	isEntered := func(history History) bool { return history.Doubts&Entered != 0 }
	pending := []*block{g.blocks[0]}
	for _, b := range g.blocks {
		if slices.ContainsFunc(g.History[b.start:b.end], isEntered) {
			pending = append(pending, b)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; !b.isEmitted {
			b.isEmitted = true
			for _, out := range b.exits {
				if !out.isUnwinding {
					pending = append(pending, out.to)
				}
			}
		}
	}
}

// The guesses behind the estimate of how often a block runs.
const (
	roundsPerLoop = 8
	rareWeight    = 1.0 / 1024
)

func (g *graph) estimateFrequencies() {
	g.blocks[0].frequency = 1
	for _, b := range g.blocks {
		var total float64
		for _, out := range b.exits {
			out.chance = out.weight()
			total += out.chance
		}
		for _, out := range b.exits {
			out.chance /= total
			out.to.frequency += out.frequency() * out.gain()
		}
	}
}

func (e *edge) weight() float64 {
	switch {
	case e.isUnwinding || e.to.isDeadEnd:
		return rareWeight
	case e.from.loop != nil && !e.from.loop.contains(e.to):
		return 1.0 / (roundsPerLoop - 1)
	}
	return 1
}

// gain makes up for the back edges, which are left out.
func (e *edge) gain() float64 {
	switch {
	case e.isBack():
		return 0
	case e.to.isHead:
		return roundsPerLoop
	}
	return 1
}
