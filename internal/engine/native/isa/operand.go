package isa

// A Reg is a register. Each processor has its own for these numbers.
type Reg uint8

// The registers. The allocator's integers follow [FirstInteger], and its floats [FirstFloat].
const (
	NoReg Reg = iota
	ScratchA
	ScratchB
	Steps // that may still be taken; see [Context.Steps]
	FirstInteger

	FloatScratchA Reg = 32
	FloatScratchB Reg = 33
	FirstFloat    Reg = 34
	NumRegs       Reg = 64

	// A function's result and its tags come back in these.
	Result     = FirstInteger
	ResultTags = FirstInteger + 1
)

// IsFloat reports whether the register is of the kind that floats are computed in.
func (r Reg) IsFloat() bool { return r >= FloatScratchA }

// An Area is a part of the host's memory that code may reach.
type Area uint8

// The areas.
const (
	Frame     Area = iota // the running function's registers
	FrameTags             // their tags
	InContext             // the [Context]
	Space                 // the program's memory
	Bounds                // the object table
	PageUses              // a byte for each page of the space
	Cells                 // the shadow of tags
	Written               // the shadow of written bits
	Records               // the rest of the object table
	Races                 // the race detector's caches and shadow
	Ledger                // memory's account of the main stack
	Callees               // a [Callee] for each symbol
	Sites                 // a [Site] for each instruction of bytecode
	NumAreas
)

// IsNear reports whether an area can be reached without loading its address.
func (a Area) IsNear() bool { return a < Cells }

// A Kind says what an operand is.
type Kind uint8

// The kinds.
const (
	IsAbsent Kind = iota
	IsRegister
	IsConstant
	IsMemory
)

// An Operand is a register, a constant, or the Size bytes at offset Value + Reg*Scale in an area.
// Memory that is narrower than its operation is zero-extended.
type Operand struct {
	Kind  Kind
	Reg   Reg
	Area  Area
	Scale uint8
	Size  uint8
	Value int64
}

// In returns the operand for a register.
func In(reg Reg) Operand { return Operand{Kind: IsRegister, Reg: reg} }

// Constant returns the operand for a number, or for the bits of a float.
func Constant[T int | int64 | uint64](value T) Operand {
	return Operand{Kind: IsConstant, Value: int64(value)}
}

// At returns so many bytes at a fixed offset in an area.
func At(area Area, offset int64, size uint8) Operand {
	return Operand{Kind: IsMemory, Area: area, Value: offset, Size: size}
}

// Indexed returns memory that lies further on by a multiple of a register.
func (o Operand) Indexed(index Reg, scale uint8) Operand {
	o.Reg, o.Scale = index, scale
	return o
}

// Is reports whether the operand is a register.
func (o Operand) Is(reg Reg) bool { return o.Kind == IsRegister && o.Reg == reg }

// IsInteger reports whether the operand is a register for integers.
func (o Operand) IsInteger() bool { return o.Kind == IsRegister && !o.Reg.IsFloat() }

// IsFloat reports whether the operand is a register for floats.
func (o Operand) IsFloat() bool { return o.Kind == IsRegister && o.Reg.IsFloat() }

// Mentions reports whether the operand is a register, or is indexed by it.
func (o Operand) Mentions(reg Reg) bool { return o.Reg == reg }

// Fits32 reports whether a number is its own low half, sign-extended.
func Fits32(value int64) bool { return value == int64(int32(value)) }
