package compile

import (
	"fmt"
	"math"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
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
	maxEmitted   = 1 << 22 // bytecode instructions
	maxRegisters = 1 << 25
)

// One IR instruction on a long vector becomes thousands of bytecode instructions, so a small module could fill the
// host's memory. To bound the code by the size of the IR, a program has a credit: each IR instruction adds to it,
// each bytecode instruction takes one from it, and a function that overdraws it is refused.
const (
	creditEarned = 16 // for an IR instruction, and again for each of its operands
	firstCredit  = 1 << 21
	leastCredit  = 1 << 16 // what it is topped up to at the start of a function
)

// A Mode says what the code is for.
type Mode uint8

// The modes.
const (
	Optimized Mode = iota
	// Plain keeps every alloca in memory, inlines no call, and gives every instruction its own code.
	Plain
	// Stepped is Plain for a debugger. Each IR instruction starts with a Mark, and each value keeps its registers.
	// Every store is a StoreBytes, which a watchpoint sees, and every call goes through a pointer, so that it can
	// be redirected. A value is a root only during its live range, so a block is seen to be lost as soon as it is.
	Stepped
)

// LineAttribute marks the function that stands for a line typed at the REPL, whose allocas outlive it.
// Its value is the name that the line binds.
const LineAttribute = "irrun-line"

// A Compiler compiles the functions of one image, one at a time.
type Compiler struct {
	*link.Image
	optimize, isStepped bool
	summaries           map[*ir.Function]*summary // of the callees looked at; nil for one that cannot be inlined
	credit              int
	weakStackMaps       func() ir.Global // findWeakStackMaps, run once
}

// New returns a compiler.
func New(image *link.Image, mode Mode) *Compiler {
	c := &Compiler{
		Image: image, optimize: mode == Optimized, isStepped: mode == Stepped,
		summaries: map[*ir.Function]*summary{}, credit: firstCredit,
	}
	c.weakStackMaps = sync.OnceValue(c.findWeakStackMaps)
	return c
}

// A codegen holds the state of compiling one function.
type codegen struct {
	*Compiler
	*body  // changes while a callee is inlined
	output *bytecode.Function
	graph  *flow.Graph

	hasLocals     bool         // the frame may own allocas, which a return must end
	hasSavedStack bool         // later allocas may be ended by llvm.stackrestore
	varargs       reg          // the hidden parameters of a variadic function
	frameBase     reg          // what llvm.frameaddress gives, in a function that asks
	shadow        *shadowEntry // nil unless the function has roots on the shadow stack

	block   *flow.Block     // where code is emitted
	current *ir.Instruction // what that code is attributed to in reports
	emitted int             // bytecode instructions so far
}

// A body is the function being translated: the one that is compiled, or a copy of one that it inlines.
type body struct {
	*summary
	inlining  *inlining // nil unless it is an inlined copy
	blocks    map[*ir.Block]*flow.Block
	values    map[ir.Value]reg
	variables map[ir.Value]*variable  // the promoted allocas
	members   map[ir.Value][]reg      // of the structs that structOf has made
	incoming  map[*ir.Instruction]reg // of each phi
	edges     []edge                  // whose moves are yet to be emitted
}

func newBody(of *summary) *body {
	return &body{
		summary:   of,
		blocks:    map[*ir.Block]*flow.Block{},
		values:    make(map[ir.Value]reg, of.instructions),
		variables: map[ir.Value]*variable{},
		members:   map[ir.Value][]reg{},
		incoming:  map[*ir.Instruction]reg{},
	}
}

// Compile translates a definition.
func (c *Compiler) Compile(function *ir.Function) *bytecode.Function {
	c.credit = max(c.credit, leastCredit)
	summary := c.summarize(function)
	gen := &codegen{
		Compiler: c,
		body:     newBody(summary),
		graph:    flow.NewGraph(2 * summary.instructions),
		output:   newOutput(function),
	}
	if refusal := link.Try(gen.translate); refusal != "" {
		return refused(function, refusal)
	}
	return gen.assemble()
}

func newOutput(function *ir.Function) *bytecode.Function {
	output := &bytecode.Function{IR: function, First: firstInstruction(function)}
	for i, param := range function.Params() {
		if len(param.Uses()) > 0 {
			output.NeededParams = i + 1
		}
	}
	return output
}

func firstInstruction(function *ir.Function) *ir.Instruction {
	return function.Blocks()[0].Instructions()[0]
}

// assemble turns the finished graph into bytecode.
func (c *codegen) assemble() *bytecode.Function {
	if c.optimize {
		c.graph.Optimize()
	}
	// An optimiser drops a pointer that the source still holds, and longjmp defeats liveness.
	mayHaveDroppedPointers := !isOptNone(c.function) && !c.isStepped
	c.output.Conservative = mayHaveDroppedPointers || c.graph.ReturnsTwice
	c.graph.Assemble(c.output)
	if c.isStepped {
		c.noteValues()
	}
	if err := c.output.CheckConfined(c.Signatures(), len(c.Symbols)); err != nil {
		panic(fmt.Errorf("in the bytecode of %s, %w", ir.Describe(c.function), err))
	}
	return c.output
}

// noteValues records where in the frame each value lies, for a debugger.
func (c *codegen) noteValues() {
	c.output.Values = make(map[ir.Value]reg, len(c.values))
	for value, virtual := range c.values {
		if place, ok := c.graph.PlaceOf(virtual); ok {
			c.output.Values[value] = place
		}
	}
}

// refused returns a function that takes any arguments and does nothing but give the reason.
func refused(function *ir.Function, refusal string) *bytecode.Function {
	c := &codegen{body: &body{}, graph: flow.NewGraph(0), output: newOutput(function)}
	c.output.Signature = &abi.Signature{}
	c.output.SignatureNumber = math.MaxUint16 // which no call has
	c.current = c.output.First
	c.enter(&flow.Block{})
	c.unsupported(refusal)
	c.graph.Assemble(c.output)
	return c.output
}

// isOptNone reports whether a function is as its front end wrote it, as at -O0, and no optimiser has touched it.
func isOptNone(function *ir.Function) bool { return function.Attributes().Function.Has("optnone") }

func (c *codegen) translate() {
	c.graph.ReturnsTwice = c.returnsTwice
	c.graph.PointerSize = uint64(c.Target.PointerSize)
	c.graph.KeepsAll = c.isStepped
	c.enter(&flow.Block{})
	c.createBlocks()
	c.prologue()
	c.translateBlocks()
}

// translateBlocks translates the reachable blocks of the body. The entry's code goes into the current block.
func (c *codegen) translateBlocks() {
	for i, block := range c.dominators.Order() {
		if i > 0 {
			c.enter(c.blocks[block])
		}
		c.translateBlock(block)
	}
	c.fillEdges()
}

// translateBlock stops at an instruction that is refused: nothing after it can run.
func (c *codegen) translateBlock(block *ir.Block) {
	rest := c.inOrderOfScopes(block)
	c.reserve(len(rest) + 1)
	refusal := link.Try(func() {
		for len(rest) > 0 {
			c.current = rest[0]
			if c.isStepped {
				c.emit(instr{Op: bytecode.Mark})
			}
			translated := c.translateNext(rest)
			rest = rest[translated:]
		}
	})
	c.checkSize() // again, outside the Try, so that it refuses the whole function
	if refusal != "" {
		c.block.Targets, c.block.Next = nil, nil
		c.unsupported(refusal)
	}
}
