package isa

import "math/bits"

// kinds is a set of the things that an operand may be. The empty set is for one that an operation does not have.
type kinds uint8

const (
	anInteger kinds = 1 << iota // register
	aFloat
	aConstant
	someMemory
	orAbsent

	anything   = anInteger | aFloat | aConstant | someMemory
	floatValue = aFloat | aConstant | someMemory
)

// A form says what an operation takes.
type form struct {
	to, a, b kinds
	sizes    uint8 // the sum of those that it allows, or 0 if it has no Size
}

var (
	unary       = form{anInteger, anything, 0, 4 | 8}
	binary      = form{anInteger, anything, anything, 4 | 8}
	wideBinary  = form{anInteger, anything, anything, 8}
	floatUnary  = form{aFloat, floatValue, 0, 4 | 8}
	floatBinary = form{aFloat, floatValue, floatValue, 4 | 8}
	floatMask   = form{aFloat, floatValue, aConstant, 8}
)

var forms = [NumOps]form{
	Move:   {anInteger | aFloat | someMemory, anything, 0, 4 | 8},
	Extend: {anInteger, anything, 0, 1 | 2 | 4},
	Sum:    {anInteger, anInteger | orAbsent, anInteger | orAbsent, 4 | 8},

	Add: binary, Sub: binary, Mul: binary, And: binary, Or: binary, Xor: binary,
	RotateLeft: {anInteger, anything, aConstant, 4 | 8},
	SwapBytes:  unary, CountOnes: unary, LeadingZeros: unary, TrailingZeros: unary,

	ShiftLeft: binary, ShiftRight: binary, ShiftSigned: binary, MulHigh: wideBinary, MulHighSigned: wideBinary,
	Div: binary, Rem: binary, DivSigned: binary, RemSigned: binary,

	FAdd: floatBinary, FSub: floatBinary, FMul: floatBinary, FDiv: floatBinary, FSqrt: floatUnary, FConvert: floatUnary,
	FromInt: {aFloat, anything, 0, 4 | 8},
	ToInt:   {anInteger, floatValue, 0, 8},

	Compare:  {0, anInteger | someMemory, anything, 4 | 8},
	Test:     {0, anInteger, anything, 4 | 8},
	FCompare: {0, aFloat, floatValue, 4 | 8},
	Set:      {to: anInteger},
	Locate:   {to: anInteger},
	MoveIf:   {anInteger | aFloat, anything, 0, 8},
	Switch:   {a: anInteger},
	Admit:    {a: anInteger | aConstant},
	Call:     {a: aConstant},
}

// IsWellFormed reports whether an instruction is one that every encoder must take. What they make of others is open.
func (in *Instr) IsWellFormed() bool {
	if in.Op >= NumOps {
		return false
	}
	if in.Op.IsOfVectors() {
		return in.isWellFormedOnVectors()
	}
	f := forms[in.Op]
	if (in.Op == And || in.Op == Xor) && in.To.IsFloat() {
		f = floatMask
	}
	hasSize := f.sizes == 0 || isWidth(in.Size) && f.sizes&in.Size != 0
	hasOperands := in.To.isOneOf(f.to) && in.A.isOneOf(f.a) && in.B.isOneOf(f.b)
	return hasSize && hasOperands && in.allowsCond() && in.suitsOp() && in.sparesRegister()
}

// isWidth reports whether a number is 1, 2, 4 or 8.
func isWidth(n uint8) bool { return bits.OnesCount8(n) == 1 && n <= 8 }

func (o *Operand) isOneOf(allowed kinds) bool {
	switch o.Kind {
	case IsAbsent:
		return o.Reg == NoReg && (allowed == 0 || allowed&orAbsent != 0)
	case IsRegister:
		if o.Reg.IsFloat() {
			return o.Reg < NumRegs && allowed&aFloat != 0
		}
		return o.Reg != NoReg && allowed&anInteger != 0
	case IsConstant:
		return o.Reg == NoReg && allowed&aConstant != 0
	}
	isIndexSound := o.Reg == NoReg || !o.Reg.IsFloat() && isWidth(o.Scale)
	return o.Kind == IsMemory && allowed&someMemory != 0 && o.Area < NumAreas && isWidth(o.Size) && isIndexSound
}

func (in *Instr) allowsCond() bool {
	switch in.Op {
	case Add, Mul:
		return in.Cond == Never || in.Cond == Overflow
	case Sub:
		return in.Cond == Never || in.Cond == Overflow || in.Cond == Negative || in.Cond == Below
	case Branch, Set, MoveIf:
		return in.Cond > Always && in.Cond < NumConds
	}
	return in.Cond == Never
}

// suitsOp has the rules that single operations add to their forms.
func (in *Instr) suitsOp() bool {
	holds := func(o *Operand, size uint8) bool { return o.Kind != IsMemory || o.Size >= size }
	switch in.Op {
	case Move:
		return in.Size == 8 || in.To.IsInteger() && in.A.IsInteger()
	case Sum:
		return in.B.Kind == IsAbsent || isWidth(in.Scale)
	case ShiftLeft, ShiftRight, ShiftSigned, MulHigh, MulHighSigned, Div, Rem, DivSigned, RemSigned:
		return !in.B.Mentions(ScratchA) && !in.B.Mentions(ScratchB)
	case FAdd, FSub, FMul, FDiv, FSqrt, ToInt, FCompare:
		return holds(&in.A, in.Size) && holds(&in.B, in.Size)
	case FConvert:
		return holds(&in.A, 4+8-in.Size)
	case Compare:
		return in.ComparedSize() >= 4 || in.B.Kind == IsConstant
	}
	return true
}

// sparesRegister reports whether an encoder that has one register of its own can use that for a far area's address.
func (in *Instr) sparesRegister() bool {
	var far, needy int
	for _, o := range [...]*Operand{&in.To, &in.A, &in.B} {
		switch {
		case o.Kind == IsMemory && !o.Area.IsNear():
			far++
		case o.Kind == IsMemory, o.Kind == IsConstant && !Fits32(o.Value), o.IsFloat() && o != &in.To:
			needy++
		}
	}
	return far == 0 || far == 1 && needy == 0
}
