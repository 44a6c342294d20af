package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/vm/internal/bytecode"
)

// An assembler lays blocks end to end, with as few jumps as their order allows.
type assembler struct {
	function *bytecode.Function
	starts   map[*Block]int
	links    []link
}

// A link is a jump, or an invoke, whose target is not placed yet.
type link struct {
	index  int
	target *Block
}

// Assemble fills in a function's code and frame. It uses the graph up.
func (g *Graph) Assemble(function *bytecode.Function) {
	function.Groups, function.Window = g.placeRegisters()
	function.FrameSize = function.Window + g.window
	g.skipEmptyBlocks()
	blocks := g.reachableBlocks()
	slices.SortStableFunc(blocks, func(a, b *Block) int { return cmp.Compare(a.Rank, b.Rank) })

	a := &assembler{function: function, starts: make(map[*Block]int, len(blocks))}
	for i, block := range blocks {
		var following *Block
		if i+1 < len(blocks) {
			following = blocks[i+1]
		}
		a.starts[block] = len(function.Code)
		a.emitBlock(block, following)
	}
	a.resolveLinks()
}

// skipEmptyBlocks points each edge at the first block on its way that has code.
func (g *Graph) skipEmptyBlocks() {
	skip := func(block *Block) *Block {
		const maxHops = 16 // empty blocks may form a loop
		for hops := 0; block != nil && len(block.Steps) == 0 && hops < maxHops; hops++ {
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

func (g *Graph) reachableBlocks() []*Block {
	reached := map[*Block]bool{g.Blocks[0]: true}
	for pending := []*Block{g.Blocks[0]}; len(pending) > 0; {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		block.eachSuccessor(func(next *Block) {
			if !reached[next] {
				reached[next], pending = true, append(pending, next)
			}
		})
	}
	return slices.DeleteFunc(g.Blocks, func(b *Block) bool { return !reached[b] })
}

func (a *assembler) emitBlock(block, following *Block) {
	for _, step := range block.Steps {
		a.emit(step)
	}
	next, last := block.Next, len(a.function.Code)-1
	switch {
	case len(block.Targets) == 0:
	case a.function.Code[last].Op == bytecode.Table:
		for _, target := range block.Targets {
			a.emitJump(target)
		}
		following = nil
	case a.function.Code[last].Op.Jumps() && block.Targets[0] == following:
		invert(&a.function.Code[last])
		a.links, next = append(a.links, link{last, next}), following
	default:
		a.links = append(a.links, link{last, block.Targets[0]})
	}
	if next != nil && next != following {
		a.emitJump(next)
	}
}

func (a *assembler) emit(step Step) {
	a.function.Code = append(a.function.Code, step.Instr)
	a.function.Sources = append(a.function.Sources, step.Source)
}

func (a *assembler) emitJump(target *Block) {
	a.links = append(a.links, link{len(a.function.Code), target})
	a.emit(Step{Instr: bytecode.Instr{Op: bytecode.Jump}})
}

func (a *assembler) resolveLinks() {
	a.function.Handlers = map[int]int{}
	for _, each := range a.links {
		if in := &a.function.Code[each.index]; in.Op.Jumps() {
			in.E = Reg((a.starts[each.target] - each.index) * bytecode.InstrSize)
		} else {
			a.function.Handlers[each.index] = a.starts[each.target]
		}
	}
}
