package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// An assembler lays blocks end to end, with as few jumps as their order allows.
type assembler struct {
	function    *bytecode.Function
	copiesTails bool
	starts      map[*Block]int
	links       []link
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
	if g.isOptimized {
		blocks = layOut(blocks)
	}

	steps := 0
	for _, block := range blocks {
		steps += len(block.Steps)
	}
	steps += steps / 16 // for the jumps
	function.Code, function.Sources = make([]bytecode.Instr, 0, steps), make([]bytecode.Source, 0, steps)

	a := &assembler{function: function, copiesTails: g.isOptimized, starts: make(map[*Block]int, len(blocks))}
	for i, block := range blocks {
		var following *Block
		if i+1 < len(blocks) {
			following = blocks[i+1]
		}
		a.starts[block] = len(function.Code)
		a.emitBlock(block, following, maxCopiedSteps)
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

// maxCopiedSteps bounds the code that is repeated in the place of a jump to it.
const maxCopiedSteps = 6

func (a *assembler) emitBlock(block, following *Block, mayCopy int) {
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
		following, mayCopy = nil, 0
	case a.function.Code[last].Op.Jumps() && next != following && (block.Targets[0] == following || next.weight > block.Targets[0].weight):
		invert(&a.function.Code[last])
		a.links, next = append(a.links, link{last, next}), block.Targets[0]
	default:
		a.links = append(a.links, link{last, block.Targets[0]})
	}
	switch {
	case next == nil || next == following:
	case a.copiesTails && isWorthCopying(next, mayCopy):
		a.emitBlock(next, following, mayCopy-len(next.Steps))
	default:
		a.emitJump(next)
	}
}

// isWorthCopying reports whether a short block may stand in for a jump to it. A call or
// an alloca is never copied, since reports know it by its place.
func isWorthCopying(block *Block, most int) bool {
	const maxEntries = 32
	isPlaced := func(step Step) bool {
		return step.Op.Calls() || step.Op == bytecode.Alloca || step.Op == bytecode.AllocaArray ||
			step.Op == bytecode.PushRoots
	}
	return len(block.Steps) > 0 && len(block.Steps) <= most && len(block.Targets) <= maxEntries && !slices.ContainsFunc(block.Steps, isPlaced)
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
	for _, each := range a.links {
		if in := &a.function.Code[each.index]; in.Op.Jumps() {
			in.E = Reg((a.starts[each.target] - each.index) * bytecode.InstrSize)
		} else {
			if a.function.Handlers == nil {
				a.function.Handlers = map[int]int{}
			}
			a.function.Handlers[each.index] = a.starts[each.target]
		}
	}
}
