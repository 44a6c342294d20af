// Package flow improves bytecode that is still a graph of blocks over unlimited
// registers, and then assembles it.
//
// Every dispatch costs about the same, so each pass exists to run fewer
// instructions. The compiler emits the plainest code, with a register for each
// constant and a move for each phi and each access to a variable, and leaves
// the rest to [Graph.Optimize].
package flow

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// A Reg is a virtual register, until [Graph.Assemble] gives it a place in the frame.
type Reg = bytecode.Reg

// Window is the first register of the callee's frame. Those after it follow on.
const Window Reg = 1 << 31

// A Kind says how often a group of registers is written.
type Kind uint8

// The kinds.
const (
	Value    Kind = iota // once, in a place that dominates its uses
	Constant             // a Value that depends on nothing
	Incoming             // on each edge into a block, to be read by a phi
	Variable             // anywhere: it is a promoted alloca
)

// A group is the registers of one value. Passes treat it as a whole.
type group struct {
	first, words Reg
	kind         Kind
	keep         bool // its registers are never given to another value
	scope        *bytecode.Source
	root         ir.Value // see [bytecode.Group.Variable]
	offset       int
}

// A Step is an instruction, and the IR that it serves.
type Step struct {
	bytecode.Instr
	Source bytecode.Source
}

// A Block is straight-line code. Its last step may leave for one of Targets: a
// conditional jump has one, a Table one for each entry, and a call one for its
// exceptions. Otherwise control goes to Next, which is nil if the step stops.
type Block struct {
	Steps   []Step
	Targets []*Block
	Next    *Block

	IsEdge bool   // it only sets phis, and comes late in the graph, after all the values that it may carry
	Rank   int    // blocks are laid out in this order
	Depth  int    // of loops
	Home   *Block // in a loop, a block outside all loops that dominates this one

	index  int
	weight float64 // how often it is likely to run
}

func (b *Block) eachSuccessor(visit func(*Block)) {
	for _, target := range b.Targets {
		visit(target)
	}
	if b.Next != nil {
		visit(b.Next)
	}
}

// A Graph is the code of one function.
type Graph struct {
	// Blocks has the entry first, and each block after those that dominate it.
	Blocks []*Block
	// ReturnsTwice says that the function calls setjmp, so control has edges that the graph lacks.
	ReturnsTwice bool
	// OwnsLocals says that the frame starts with objects on the stack, as a variadic function's does.
	OwnsLocals bool
	// KeepsAll gives every value registers of its own, for a debugger to read.
	KeepsAll    bool
	PointerSize uint64
	// Scope is the inlined call that new groups belong to.
	Scope *bytecode.Source

	isOptimized bool
	groups      []group
	owners      []int32 // the group of each register
	places      []Reg   // of each group in the frame, once that is laid out; 0 if no step names it
	fixed       Reg     // the registers below this keep their numbers
	window      Reg     // how much of the window is used
}

// NewGraph returns a graph with no blocks, and with the zero and link registers.
func NewGraph(roughValues int) *Graph {
	g := &Graph{window: bytecode.FirstParam + bytecode.InlineArgs, groups: make([]group, 0, roughValues+8), owners: make([]int32, 0, roughValues+8)}
	g.NewParam(1)
	g.NewParam(1)
	return g
}

// NewParam returns the registers of the next parameter. Parameters come before all other registers.
func (g *Graph) NewParam(words int) Reg {
	first := g.NewGroup(Value, words)
	g.fixed = Reg(len(g.owners))
	return first
}

// NewGroup returns the first of some fresh registers. A value of no size gets the zero register.
func (g *Graph) NewGroup(kind Kind, words int) Reg {
	if words == 0 {
		return bytecode.Zero
	}
	first := Reg(len(g.owners))
	for range words {
		g.owners = append(g.owners, int32(len(g.groups)))
	}
	g.groups = append(g.groups, group{first: first, words: Reg(words), kind: kind, scope: g.Scope})
	return first
}

// Registers returns how many virtual registers there are.
func (g *Graph) Registers() int { return len(g.owners) }

// MakeVariable turns fresh registers, or a parameter's, into a promoted alloca.
func (g *Graph) MakeVariable(first Reg) { g.groupOf(first).kind = Variable }

// MakeRoot says that a group stands for part of an alloca or a byval parameter, and may hold a pointer that must keep its block alive.
func (g *Graph) MakeRoot(first Reg, storage ir.Value, offset int) {
	root := g.groupOf(first)
	root.root, root.offset = storage, offset
}

// ShareRoot spares a variable that only ever gets one value from being a root, if that value needs no more of one.
func (g *Graph) ShareRoot(variable, value Reg) {
	if held := g.groupOf(value); held.kind == Constant || held.kind == Value && held.root != nil {
		g.groupOf(variable).root = nil
	}
}

// Keep leaves a value in its register after its last use.
func (g *Graph) Keep(value Reg) { g.groupOf(value).keep = true }

// UseWindow notes that a call needs so many words for its arguments or its result.
func (g *Graph) UseWindow(words int) { g.window = max(g.window, bytecode.FirstParam+Reg(words)) }

// ownerOf takes the window for part of the link register, which no pass touches.
func (g *Graph) ownerOf(reg Reg) int32 {
	if reg >= Window {
		return int32(bytecode.Link)
	}
	return g.owners[reg]
}

func (g *Graph) groupOf(reg Reg) *group { return &g.groups[g.ownerOf(reg)] }

func isSpecial(reg Reg) bool { return reg < bytecode.FirstParam || reg >= Window }

// isMove reports whether a step copies the whole of one group to another.
func (g *Graph) isMove(step *Step) bool {
	words := Reg(1)
	if step.Op == bytecode.Copy {
		words = Reg(step.Y)
	} else if step.Op != bytecode.Move {
		return false
	}
	return !isSpecial(step.A) && !isSpecial(step.B) && g.groupOf(step.A).words == words && g.groupOf(step.B).words == words
}

// Optimize runs the passes, none of which changes what a program does or where it faults.
func (g *Graph) Optimize() {
	g.isOptimized = true
	g.joinBlocks()
	g.dismissRoots()
	g.removeDeadCode()
	g.simplify()
	g.removeDeadCode()
	if !g.ReturnsTwice {
		// An alloca whose address is kept in another can be split once that one is.
		for rounds := 0; rounds < 3 && g.splitAllocas(); rounds++ {
			g.dismissRoots()
			g.simplify()
			g.removeDeadCode()
		}
		g.sinkIncrements()
		g.simplify()
		g.removeDeadStores()
		g.removeDeadCode()
	}
	g.hoistConstants()
	if !g.ReturnsTwice {
		g.coalesce()
	}
}

func (g *Graph) eachStep(visit func(*Block, *Step)) {
	for _, block := range g.Blocks {
		for i := range block.Steps {
			visit(block, &block.Steps[i])
		}
	}
}

// removeSteps drops the steps that a pass has no more use for.
func (g *Graph) removeSteps(isUnwanted func(*Step) bool) {
	for _, block := range g.Blocks {
		kept := block.Steps[:0]
		for i := range block.Steps {
			if !isUnwanted(&block.Steps[i]) {
				kept = append(kept, block.Steps[i])
			}
		}
		block.Steps = kept
	}
}
