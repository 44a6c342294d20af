// Package bytecode defines the instructions that the machine runs.
//
// A function works on a frame of untyped 64-bit registers. An integer is held
// zero-extended and a float as its bits. A wider number takes several registers,
// low word first; a vector takes one or more for each lane; a struct or array
// takes as many as hold its bytes, laid out as in memory. Each has tags beside it (tags.go).
//
// Register 0 of each frame is always zero, register 1 links it to its caller,
// and the parameters follow. The registers just past a function's own are its
// window. A callee's frame starts there, so the caller writes the arguments
// straight into the callee's parameters.
//
// Widths are data, not opcodes: an instruction carries the mask that wraps its
// result, or the sign bit that turns an unsigned comparison into a signed one.
package bytecode

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A Reg numbers a register within a frame.
type Reg = uint32

// The fixed registers.
const (
	Zero       Reg = 0
	Link       Reg = 1
	FirstParam Reg = 2
)

// InlineArgs is how many words of arguments a call copies to the window itself.
// A call through a pointer copies one fewer.
const InlineArgs = 4

// VariadicWords is the number of hidden parameters that follow a variadic
// function's own. They hold the first state of its va_list.
const VariadicWords = 4

// An Instr is one instruction. Each [Op] says what it makes of the fields.
type Instr struct {
	Op            Op
	N             uint8
	K             uint16
	A, B, C, D, E Reg
	X, Y          uint64
}

// InstrSize is the unit of jump distances and of code addresses.
const InstrSize = int(unsafe.Sizeof(Instr{}))

// Distance returns how many bytes of code a jump moves by.
func (in *Instr) Distance() int { return int(int32(in.E)) }

// Target returns where the jump at an index leads.
func (in *Instr) Target(index int) int { return index + in.Distance()/InstrSize }

// A Function is the compiled form of an IR function. It holds nothing that
// belongs to one machine, and jumps are relative, so it can be loaded anywhere.
type Function struct {
	IR        *ir.Function
	Signature *abi.Signature
	// SignatureNumber is the field K of the calls that match it exactly.
	SignatureNumber uint16

	// These are kept here, since the IR may lose its body.
	First        *ir.Instruction // of the entry block
	NeededParams int             // how many parameters there are up to the last that is used

	Code         []Instr
	Sources      []Source      // of each instruction
	Messages     []string      // of Unsupported instructions
	Requirements []Requirement // of Require instructions
	Handlers     map[int]int   // from each invoke to the code that its exceptions land on
	Window       Reg           // the number of the function's own registers
	FrameSize    Reg           // those, and the part of the window that it uses
	// NativeBytes is about how much stack a native call would take for what is no alloca here: the return
	// address, the frame pointer, the variables that are in registers, and spills.
	NativeBytes uint64

	// Values has the registers of each parameter and instruction, in code that is compiled for the debugger.
	Values map[ir.Value]Reg

	// FrameMap describes the function's entry on the shadow stack to the program's collector.
	// It is empty if the function has no entry.
	FrameMap memory.Contents

	Groups []Group
	// Conservative makes a register a root from when it is set until the function returns, live or not.
	// Optimised IR may stop using a pointer that the source still holds, and liveness does not see a longjmp.
	Conservative bool

	ReturnsTwice bool // it calls setjmp

	roots rootMaps
}

// A Requirement is what a Require instruction stands for.
type Requirement struct {
	Check fault.Check
	// Explain is given the instruction's two operands. It need not set the Kind.
	Explain func(value, other memory.Word) ending.Fault
}

// A Source is an IR instruction, in the function that was compiled or in one that was inlined into it.
//
// A scope is one inlined copy of a function. It is identified by the pointer to the Source of
// its call, which is the Caller of all its instructions. Nil is the scope of the compiled function.
type Source struct {
	Instruction *ir.Instruction
	Caller      *Source // the call that was inlined, or nil
}

// LevelOf returns how many inlined calls lie between the source and a scope, or false if the source is not within it.
func (s Source) LevelOf(scope *Source) (level int, ok bool) {
	for s.Caller != scope {
		if s.Caller == nil {
			return 0, false
		}
		s = *s.Caller
		level++
	}
	return level, true
}

// A Group is the registers that hold one value at a time. Groups never overlap.
type Group struct {
	First, Words Reg
	Scope        *Source // see [Source]
	// Variable is set if the group replaces the bytes at Offset in an alloca or a byval parameter, and
	// may hold a pointer. Like the memory that it replaces, it is a root until its function returns.
	Variable ir.Value
	Offset   int
	// IsTransient exempts it from [Function.Conservative]: it holds one short-lived value after another, or no pointer.
	IsTransient bool
}

// Mask returns a word with so many of its low bits set.
func Mask(bits int) uint64 { return ^uint64(0) >> (64 - bits) }

// SourceOf returns the IR behind an instruction. A jump that joins two blocks counts as part of what precedes it.
func (f *Function) SourceOf(index int) Source {
	for ; index >= 0; index-- {
		if f.Sources[index].Instruction != nil {
			return f.Sources[index]
		}
	}
	return Source{Instruction: f.First}
}
