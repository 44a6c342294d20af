package ir

import (
	"errors"
	"math/big"
	"slices"

	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Folding serves the printer, which replaces expressions that current LLVM refuses by their values, and the parser
// and verifier, which need a plain number in some places. Package arith does the arithmetic. This file decides
// what to fold: the module may not have been verified, so an expression that is ill-typed is left as it is.

// fold returns the value of a scalar expression if it is known before linking, and otherwise the expression.
func fold(value Constant, layout *Layout) Constant {
	c, ok := value.(*Composite)
	if !ok || c.op == Aggregate || c.op == Splat {
		return value
	}
	operands := slices.Clone(c.operands)
	for i, operand := range operands {
		// The caller has tried the retired operations already, so one that is left cannot be folded.
		if !holdsRetired(operand) {
			operands[i] = fold(operand, layout)
		}
	}
	if result := foldOperation(c, operands, layout); result != nil {
		return result
	}
	return c
}

// foldOperation applies an expression's operation to operands that have been folded. Like the functions that it
// calls, it returns nil if the value is not known.
func foldOperation(c *Composite, operands []Constant, layout *Layout) Constant {
	switch first := operands[0].(type) {
	case ConstInt:
		return foldIntOperation(c, first, operands[1:])
	case ConstFloat:
		return foldFloatOperation(c, first, operands[1:])
	}
	switch {
	case c.op == PtrToInt && isFoldableInt(c.typ):
		if offset, ok := offsetFromNull(operands[0], layout); ok {
			address := NewInt(IntType(layout.PointerBits()), offset)
			return NewBigInt(c.typ, address.Big())
		}
	case c.op == ICmp && isNeverNull(operands[0]) && operands[1] == NewZero(operands[0].Type()):
		switch c.predicate {
		case IntEQ:
			return NewInt(I1, 0)
		case IntNE:
			return NewInt(I1, 1)
		}
	}
	return nil
}

func isFoldableInt(t *Type) bool { return t.kind == IntKind && t.Bits() <= maxFoldedBits }

func isNeverNull(value Constant) bool {
	global, ok := value.(Global)
	return ok && global.Linkage() != ExternWeak
}

// offsetFromNull evaluates the getelementptr that front ends write for sizeof and offsetof.
func offsetFromNull(value Constant, layout *Layout) (offset int64, ok bool) {
	c, ok := value.(*Composite)
	if !ok || c.op != GetElementPtr || c.operands[0] != NewZero(Ptr) || !layout.isSized(c.elemType) {
		return 0, false
	}
	t := ArrayType(0, c.elemType) // the first index counts whole elements
	for _, operand := range c.operands[1:] {
		index, isNumber := operand.(ConstInt)
		switch {
		case isNumber && t.kind == ArrayKind:
			offset += index.Int64() * int64(layout.SizeOf(t.elem))
			t = t.elem
		case isNumber && t.kind == StructKind && index.low < t.Len():
			offset += int64(layout.OffsetOf(t, index.low))
			t = t.members[index.low]
		default:
			return 0, false
		}
	}
	unused := max(64-layout.IndexBits(Ptr), 0)
	return int64(uint64(offset) << unused >> unused), true
}

func foldIntOperation(c *Composite, x ConstInt, rest []Constant) Constant {
	toInt := c.typ.kind == IntKind
	toFloat := c.typ.kind == FloatKind && c.typ != PPCFP128
	switch {
	case !isFoldableInt(x.typ), toInt && !isFoldableInt(c.typ):
		return nil
	case c.op == Select && rest[0].Type() == rest[1].Type():
		if x.low&1 != 0 {
			return rest[0]
		}
		return rest[1]
	case toInt && (c.op == Trunc || c.op == ZExt || c.op == SExt), toFloat && (c.op == UIToFP || c.op == SIToFP):
		return evaluateNumbers(c, x, x)
	case len(rest) != 1 || rest[0].Type() != x.typ:
		return nil
	}
	y, isNumber := rest[0].(ConstInt)
	_, isArithmetic := arith.IntOps[c.op.String()]
	if !isNumber || !isArithmetic && c.op != ICmp {
		return nil
	}
	isShift := c.op == Shl || c.op == LShr || c.op == AShr
	if isShift && y.Big().Cmp(big.NewInt(int64(x.typ.Bits()))) >= 0 {
		return nil // poison
	}
	return evaluateNumbers(c, x, y)
}

func foldFloatOperation(c *Composite, x ConstFloat, rest []Constant) Constant {
	switch {
	case x.typ == PPCFP128: // a pair of doubles, which softfloat lacks
		return nil
	case c.op == FNeg, (c.op == FPTrunc || c.op == FPExt) && c.typ.kind == FloatKind:
		return evaluateNumbers(c, x, x)
	case (c.op == FPToSI || c.op == FPToUI) && isFoldableInt(c.typ):
		return wrapToInteger(x, c.typ)
	case len(rest) != 1 || rest[0].Type() != x.typ:
		return nil
	}
	y, isNumber := rest[0].(ConstFloat)
	_, isArithmetic := arith.FloatOps[c.op.String()]
	if !isNumber || !isArithmetic && c.op != FCmp {
		return nil
	}
	return evaluateNumbers(c, x, y)
}

// wrapToInteger rounds a finite number toward zero. One that is out of range gives poison, for which any value may
// stand. Here it wraps, where arith saturates.
func wrapToInteger(x ConstFloat, t *Type) Constant {
	whole := softfloat.Float{Format: floatFormat(x.typ), Low: x.low, High: x.high}.Int()
	if whole == nil {
		return nil
	}
	return NewBigInt(t, whole)
}

// evaluateNumbers applies an expression's operation to a ConstInt or a ConstFloat. A unary one ignores y.
func evaluateNumbers(c *Composite, x, y Constant) Constant {
	in := arith.Instruction{
		Opcode:    c.op.String(),
		Predicate: c.predicate.String(),
		Outcomes:  softfloat.Ordering(c.predicate),
		From:      arithType(x.Type()),
		To:        arithType(c.typ),
	}
	result := make([]uint64, arith.Words(c.typ.Bits()))
	err := in.Evaluate(result, arithWords(x), arithWords(y))
	switch overflows := errors.Is(err, arith.ErrDivisionOverflow); {
	case overflows && c.op == SDiv: // the quotient wraps round to the dividend
		return x
	case overflows:
		return NewInt(c.typ, 0)
	case err != nil:
		return nil
	case c.typ.kind == IntKind:
		return NewBigInt(c.typ, arith.ToBig(result))
	}
	var encoding [2]uint64
	copy(encoding[:], result)
	return NewFloatBits(c.typ, encoding[0], encoding[1])
}

func arithType(t *Type) arith.Type { return arith.Type{Bits: t.Bits(), Format: floatFormat(t)} }

func arithWords(number Constant) []uint64 {
	if x, ok := number.(ConstFloat); ok {
		return []uint64{x.low, x.high}
	}
	bits := number.Type().Bits()
	words := make([]uint64, arith.Words(bits))
	arith.FromBig(words, number.(ConstInt).Big(), bits)
	return words
}

// foldIntegers evaluates an expression that is made of integers alone. LLVM does so as it reads,
// so it takes one wherever a plain number is needed.
func foldIntegers(value Value) Value {
	c, ok := value.(*Composite)
	if !ok || c.typ.kind != IntKind || !c.op.IsBinary() && c.op != Trunc {
		return value
	}
	operands := make([]Constant, len(c.operands))
	for i, operand := range c.operands {
		integer, ok := foldIntegers(operand).(ConstInt)
		if !ok {
			return value
		}
		isWellTyped := integer.typ == c.typ
		if c.op == Trunc {
			isWellTyped = integer.typ.Bits() > c.typ.Bits()
		}
		if !isWellTyped {
			return value
		}
		operands[i] = integer
	}
	if result, ok := foldIntOperation(c, operands[0].(ConstInt), operands[1:]).(ConstInt); ok {
		return result
	}
	return value
}
