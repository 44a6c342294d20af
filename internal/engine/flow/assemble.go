package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/engine/bytecode"
)

// Assemble fills in a function's code and frame. Afterwards the graph serves only for [Graph.PlaceOf].
func (g *Graph) Assemble(function *bytecode.Function) {
	if !g.isOptimized {
		g.audit("building")
	}
	function.Groups, function.Window = g.placeRegisters()
	function.ReturnsTwice = g.ReturnsTwice
	function.FrameSize = function.Window + g.windowWords
	function.NativeBytes = g.nativeBytes(function.Window)
	g.skipEmptyBlocks()
	blocks := g.orderBlocks()

	a := newAssembler(function, blocks)
	copyLimit := 0
	if g.isOptimized {
		copyLimit = maxCopiedNodes
	}
	for i, block := range blocks {
		var following *Block
		if i+1 < len(blocks) {
			following = blocks[i+1]
		}
		a.starts[block] = len(function.Code)
		a.emitBlock(block, following, copyLimit)
	}
	a.applyFixups()
}

// nativeBytes counts a byte for each register, for what a code generator would spill. So a
// recursion guard that allows an eighth of the stack fires before the registers run out.
func (g *Graph) nativeBytes(registers Reg) uint64 {
	const linkage, align = 16, 16
	return linkage + (g.PromotedBytes+uint64(registers))&^(align-1)
}

// skipEmptyBlocks points each edge at the first block on its way that has code.
func (g *Graph) skipEmptyBlocks() {
	skip := func(block *Block) *Block {
		const maxHops = 16 // empty blocks may form a loop
		for hops := 0; block != nil && len(block.Nodes) == 0 && hops < maxHops; hops++ {
			block = block.Next
		}
		return block
	}
	for _, block := range slices.Backward(g.Blocks) {
		block.Next = skip(block.Next)
		for i, target := range block.Targets {
			block.Targets[i] = skip(target)
		}
	}
}

// orderBlocks returns the reachable blocks, in the order in which they are to be emitted.
func (g *Graph) orderBlocks() []*Block {
	const unreachable = -1
	for _, block := range g.Blocks {
		block.index = unreachable
	}
	reachable := cfg.ReversePostorder(g.Blocks[0], len(g.Blocks), appendSuccessors)
	numberBlocks(reachable)
	blocks := slices.DeleteFunc(g.Blocks, func(block *Block) bool { return block.index == unreachable })
	slices.SortStableFunc(blocks, func(a, b *Block) int { return cmp.Compare(a.Rank, b.Rank) })
	if !g.isOptimized {
		return blocks
	}
	estimateFrequencies(reachable)
	return layOut(blocks)
}

// An assembler lays blocks end to end, with as few jumps as their order allows.
type assembler struct {
	function *bytecode.Function
	starts   map[*Block]int
	fixups   []fixup
}

// A fixup is a jump, or a call with a handler, that is to lead to a block once that has its place.
type fixup struct {
	index  int
	target *Block
}

func newAssembler(function *bytecode.Function, blocks []*Block) *assembler {
	size := 0
	for _, block := range blocks {
		size += len(block.Nodes)
	}
	size += size / 16 // a guess at the jumps
	function.Code = make([]bytecode.Instr, 0, size)
	function.Sources = make([]bytecode.Source, 0, size)
	return &assembler{function: function, starts: make(map[*Block]int, len(blocks))}
}

// maxCopiedNodes bounds tail duplication: emitting a copy of a short block in place of a jump to it.
const maxCopiedNodes = 6

// emitBlock emits a block, and what takes control from it to its successors. Following is the block
// that comes next in the code, or nil. At most copyLimit nodes are copied to save a jump.
func (a *assembler) emitBlock(block, following *Block, copyLimit int) {
	for _, node := range block.Nodes {
		a.emit(node)
	}
	next := block.Next
	if len(block.Targets) > 0 {
		if block.last().Op.Switches() {
			block.eachSuccessor(a.emitJump) // for each case and then the default, which may not fall through
			return
		}
		next = a.aimLastInstruction(block, following)
	}
	if next == nil || next == following {
		return
	}
	if isWorthCopying(next, copyLimit) {
		a.emitBlock(next, following, copyLimit-len(next.Nodes))
	} else {
		a.emitJump(next)
	}
}

// aimLastInstruction gives the jump or call that was just emitted its target, and returns where control goes otherwise.
// It inverts a jump if that lets control fall through, or lets the likelier way take one jump and not two.
func (a *assembler) aimLastInstruction(block, following *Block) (next *Block) {
	last := len(a.function.Code) - 1
	target, next := block.Targets[0], block.Next
	mayInvert := block.last().Op.Jumps() && next != following
	if mayInvert && (target == following || next.frequency > target.frequency) {
		invert(&a.function.Code[last])
		target, next = next, target
	}
	a.fixups = append(a.fixups, fixup{index: last, target: target})
	return next
}

// isWorthCopying reports whether a copy of a block may stand in for a jump to it. A call or an
// allocation is never copied, since reports identify it by the index of its instruction.
func isWorthCopying(block *Block, limit int) bool {
	const maxCases = 32 // of a jump table
	isShort := len(block.Nodes) > 0 && len(block.Nodes) <= limit && len(block.Targets) <= maxCases
	mustBeUnique := func(node Node) bool { return node.Op.Calls() || node.Op.Allocates() }
	return isShort && !slices.ContainsFunc(block.Nodes, mustBeUnique)
}

func (a *assembler) emit(node Node) {
	a.function.Code = append(a.function.Code, node.Instr)
	a.function.Sources = append(a.function.Sources, node.Source)
}

func (a *assembler) emitJump(target *Block) {
	a.fixups = append(a.fixups, fixup{index: len(a.function.Code), target: target})
	a.emit(Node{Instr: bytecode.Instr{Op: bytecode.Jump}})
}

func (a *assembler) applyFixups() {
	for _, fixup := range a.fixups {
		start := a.starts[fixup.target]
		if in := &a.function.Code[fixup.index]; in.Op.Jumps() {
			in.E = Reg((start - fixup.index) * bytecode.InstrSize)
			continue
		}
		if a.function.Handlers == nil {
			a.function.Handlers = map[int]int{}
		}
		a.function.Handlers[fixup.index] = start
	}
}
