package isa

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A Context is what Go and native code hand each other. It lies in memory's annex, and holds nothing in between.
type Context struct {
	Back  uintptr // where [Depart] leads
	Frame unsafe.Pointer
	// Steps is how many more may be taken, less [StepMargin]. Code looks at it only here and there.
	Steps        int64
	TagsDistance uintptr
	FrameLimit   uintptr
	FirstFrame   uintptr // of the main stack
	TagMask      uint64
	Symbols      uint64 // how many there are
	Callee       uintptr
	Bases        [NumAreas]unsafe.Pointer

	// Code may write the rest.
	Reason int64 // the index of an instruction that Go is to execute, or else the complement of a function's number
	Ticks  int64 // that are left of the thread's slice
	// StackOfCallee carries the [StackOfFrame] across a call, while races are watched.
	StackOfCallee uint64
	Saved         [NumRegs]uint64
	SavedVectors  [NumRegs - FloatScratchA][VectorBytes]byte
	Vectors       [VectorSlots][VectorBytes]byte
	Scratch       [ScratchWords]uint64
}

// ScratchWords is the room for values that have no home in the frame, and for the bounds that loops keep at hand.
const ScratchWords = 1024

// StepMargin is the most steps between two looks at the count. The interpreter takes the last few before a limit,
// so that a run ends at the same instruction in either tier.
const StepMargin = 256

func field(offset uintptr) Operand { return At(InContext, int64(offset), 8) }

// The fields of the context.
var (
	BackField          = field(unsafe.Offsetof(Context{}.Back))
	FrameField         = field(unsafe.Offsetof(Context{}.Frame))
	StepsField         = field(unsafe.Offsetof(Context{}.Steps))
	TagsDistanceField  = field(unsafe.Offsetof(Context{}.TagsDistance))
	FrameLimitField    = field(unsafe.Offsetof(Context{}.FrameLimit))
	FirstFrameField    = field(unsafe.Offsetof(Context{}.FirstFrame))
	TagMaskField       = field(unsafe.Offsetof(Context{}.TagMask))
	SymbolsField       = field(unsafe.Offsetof(Context{}.Symbols))
	CalleeField        = field(unsafe.Offsetof(Context{}.Callee))
	ReasonField        = field(unsafe.Offsetof(Context{}.Reason))
	TicksField         = field(unsafe.Offsetof(Context{}.Ticks))
	StackOfCalleeField = field(unsafe.Offsetof(Context{}.StackOfCallee))
)

// StackOfFrame is the high half of the frame's link: the number of its callers' stack plus 1, or 0 if unknown.
// Unlike the low half it leads nowhere, so code may write it.
var StackOfFrame = At(Frame, 8*int64(bytecode.Link)+4, 4)

// BaseField holds the address of an area.
func BaseField(area Area) Operand { return field(unsafe.Offsetof(Context{}.Bases) + 8*uintptr(area)) }

// SavedField is where a register is kept when code leaves an instruction to the interpreter.
func SavedField(reg Reg) Operand { return field(unsafe.Offsetof(Context{}.Saved) + 8*uintptr(reg)) }

// ScratchField is a word of the context's scratch.
func ScratchField(word int) Operand {
	return field(unsafe.Offsetof(Context{}.Scratch) + 8*uintptr(word))
}

// DistanceFromSpace says where the near areas lie that are not in a frame.
var DistanceFromSpace = [...]int64{
	InContext: -memory.AnnexDistance, Bounds: -memory.BoundsDistance, PageUses: -memory.PageUsesDistance, Space: 0,
}

// A Callee is what a call needs to know of a function.
type Callee struct {
	Code        uintptr
	FrameBytes  uintptr // more than any stack holds, if it has no code
	NativeBytes uint64
	Signature   uint64
}

// The layout of the table of callees.
const (
	CalleeShift           = 5
	CalleeCodeOffset      = int64(unsafe.Offsetof(Callee{}.Code))
	CalleeFrameOffset     = int64(unsafe.Offsetof(Callee{}.FrameBytes))
	CalleeDepthOffset     = int64(unsafe.Offsetof(Callee{}.NativeBytes))
	CalleeSignatureOffset = int64(unsafe.Offsetof(Callee{}.Signature))
	MaxCallees            = 1 << 22
)

// A Site has the ways into native code at one instruction of bytecode. It is as large as that is, so that the
// offset in a frame's link finds it. Frames thus hold no address of machine code, and that can go at any time.
type Site struct {
	Landing uintptr // for the return from a call that is made here, or from a pause
	Entry   uintptr // for the interpreter, before the instruction
	_       [bytecode.InstrSize - 16]byte
}
