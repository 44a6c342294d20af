// Package translate turns a function's bytecode into the instructions of package isa.
//
// Native code keeps the interpreter's frames. Each half of a register, its bits or its tags, is a variable whose home
// is its place in the frame. Between two calls a variable may live in a processor's register, or be known for a
// constant, and its home may be out of date. At a call, and wherever Go takes over, all homes are right.
//
// Only the usual course of an instruction is translated. For any other the code takes an [Exit] before the instruction
// has had any effect that it could not have twice, and the interpreter does it from the start. So no fault is ever
// raised here. Code also bets on what is merely likely, and an exit that is often taken ends the bet: see [Doubt].
//
// The stages are:
//
//	blocks.go, loops.go   find the blocks and the loops, and put them in order
//	liveness.go           finds the registers that the interpreter or the collector may yet read
//	lower*.go             make each instruction into nodes, in SSA form, and lanes into vectors
//	resolve.go, prune.go  find the nodes that are constants or copies, and drop those that nothing needs
//	plan.go               merges checks, and chooses those that move out of loops
//	emit*.go              allocate registers and emit each block; edges.go joins the blocks
//
// locals.go and threads.go each have both the first and the last stage for a few instructions.
package translate

import (
	"errors"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A Function is bytecode as one machine has it.
type Function struct {
	Body *bytecode.Function
	// Code is the Body's, with what the machine has rewritten.
	Code    []bytecode.Instr
	History []History // of each instruction
	Start   int       // the index of its first instruction among all of the machine's
	Number  int       // by which its exits name it
	// MayLoseTags ends every bet that a value has no tags.
	MayLoseTags bool
	// WatchesRaces is false while the program has one thread, and a Touch does nothing.
	WatchesRaces bool
	// MayBeInterrupted says that a signal's handler may exit or collect, and so read the roots, anywhere.
	MayBeInterrupted bool
	// StartsWritten is memory's option of that name.
	StartsWritten bool
	// ArgumentWords returns the size of a signature's arguments.
	ArgumentWords func(signature uint16) int
	// BuiltinOf says what is known of a call of the library.
	BuiltinOf func(call *bytecode.Instr) Builtin
}

// History is what has been learnt of an instruction by running it.
type History struct {
	Doubts Doubt
	// Watched are the operands that may have undefined bits.
	Watched []bytecode.Reg
	// IsCareful says that only the interpreter can execute it.
	IsCareful bool
	// MayBeUndefined says that its result has had undefined bits.
	MayBeUndefined bool
}

// A Doubt is a set of bets that an instruction has lost.
type Doubt uint8

// The bets.
const (
	// Unwritten is lost by an access that is not to written memory, or not in the range that was checked with it.
	Unwritten  Doubt = 1 << iota
	HasTags          // an operand or a result has tags
	Misaligned       // a pointer lies at an address that is no multiple of four
	Slow             // it needs Go so often that it had better ask at once
	Entered          // the interpreter comes here, and wants a way back into native code
)

// An Exit leaves an instruction to the interpreter.
type Exit struct {
	Index int
	// Unpaid is how many steps have been taken and not yet counted.
	Unpaid   int
	Restores []Restore
	// Doubt is what the instructions in Blamed have lost, if the exit is the loss of a bet.
	Doubt  Doubt
	Blamed []int
	// DoubtsAllTags says that the interpreter has found tags where the code would have bet on none.
	DoubtsAllTags bool
	Pause         Pause
}

// A Restore brings a home up to date. All of an exit's happen at once.
type Restore struct{ Home, From isa.Operand }

// A Door is a way into the code.
type Door struct {
	Index int
	Label isa.Label
}

// A Translation is a function's code, and the ways into it and out of it.
type Translation struct {
	isa.Program
	Call     isa.Label // for a native caller
	Entries  []Door    // for the interpreter, which has all values in their homes
	Landings []Door    // for the return from each call, and from each [Pause]
	Exits    []Exit
}

// HasReturned is the [isa.Context.Reason] when a function leaves it to Go to give its result to the caller.
// The result is in the saved registers.
const HasReturned = 1 << 30

// ErrTooComplex is the error for a function that would take too long to translate, or too much room to run.
var ErrTooComplex = errors.New("the function is too complex for the native tier")

// A graph is a function on its way through the stages.
type graph struct {
	*Function
	processor *isa.Processor
	blocks    []*block // those that can be reached, in the order in which they are emitted
	loops     []*loop  // outer ones first
	roots     []regSet // by instruction
	// alwaysNeeded is nil unless the function [Function.MayBeInterrupted].
	alwaysNeeded regSet
	constants    map[uint64]*node
	// noTags is zero, as a bet has it. The interpreter makes no such bet, so each of its ways in has to check.
	noTags *node
	slab   []node
	budget int // of work, which keeps the time in proportion to the function's size

	hasGivenUp bool
}

// Translate returns code that is known to be confined.
func Translate(f *Function, processor *isa.Processor) (translation *Translation, err error) {
	const workPerInstruction, leastWork = 1000, 1 << 20
	g := &graph{
		Function: f, processor: processor,
		constants: map[uint64]*node{}, budget: leastWork + workPerInstruction*len(f.Code),
	}
	defer func() {
		if g.hasGivenUp { // any other panic is a bug, and keeps its place for the report
			_, err = recover(), ErrTooComplex
		}
	}()
	g.noTags = g.newNode(node{kind: constant})
	g.findBlocks()
	g.findLoops()
	g.findLiveness()
	g.lower()
	g.resolve()
	g.prune()
	g.plan()
	g.findUses()
	translation = g.emit()
	return translation, isa.CheckConfined(translation.Program, f.Body.FrameSize)
}

func (g *graph) spend(work int) {
	if g.budget -= work; g.budget < 0 {
		g.giveUp()
	}
}

// giveUp ends the translation, and does not return.
func (g *graph) giveUp() {
	g.hasGivenUp = true
	panic(ErrTooComplex)
}

// smallLength is in instructions.
const smallLength = 400

// mayRisk reports whether a block is to make the bets that are often lost. Each loss means translating the function
// again, and hides those that follow it. That pays only in a small function or in a small loop.
func (g *graph) mayRisk(b *block) bool {
	return len(g.Code) <= smallLength || b.loop != nil && b.loop.isSmall
}

func (g *graph) doubts(index int, doubt Doubt) bool { return g.History[index].Doubts&doubt != 0 }
