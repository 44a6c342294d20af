package isa

import "unsafe"

// VectorBytes is the size of a vector. One lies in a register for floats, of which other operations use the low half.
const VectorBytes = 16

// The operations on vectors, which a processor has if it [Processor.HasVectors]. Size is that of a lane,
// and each operand is a register. They follow all others.
const (
	// MoveVector is To = A, and one of the two is memory.
	MoveVector Op = Depart + 1 + iota
	AndLanes
	OrLanes
	XorLanes
	AddLanes
	SubLanes
	MulLanes
	EqualLanes   // sets all the bits of a lane if A == B, and else none
	GreaterLanes // likewise if A > B, signed
	// These three shift by Number, which is at least 1 and less than a lane's bits, and have no B.
	ShiftLanesLeft
	ShiftLanesRight
	ShiftLanesSigned
	ZipLow      // To = the lanes of the low halves of A and B, in turn
	ZipHigh     // likewise of the high halves
	NarrowLanes // To = the lanes of A and then of B, each of which fits in half its size
	FAddLanes
	FSubLanes
	FMulLanes
	FDivLanes
	NumOps
)

// IsOfVectors reports whether the operation is one of those above.
func (op Op) IsOfVectors() bool { return op >= MoveVector }

// ShiftsLanes reports whether the operation takes a count.
func (op Op) ShiftsLanes() bool { return op >= ShiftLanesLeft && op <= ShiftLanesSigned }

// TakesLanesOf reports whether an operation on vectors exists for lanes of a size.
func (op Op) TakesLanesOf(size uint8) bool {
	sizes := uint8(1 | 2 | 4 | 8)
	switch {
	case op == MulLanes, op == ShiftLanesSigned, op == NarrowLanes:
		sizes = 2 | 4
	case op.ShiftsLanes():
		sizes = 2 | 4 | 8
	case op >= FAddLanes:
		sizes = 4 | 8
	}
	return isWidth(size) && sizes&size != 0
}

func (in *Instr) isWellFormedOnVectors() bool {
	isVector := func(o Operand) bool { return o.isOneOf(aFloat) }
	isInMemory := func(o Operand) bool {
		isWhole := o.Size == VectorBytes
		o.Size = 8
		return isWhole && o.isOneOf(someMemory) && o.Area.IsNear()
	}
	switch {
	case in.Cond != Never:
		return false
	case in.Op == MoveVector:
		return in.B.isOneOf(0) && (isVector(in.To) && isInMemory(in.A) || isInMemory(in.To) && isVector(in.A))
	case !in.Op.TakesLanesOf(in.Size) || !isVector(in.To) || !isVector(in.A):
		return false
	case in.Op.ShiftsLanes():
		return in.B.isOneOf(0) && in.Number > 0 && in.Number < 8*int64(in.Size)
	}
	return isVector(in.B)
}

// VectorSlots is the room for vectors that have no register.
const VectorSlots = 256

func vectorField(offset uintptr, index int) Operand {
	return At(InContext, int64(offset)+VectorBytes*int64(index), VectorBytes)
}

// SavedVectorField is where a register's vector is kept when code leaves an instruction to the interpreter.
func SavedVectorField(reg Reg) Operand {
	return vectorField(unsafe.Offsetof(Context{}.SavedVectors), int(reg-FloatScratchA))
}

// VectorSlotField is one of the [VectorSlots].
func VectorSlotField(slot int) Operand { return vectorField(unsafe.Offsetof(Context{}.Vectors), slot) }
