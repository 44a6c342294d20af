package ir

import (
	"math/big"

	"github.com/irrun/irrun/internal/support/softfloat"
)

// fold returns the value of a scalar expression if it is known before linking, and otherwise the expression.
func fold(value Constant, layout *Layout) Constant {
	c, ok := value.(*Composite)
	if !ok || c.op == Aggregate || c.op == Splat {
		return value
	}
	operands := make([]Constant, len(c.operands))
	for i, operand := range c.operands {
		if operands[i] = operand; !holdsRetired(operand) { // the caller has folded those that it could
			operands[i] = fold(operand, layout)
		}
	}
	if result := foldOperation(c, operands, layout); result != nil {
		return result
	}
	return c
}

func foldOperation(c *Composite, operands []Constant, layout *Layout) Constant {
	switch left := operands[0].(type) {
	case ConstInt:
		return foldIntOperation(c, left, operands[1:])
	case ConstFloat:
		return foldFloatOperation(c, left, operands[1:])
	}
	switch {
	case c.op == PtrToInt && c.typ.kind == IntKind && c.typ.Bits() <= maxFoldedBits:
		if offset, ok := offsetFromNull(operands[0], layout); ok {
			return NewBigInt(c.typ, NewInt(IntType(layout.PointerBits()), offset).Big())
		}
	case c.op == ICmp && (c.predicate == IntEQ || c.predicate == IntNE):
		if global, ok := operands[0].(Global); ok && global.Linkage() != ExternWeak && operands[1] == NewZero(global.Type()) {
			return truth(c.predicate == IntNE)
		}
	}
	return nil
}

func truth(value bool) ConstInt {
	if value {
		return NewInt(I1, 1)
	}
	return NewInt(I1, 0)
}

// offsetFromNull evaluates the getelementptr that front ends write for sizeof and offsetof.
func offsetFromNull(value Constant, layout *Layout) (offset int64, ok bool) {
	c, ok := value.(*Composite)
	if !ok || c.op != GetElementPtr || c.operands[0] != NewZero(Ptr) || !layout.isSized(c.elemType) {
		return 0, false
	}
	t := ArrayType(0, c.elemType)
	for _, operand := range c.operands[1:] {
		switch index, ok := operand.(ConstInt); {
		case ok && t.kind == ArrayKind:
			offset, t = offset+index.Int64()*int64(layout.SizeOf(t.elem)), t.elem
		case ok && t.kind == StructKind && index.low < t.Len():
			offset, t = offset+int64(layout.OffsetOf(t, index.low)), t.members[index.low]
		default:
			return 0, false
		}
	}
	unused := max(64-layout.IndexBits(Ptr), 0)
	return int64(uint64(offset) << unused >> unused), true
}

func foldIntOperation(c *Composite, x ConstInt, rest []Constant) Constant {
	toInt, toFloat := c.typ.kind == IntKind, c.typ.kind == FloatKind && c.typ != PPCFP128
	switch {
	case x.typ.Bits() > maxFoldedBits || toInt && c.typ.Bits() > maxFoldedBits:
		return nil
	case c.op == Select && rest[0].Type() == rest[1].Type():
		return rest[1-x.low&1]
	case toInt && (c.op == Trunc || c.op == ZExt):
		return NewBigInt(c.typ, x.Big())
	case toInt && c.op == SExt:
		return NewBigInt(c.typ, x.signed())
	case toFloat && c.op == UIToFP:
		return floatConstant(c.typ, softfloat.FromInt(floatFormat(c.typ), x.Big()))
	case toFloat && c.op == SIToFP:
		return floatConstant(c.typ, softfloat.FromInt(floatFormat(c.typ), x.signed()))
	case len(rest) != 1 || rest[0].Type() != x.typ:
		return nil
	}
	y, ok := rest[0].(ConstInt)
	if !ok {
		return nil
	}
	if c.op == ICmp {
		return truth(compareInts(c.predicate, x, y))
	}
	if result := combineInts(c.op, x, y); result != nil {
		return NewBigInt(c.typ, result)
	}
	return nil
}

func compareInts(predicate Predicate, x, y ConstInt) bool {
	order := x.Big().Cmp(y.Big())
	if predicate >= IntSGT {
		order, predicate = x.signed().Cmp(y.signed()), predicate-IntSGT+IntUGT
	}
	return map[Predicate]bool{
		IntEQ: order == 0, IntNE: order != 0, IntUGT: order > 0, IntUGE: order >= 0, IntULT: order < 0, IntULE: order <= 0,
	}[predicate]
}

var bigOperations = map[Opcode]func(z, x, y *big.Int) *big.Int{
	Add: (*big.Int).Add, Sub: (*big.Int).Sub, Mul: (*big.Int).Mul,
	UDiv: (*big.Int).Quo, SDiv: (*big.Int).Quo, URem: (*big.Int).Rem, SRem: (*big.Int).Rem,
	And: (*big.Int).And, Or: (*big.Int).Or, Xor: (*big.Int).Xor,
	Shl:  func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Uint64())) },
	LShr: shiftRight, AShr: shiftRight,
}

func shiftRight(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Uint64())) }

// combineInts returns nil if the result is undefined.
func combineInts(op Opcode, x, y ConstInt) *big.Int {
	left, right := x.Big(), y.Big()
	switch {
	case bigOperations[op] == nil, UDiv <= op && op <= SRem && right.Sign() == 0,
		Shl <= op && op <= AShr && right.Cmp(big.NewInt(int64(x.typ.Bits()))) >= 0:
		return nil
	case op == SDiv || op == SRem || op == AShr:
		left, right = x.signed(), y.signed()
	}
	return bigOperations[op](new(big.Int), left, right)
}

var floatOperations = map[Opcode]func(x, y softfloat.Float) softfloat.Float{
	FAdd: softfloat.Float.Add, FSub: softfloat.Float.Sub, FMul: softfloat.Float.Mul,
	FDiv: softfloat.Float.Div, FRem: softfloat.Float.Mod,
}

func (c ConstFloat) soft() softfloat.Float {
	return softfloat.Float{Format: floatFormat(c.typ), Low: c.low, High: c.high}
}

func foldFloatOperation(c *Composite, operand ConstFloat, rest []Constant) Constant {
	switch x := operand.soft(); {
	case operand.typ == PPCFP128: // a pair of doubles, which softfloat lacks
	case c.op == FNeg:
		return floatConstant(c.typ, x.Neg())
	case (c.op == FPTrunc || c.op == FPExt) && c.typ.kind == FloatKind:
		return floatConstant(c.typ, x.Convert(floatFormat(c.typ)))
	case (c.op == FPToSI || c.op == FPToUI) && c.typ.kind == IntKind && c.typ.Bits() <= maxFoldedBits && x.Int() != nil:
		return NewBigInt(c.typ, x.Int())
	case len(rest) == 1:
		if y, ok := rest[0].(ConstFloat); ok && y.typ == operand.typ {
			return combineFloats(c, x, y.soft())
		}
	}
	return nil
}

func combineFloats(c *Composite, x, y softfloat.Float) Constant {
	if c.op == FCmp {
		return truth(x.Compare(y)&softfloat.Ordering(c.predicate) != 0)
	}
	if operation := floatOperations[c.op]; operation != nil {
		return floatConstant(c.typ, operation(x, y))
	}
	return nil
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
		if !ok || c.op.IsBinary() && integer.typ != c.typ || c.op == Trunc && integer.typ.count <= c.typ.count {
			return value
		}
		operands[i] = integer
	}
	if result, ok := foldIntOperation(c, operands[0].(ConstInt), operands[1:]).(ConstInt); ok {
		return result
	}
	return value
}
