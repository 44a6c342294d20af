// Package isa is the instruction set that the native tier's processors have in common. Registers are allocated and
// checks are spelt out before code gets here, so an encoder only turns each instruction into a few of its own.
//
// An instruction cannot name an address of the host's. It names an [Area] and an offset in that, which is what lets
// [CheckConfined] prove that the code stays where it belongs.
package isa

// An Instr is one instruction.
type Instr struct {
	Op Op
	// Size is how many bytes the operation works on, 4 or 8. A result of 4 is zero-extended, even if it is a float.
	// An integer operation of 4 ignores the upper half of its operands, but that of a float must be zero.
	Size     uint8
	Cond     Cond
	Scale    uint8 // of a Sum
	Label    Label
	To, A, B Operand
	Number   int64
}

// A Label is a place in the code.
type Label int32

// An Op is an operation. [Instr.IsWellFormed] says which operands each takes. In short, To is a register except in
// a Move, and may be one that A or B mention. If an operand lies in an area that is not [Area.IsNear], the other is
// an integer register or a constant that [Fits32].
type Op uint8

// The operations. The flags of a comparison last only through Note, Move, Extend, Sum, Set and MoveIf. So they serve
// one Branch at most, and none after a Place.
const (
	Place Op = iota // Label is here
	Note            // what follows stands for the bytecode at index Number
	Align           // a loop begins

	Move   // To = A, or as many of its low bytes as To has; Size is 8, or may be 4 between integer registers
	Extend // To = the Size low bytes of A, sign-extended; Size is 1, 2 or 4
	Sum    // To = A + B*Scale + Number; A and B are registers, or absent
	Locate // To = the address of the frame, which is only a number here

	// If one of these three has a Cond, it sets To and then branches to Label if that holds.
	Add // To = A + B; Cond may be Overflow
	Sub // To = A - B; Cond may be Overflow, Negative, or Below for a borrow
	Mul // To = A * B; Cond may be Overflow

	And        // To = A & B; To may be a float if B is a constant and Size is 8
	Or         // To = A | B
	Xor        // as And
	RotateLeft // To = A rotated by the constant B
	SwapBytes  // To = A with its bytes reversed
	CountOnes  // To = the number of bits that are set in A
	LeadingZeros
	TrailingZeros

	// These overwrite both scratch registers, except for a shift by a constant. B mentions neither; A and To may.
	ShiftLeft // To = A << B, by the low 5 or 6 bits of B
	ShiftRight
	ShiftSigned
	MulHigh // To = the high word of A * B
	MulHighSigned
	Div // To = A / B, which is neither by 0 nor, if signed, by -1
	Rem
	DivSigned
	RemSigned

	// These give the NaN that the processor's own instruction gives, with A and B in this order.
	FAdd // To = A + B
	FSub
	FMul
	FDiv
	FSqrt    // To = the square root of A
	FConvert // To = A, which has the other size
	FromInt  // To = the signed 64-bit integer A
	ToInt    // To = the double A, cut to a 64-bit integer, which it fits

	// Compare looks at no more bytes than A has. If those are 1 or 2, B is a constant, and only the conditions from
	// Equal to BelowEqual may follow.
	Compare  // sets the flags by A - B, of which A is no constant
	Test     // sets the flags Equal and NotEqual by A & B, where A is a register
	FCompare // sets the flags by the floats A and B, of which A is a register
	Branch   // goes to Label if Cond holds
	Set      // To = 1 if Cond holds, else 0
	MoveIf   // To = A if Cond holds
	Jump     // goes to Label

	// The rest overwrite both scratch registers.
	Switch // takes Jump number A, a register, of the Number+1 that follow, or the last if that is out of range
	// Admit prepares a call of symbol A, whose frame is to start at register Number. It goes to Label if the callee has
	// no code, or the stack has no room.
	Admit
	Call   // calls what was admitted, with a frame at register Number, whose link is the constant A
	Land   // follows a Call and the entrance that it returns to, and moves the frame back down by the same Number
	Arrive // follows the entrance that a Call leads to
	Return // goes to where the frame's call lands, or on if that has no code
	Depart // goes back to Go, which keeps only the frame and the steps
)

// OverwritesScratch reports whether the instruction may leave anything in [ScratchA] and [ScratchB].
func (in *Instr) OverwritesScratch() bool {
	isShift := in.Op >= ShiftLeft && in.Op <= ShiftSigned
	isTransfer := in.Op >= Switch && in.Op <= Depart
	return isShift && in.B.Kind != IsConstant || in.Op >= MulHigh && in.Op <= RemSigned || isTransfer
}

// ComparedSize returns how many bytes a [Compare] looks at.
func (in *Instr) ComparedSize() uint8 {
	if in.A.Kind == IsMemory {
		return min(in.Size, in.A.Size)
	}
	return in.Size
}

// A Cond is a condition on the flags.
type Cond uint8

// The conditions come in pairs, of which each is the other's negation.
const (
	Never Cond = iota
	Always
	Equal
	NotEqual
	Below // unsigned
	AboveEqual
	Above
	BelowEqual
	Less // signed
	GreaterEqual
	Greater
	LessEqual
	Overflow
	NoOverflow
	Negative
	NotNegative

	// After FCompare. The first of each pair is false of a NaN.
	FGreater
	NotFGreater
	FGreaterEqual
	NotFGreaterEqual
	FEqual
	NotFEqual
	FDifferent
	NotFDifferent
	Ordered
	Unordered
	NumConds
)

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }

// IsOfFloats reports whether the condition follows an FCompare.
func (c Cond) IsOfFloats() bool { return c >= FGreater }

// Swapped returns the condition that holds of two integers in the other order.
func (c Cond) Swapped() Cond {
	if c >= Below && c <= LessEqual {
		return c ^ 2
	}
	return c
}

// Holds compares two integers of a size.
func (c Cond) Holds(a, b uint64, size uint8) bool {
	a, b = a<<(64-8*size), b<<(64-8*size)
	var first bool
	switch c &^ 1 {
	case Equal:
		first = a == b
	case Below:
		first = a < b
	case Above:
		first = a > b
	case Less:
		first = int64(a) < int64(b)
	case Greater:
		first = int64(a) > int64(b)
	}
	return first != (c&1 == 1)
}

// A Program is a function's instructions.
type Program struct {
	Code   []Instr
	Labels int
}

// A Processor turns programs into its own machine code.
type Processor struct {
	// Integers and Floats are how many registers of each kind there are to allocate.
	Integers, Floats         int
	CanCountOnes, HasVectors bool
	// Encode returns false if the code is too long for the processor's branches.
	// The tags of a register lie so many bytes above it.
	Encode func(program Program, tagsDistance int64) (Encoded, bool)
	// Decode spells the first instruction of some code, which lies at an offset, and returns its length.
	Decode func(code []byte, offset int) (text string, length int)
}

// Encoded is machine code that can lie at any address that is a multiple of [CodeAlignment].
type Encoded struct {
	Bytes []byte
	// DataStart is where the instructions end, and their constants and tables begin.
	DataStart int
	Labels    []int32 // the offset of each
	Notes     []NoteAt
}

// CodeAlignment is a line of the processor's cache.
const CodeAlignment = 64

// A NoteAt is what a [Note] has left.
type NoteAt struct{ Offset, Index int32 }
