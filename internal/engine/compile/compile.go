// Package compile translates an IR function to bytecode.
//
// It settles every type, width and offset, and emits the plainest code that
// does the job: package flow then makes that fast. Each translation returns the
// register that holds its result, so a cast that changes no bits costs nothing.
// Vectors are done lane by lane, and most intrinsics in terms of simpler
// operations, so one translation serves every width.
//
// What irrun cannot run becomes an instruction that says so if it is reached.
package compile

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

type (
	reg   = bytecode.Reg
	instr = bytecode.Instr
)

// The most that one function may grow to, which keeps the compiler within the host's memory.
const (
	maxSteps     = 1 << 22
	maxRegisters = 1 << 25
)

// One instruction on a long vector becomes thousands of steps. So that a small module cannot fill
// the host's memory, a program earns steps with each instruction, and may spend only so many more.
const (
	stepsEarned = 16 // for the instruction, and for each operand
	firstCredit = 1 << 21
	leastCredit = 1 << 16 // at the start of a function
)

// A Mode says what the code is for.
type Mode uint8

// The modes.
const (
	Optimized Mode = iota
	// Plain keeps every alloca in memory, inlines no call, and gives every instruction its own code.
	Plain
	// Stepped is Plain for a debugger. Each instruction is marked and each value keeps its
	// registers. Stores take the way that can be watched, and calls the way that can be redirected.
	// A value is a root only while it is needed, so that a block is seen to be lost when it is.
	Stepped
)

// A Compiler compiles the functions of one image, one at a time.
type Compiler struct {
	*link.Image
	optimize, isStepped bool
	outlines            map[*ir.Function]*outline
	credit              int
	weakStackMaps       func() ir.Global
}

// New returns a compiler.
func New(image *link.Image, mode Mode) *Compiler {
	c := &Compiler{
		Image: image, optimize: mode == Optimized, isStepped: mode == Stepped,
		outlines: map[*ir.Function]*outline{}, credit: firstCredit,
	}
	c.weakStackMaps = sync.OnceValue(c.findWeakStackMaps)
	return c
}

// A compiler is at work on one function.
type compiler struct {
	*Compiler
	*body
	output *bytecode.Function
	graph  *flow.Graph

	hasLocals     bool // the frame may own allocas, which a return must end
	hasSavedStack bool // later allocas may be ended by llvm.stackrestore
	varargs       reg
	frameBase     reg          // what llvm.frameaddress gives, in a function that asks
	shadow        *shadowEntry // nil unless the function has roots on the shadow stack

	block  *flow.Block
	source *ir.Instruction
	steps  int
}

// A body is the function being translated: the one that is compiled, or a copy of one that it inlines.
type body struct {
	*outline
	inlining  *inlining // nil for the former
	blocks    map[*ir.Block]*flow.Block
	values    map[ir.Value]reg
	variables map[ir.Value]*variable // the promoted allocas
	members   map[ir.Value][]reg
	incoming  map[*ir.Instruction]reg
	edges     []edge
}

func newBody(of *outline) *body {
	return &body{
		outline: of, blocks: map[*ir.Block]*flow.Block{}, values: make(map[ir.Value]reg, of.instructions), variables: map[ir.Value]*variable{},
		members: map[ir.Value][]reg{}, incoming: map[*ir.Instruction]reg{},
	}
}

// Compile translates a definition.
func (p *Compiler) Compile(function *ir.Function) *bytecode.Function {
	p.credit = max(p.credit, leastCredit)
	outline := p.outlineOf(function)
	c := &compiler{Compiler: p, body: newBody(outline), graph: flow.NewGraph(2 * outline.instructions), output: newOutput(function)}
	if refusal := link.Try(c.translate); refusal != "" {
		return refused(function, refusal)
	}
	if p.optimize {
		c.graph.Optimize()
	}
	c.output.Conservative = !isUnoptimized(function) && !p.isStepped || c.graph.ReturnsTwice
	if c.graph.Assemble(c.output); p.isStepped {
		c.noteValues()
	}
	if err := c.output.CheckConfined(p.Signatures(), len(p.Symbols)); err != nil {
		panic(fmt.Errorf("in the bytecode of %s, %w", ir.Describe(function), err))
	}
	return c.output
}

func newOutput(function *ir.Function) *bytecode.Function {
	output := &bytecode.Function{IR: function, First: function.Blocks()[0].Instructions()[0]}
	for i, param := range function.Params() {
		if len(param.Uses()) > 0 {
			output.NeededParams = i + 1
		}
	}
	return output
}

func (c *compiler) noteValues() {
	c.output.Values = make(map[ir.Value]reg, len(c.values))
	for value, virtual := range c.values {
		if place, ok := c.graph.PlaceOf(virtual); ok {
			c.output.Values[value] = place
		}
	}
}

// refused returns a function that takes any arguments and does nothing but give the reason.
func refused(function *ir.Function, refusal string) *bytecode.Function {
	c := &compiler{body: &body{}, graph: flow.NewGraph(0), output: newOutput(function), block: &flow.Block{}}
	c.source = c.output.First
	c.graph.Blocks = []*flow.Block{c.block}
	c.output.Signature, c.output.SignatureNumber = &noParameters, math.MaxUint16
	c.unsupported(refusal)
	c.graph.Assemble(c.output)
	return c.output
}

// isUnoptimized reports whether the front end's code stands as it was written.
func isUnoptimized(function *ir.Function) bool { return function.Attributes().Function.Has("optnone") }

func (c *compiler) translate() {
	c.graph.ReturnsTwice, c.graph.PointerSize = c.returnsTwice, uint64(c.Target.PointerSize)
	c.graph.KeepsAll = c.isStepped
	c.enter(&flow.Block{})
	c.createBlocks()
	c.prologue()
	c.translateBlocks()
}

// translateBlocks puts the first in the current block.
func (c *compiler) translateBlocks() {
	for i, block := range c.dominators.Order() {
		if i > 0 {
			c.enter(c.blocks[block])
		}
		c.translateBlock(block)
	}
	c.fillEdges()
}

func (c *compiler) enter(block *flow.Block) {
	c.block = block
	c.graph.Blocks = append(c.graph.Blocks, block)
}

// translateBlock stops at an instruction that is refused: nothing after it can run.
func (c *compiler) translateBlock(block *ir.Block) {
	rest := block.Instructions()
	c.block.Steps = slices.Grow(c.block.Steps, len(rest)+1)
	refusal := link.Try(func() {
		for len(rest) > 0 {
			if c.source = rest[0]; c.isStepped {
				c.emit(instr{Op: bytecode.Mark})
			}
			rest = rest[c.translateNext(rest):]
		}
	})
	c.checkSize()
	if refusal != "" {
		c.block.Targets, c.block.Next = nil, nil
		c.unsupported(refusal)
	}
}

// LineAttribute marks the function that stands for a line typed at the REPL, whose allocas outlive it.
// Its value is the name that the line binds.
const LineAttribute = "irrun-line"
