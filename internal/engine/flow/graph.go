// Package flow optimises bytecode while it is still a control-flow graph over unlimited
// virtual registers, and then assembles it.
//
// Every dispatch costs about the same, so each pass exists to run fewer instructions.
// The compiler emits the plainest code, with a register for each constant and a move for
// each phi and each access to a variable, and leaves the rest to [Graph.Optimize].
//
// A [Graph] is made of basic blocks, and a [Block] of nodes, each of which becomes one
// instruction. Registers are handed out in groups, one for each value. The graph is only
// partly in SSA form: a group's [Kind] says whether it may be written more than once.
package flow

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A Node is an instruction, and the IR that it comes from.
type Node struct {
	bytecode.Instr
	Source bytecode.Source
}

// A Block is straight-line code. Its last node may leave for one of Targets: a conditional
// jump has one, a Table one for each case, and a call may have one for its exceptions.
// Otherwise control goes to Next, which is nil if the last node stops. A plain jump is no node.
type Block struct {
	Nodes   []Node
	Targets []*Block
	Next    *Block

	// IsEdge marks a block that only sets the phis of Next. It comes late in
	// [Graph.Blocks], after the definitions of all the values that it may carry.
	IsEdge bool
	Rank   int // blocks are laid out in this order, unless optimising finds a better one
	Depth  int // how many loops it is in
	// HoistTo is where the constants of a block in a loop are hoisted to: a block
	// that dominates it and is in no loop. It is nil for a block that is in none.
	HoistTo *Block

	index     int     // scratch: its position in whichever order a pass is using
	frequency float64 // how often it is likely to run in one call
}

// last returns the final node of a block that has one.
func (b *Block) last() *Node { return &b.Nodes[len(b.Nodes)-1] }

func (b *Block) eachSuccessor(visit func(*Block)) {
	for _, target := range b.Targets {
		visit(target)
	}
	if b.Next != nil {
		visit(b.Next)
	}
}

// appendSuccessors gives the graph's edges to package cfg.
func appendSuccessors(list []*Block, from *Block) []*Block {
	from.eachSuccessor(func(next *Block) { list = append(list, next) })
	return list
}

// A Graph is the code of one function.
type Graph struct {
	// Blocks has the entry first, and each block after those that dominate it, edge blocks aside.
	Blocks []*Block
	// ReturnsTwice says that the function calls setjmp, so control has edges that the graph lacks.
	ReturnsTwice bool
	// OwnsLocals says that the frame has objects on the stack besides its allocas, as a variadic function's does.
	OwnsLocals bool
	// KeepsAll gives every value registers of its own, for a debugger to read.
	KeepsAll    bool
	PointerSize uint64
	// PromotedBytes is the size of the function's own allocas that registers have replaced.
	PromotedBytes uint64
	// Scope is the inlined call that new groups belong to.
	Scope *bytecode.Source

	isOptimized bool
	groups      []group   // by groupID
	groupIDs    []groupID // by register
	places      []Reg     // by groupID, its first register in the frame; 0 if it has none. Assemble fills it in.
	endOfParams Reg       // the registers below this keep their numbers in the frame
	windowWords Reg       // how much of the window is used
}

// NewGraph returns a graph with no blocks, and with the zero and link registers.
func NewGraph(roughValues int) *Graph {
	capacity := roughValues + 8
	g := &Graph{
		groups:      make([]group, 0, capacity),
		groupIDs:    make([]groupID, 0, capacity),
		windowWords: bytecode.FirstParam + bytecode.InlineArgs,
	}
	g.NewParam(1) // bytecode.Zero
	g.NewParam(1) // bytecode.Link
	return g
}

// UseWindow notes that a call needs so many words for its arguments or its result.
func (g *Graph) UseWindow(words int) {
	g.windowWords = max(g.windowWords, bytecode.FirstParam+Reg(words))
}

func (g *Graph) eachNode(visit func(*Block, *Node)) {
	for _, block := range g.Blocks {
		for i := range block.Nodes {
			visit(block, &block.Nodes[i])
		}
	}
}

// removeNodes hands isUnwanted the same pointers as [Graph.eachNode] would, so it may look them up in a set.
func (g *Graph) removeNodes(isUnwanted func(*Node) bool) {
	for _, block := range g.Blocks {
		kept := block.Nodes[:0]
		for i := range block.Nodes {
			if !isUnwanted(&block.Nodes[i]) {
				kept = append(kept, block.Nodes[i])
			}
		}
		block.Nodes = kept
	}
}
