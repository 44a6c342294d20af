package compile

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// A caseRange sends the values from first to last, inclusive, to one block.
type caseRange struct {
	first, last uint64
	target      *flow.Block
}

// sharedEdges returns a form of edgeTo that makes one edge for each target, however many cases lead there.
func (c *codegen) sharedEdges() func(ir.Value) *flow.Block {
	edges := map[ir.Value]*flow.Block{}
	return func(target ir.Value) *flow.Block {
		if edges[target] == nil {
			edges[target] = c.edgeTo(target)
		}
		return edges[target]
	}
}

func (c *codegen) switchInstruction(in *ir.Instruction) {
	edgeTo := c.sharedEdges()
	value, bits := c.value(in.Operand(0)), in.Operand(0).Type().Bits()
	var cases []caseRange
	for pair := range slices.Chunk(in.Operands()[2:], 2) {
		label, target := pair[0], pair[1]
		if bits <= 64 {
			number := c.Evaluate(label.(ir.Constant))[0]
			cases = append(cases, caseRange{first: number, last: number, target: edgeTo(target)})
			continue
		}
		// A wider value is compared with each label in turn.
		rest := c.newBlock()
		c.branch(c.compare(ir.IntEQ, bits, value, c.value(label)), edgeTo(target), rest)
		c.enter(rest)
	}
	c.dispatch(value, mergeRanges(cases), edgeTo(in.Operand(1)))
}

// indirectBranch translates an indirectbr as a switch on the addresses of its targets. Any other address is a fault.
func (c *codegen) indirectBranch(in *ir.Instruction) {
	edgeTo := c.sharedEdges()
	address := c.value(in.Operand(0))
	stray := c.newBlock()
	var cases []caseRange
	for _, target := range in.Operands()[1:] {
		label := c.AddressOf(target.(*ir.Block))
		cases = append(cases, caseRange{first: label, last: label, target: edgeTo(target)})
	}
	c.dispatch(address, mergeRanges(cases), stray)
	c.enter(stray)
	c.emit(instr{Op: bytecode.BadJump, B: address})
}

// mergeRanges sorts cases, and joins neighbours that have the same target.
func mergeRanges(cases []caseRange) []caseRange {
	slices.SortFunc(cases, func(a, b caseRange) int { return cmp.Compare(a.first, b.first) })
	var merged []caseRange
	for _, each := range cases {
		if n := len(merged) - 1; n >= 0 && merged[n].target == each.target && each.first-merged[n].last <= 1 {
			merged[n].last = each.last
		} else {
			merged = append(merged, each)
		}
	}
	return merged
}

// dispatch jumps to the target of the case that holds a value. The cases are sorted.
// It uses a jump table where they are dense, and a binary search where they are not.
func (c *codegen) dispatch(value reg, cases []caseRange, otherwise *flow.Block) {
	const maxTestedInTurn = 3
	switch {
	case len(cases) == 0:
		c.block.Next = otherwise
	case len(cases) == 1:
		c.branchOnRange(value, cases[0].first, cases[0].last, cases[0].target, otherwise)
	case suitsJumpTable(cases):
		c.jumpTable(value, cases, otherwise)
	case len(cases) <= maxTestedInTurn:
		rest := c.newBlock()
		c.dispatch(value, cases[:1], rest)
		c.enter(rest)
		c.dispatch(value, cases[1:], otherwise)
	default:
		half := len(cases) / 2
		low, high := c.newBlock(), c.newBlock()
		c.branchOnRange(value, 0, cases[half].first-1, low, high)
		c.enter(low)
		c.dispatch(value, cases[:half], otherwise)
		c.enter(high)
		c.dispatch(value, cases[half:], otherwise)
	}
}

// suitsJumpTable reports whether there are enough cases for a table, and it would be small or dense.
func suitsJumpTable(cases []caseRange) bool {
	const fewestCases, smallTable, entriesPerCase = 3, 128, 4
	span := cases[len(cases)-1].last - cases[0].first
	return len(cases) >= fewestCases && span < uint64(max(smallTable, entriesPerCase*len(cases)))
}

func (c *codegen) jumpTable(value reg, cases []caseRange, otherwise *flow.Block) {
	first := cases[0].first
	entries := cases[len(cases)-1].last - first + 1
	c.emit(instr{Op: bytecode.Table, B: value, X: first, Y: entries})
	c.emitted += int(entries) // each becomes a jump
	c.block.Next = otherwise
	c.block.Targets = slices.Repeat([]*flow.Block{otherwise}, int(entries))
	for _, each := range cases {
		for entry := each.first - first; entry <= each.last-first; entry++ {
			c.block.Targets[entry] = each.target
		}
	}
}
