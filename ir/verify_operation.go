package ir

import (
	"cmp"

	"github.com/irrun/irrun/internal/support/spell"
)

// An operation is what an instruction and a constant expression have in common.
type operation struct {
	op        Opcode
	predicate Predicate
	typ       *Type
	elemType  *Type
	operands  []Value
	indices   []uint64
}

// operandCount returns how many operands an operation has; for getelementptr, at least.
func operandCount(op Opcode) int {
	switch {
	case op == Select || op == InsertElement || op == ShuffleVector:
		return 3
	case op.IsBinary() || op == ICmp || op == FCmp || op == ExtractElement || op == InsertValue:
		return 2
	}
	return 1
}

func (v *verifier) checkOperation(o *operation) *Error {
	switch o.op {
	case FNeg:
		return cmp.Or(o.needKind(0, FloatKind), o.needResult(o.typeOf(0)))
	case Freeze:
		return cmp.Or(v.needSize(o.op, o.typeOf(0)), o.needResult(o.typeOf(0)))
	case ICmp, FCmp:
		return o.checkComparison()
	case Select:
		return cmp.Or(o.checkSelect(), v.needSize(o.op, o.typeOf(1)))
	case GetElementPtr:
		return v.checkGetElementPtr(o)
	case ExtractElement, InsertElement:
		return o.checkElementAccess()
	case ShuffleVector:
		return o.checkShuffle()
	case ExtractValue, InsertValue:
		return o.checkMemberAccess()
	case BitCast:
		return v.checkBitCast(o)
	}
	switch {
	case o.op.IsCast():
		return o.checkCast()
	case o.op.IsBinary():
		return o.checkArithmetic()
	}
	return mistake("%v cannot be a constant expression", o.op)
}

func (o *operation) typeOf(operand int) *Type { return o.operands[operand].Type() }

var scalarKindWords = map[TypeKind]string{
	IntKind: "an integer", FloatKind: "a floating-point number", PointerKind: "a pointer",
}

// needKind checks that an operand is a scalar of that kind, or a vector of them.
func (o *operation) needKind(operand int, kind TypeKind) *Error {
	if o.typeOf(operand).Scalar().kind != kind {
		return wrongType(o.op, scalarKindWords[kind], o.operands[operand])
	}
	return nil
}

func (o *operation) needAlike(first, second int) *Error {
	if a, b := o.operands[first], o.operands[second]; a.Type() != b.Type() {
		return mistake("%v needs two values of one type, but %v is %v and %v is %v", o.op, a, a.Type(), b, b.Type()).
			withDefinition(a).withDefinition(b)
	}
	return nil
}

func (o *operation) needResult(t *Type) *Error {
	if o.typ != t {
		return mistake("this %v gives %v, not %v", o.op, t, o.typ)
	}
	return nil
}

// otherKindOpcodes pairs the operations on integers with those on floating-point numbers.
var otherKindOpcodes = map[Opcode]string{
	Add: "fadd", Sub: "fsub", Mul: "fmul", UDiv: "fdiv", SDiv: "fdiv", URem: "frem", SRem: "frem", ICmp: "fcmp",
	FAdd: "add", FSub: "sub", FMul: "mul", FDiv: "sdiv or udiv", FRem: "srem or urem", FCmp: "icmp",
}

// needNumbers checks that both operands are of one type, and of that kind.
func (o *operation) needNumbers(kind TypeKind) *Error {
	e := o.needKind(0, kind)
	if e == nil {
		return o.needAlike(0, 1)
	}
	switch found := o.typeOf(0).Scalar().kind; {
	case (found == IntKind || found == FloatKind) && otherKindOpcodes[o.op] != "":
		e = e.withHint("use " + otherKindOpcodes[o.op])
	case found == PointerKind && kind == IntKind:
		e = e.withHint("use getelementptr, or convert it with ptrtoint")
	}
	return e
}

func (o *operation) checkArithmetic() *Error {
	kind := IntKind
	if o.op >= FAdd {
		kind = FloatKind
	}
	return cmp.Or(o.needNumbers(kind), o.needResult(o.typeOf(0)))
}

func (o *operation) checkComparison() *Error {
	kind := IntKind
	switch {
	case (o.op == ICmp) != (o.predicate >= IntEQ):
		return mistake("%v is not a predicate of %v", o.predicate, o.op)
	case o.op == FCmp:
		kind = FloatKind
	case o.typeOf(0).Scalar().kind == PointerKind:
		kind = PointerKind
	}
	return cmp.Or(o.needNumbers(kind), o.needResult(withLanesOf(o.typeOf(0), I1)))
}

func (o *operation) checkSelect() *Error {
	switch condition := o.typeOf(0); {
	case condition.Scalar() != I1:
		return wrongCondition(o.op, o.operands[0])
	case condition != I1 && !sameLaneCount(condition, o.typeOf(1)):
		return mistake("select needs one condition for each element, but has %v for %v", condition, o.typeOf(1))
	}
	return cmp.Or(o.needAlike(1, 2), o.needResult(o.typeOf(1)))
}

func wrongCondition(op Opcode, condition Value) *Error {
	e := wrongType(op, "an i1 condition", condition)
	if kind := condition.Type().kind; kind == IntKind || kind == PointerKind {
		e = e.withHint("test it with icmp first")
	}
	return e
}

// A castRule gives the kinds that a cast converts between.
type castRule struct {
	from, to TypeKind
	growth   int // +1 if the result must be wider, -1 if narrower, 0 if it may have any width
}

var castRules = [numOpcodes]castRule{
	Trunc: {IntKind, IntKind, -1}, ZExt: {IntKind, IntKind, +1}, SExt: {IntKind, IntKind, +1},
	FPTrunc: {FloatKind, FloatKind, -1}, FPExt: {FloatKind, FloatKind, +1},
	FPToUI: {FloatKind, IntKind, 0}, FPToSI: {FloatKind, IntKind, 0},
	UIToFP: {IntKind, FloatKind, 0}, SIToFP: {IntKind, FloatKind, 0},
	PtrToInt: {PointerKind, IntKind, 0}, PtrToAddr: {PointerKind, IntKind, 0}, IntToPtr: {IntKind, PointerKind, 0},
	AddrSpaceCast: {PointerKind, PointerKind, 0},
}

func (r castRule) allows(from, to *Type) bool {
	a, b := from.Scalar(), to.Scalar()
	hasKinds := a.kind == r.from && b.kind == r.to
	hasWidth := r.growth == 0 || r.growth == cmp.Compare(b.count, a.count)
	return hasKinds && hasWidth && sameLaneCount(from, to)
}

func (o *operation) checkCast() *Error {
	rule, from := castRules[o.op], o.typeOf(0)
	switch {
	case rule.allows(from, o.typ):
		return nil
	case from.Scalar().kind != rule.from || o.typ.Scalar().kind != rule.to:
		return o.wrongCast("it turns " + scalarKindWords[rule.from] + " into " + scalarKindWords[rule.to])
	case !sameLaneCount(from, o.typ):
		return o.wrongCast("it keeps the number of elements")
	case rule.growth < 0:
		return o.wrongCast("the result must be narrower")
	}
	return o.wrongCast("the result must be wider")
}

// checkBitCast lets a pointer change its address space, as LLVM did before 3.4.
func (v *verifier) checkBitCast(o *operation) *Error {
	from, to := o.typeOf(0), o.typ
	fromBits, toBits := v.layout.BitsOf(from), v.layout.BitsOf(to)
	switch {
	case fromBits == 0 || toBits == 0:
		return o.wrongCast("it converts only numbers, pointers and vectors")
	case (from.Scalar().kind == PointerKind) != (to.Scalar().kind == PointerKind):
		return o.wrongCast("it converts pointers only to pointers")
	case fromBits != toBits || from.scalable != to.scalable:
		sizes := spell.Count(fromBits, "bit") + " and " + spell.Count(toBits, "bit")
		return o.wrongCast("it needs equal sizes, and these are " + sizes)
	}
	return nil
}

func (o *operation) wrongCast(reason string) *Error {
	from := o.typeOf(0)
	e := mistake("%v cannot convert %v to %v: %v", o.op, from, o.typ, reason).withDefinition(o.operands[0])
	if from == o.typ {
		return e.withHint("no cast is needed")
	}
	var hint string
	for op := Trunc; op <= AddrSpaceCast; op++ {
		if op != PtrToAddr && op != BitCast && castRules[op].allows(from, o.typ) {
			if hint == "" {
				hint = "use " + op.String()
			} else {
				hint += " or " + op.String()
			}
		}
	}
	return e.withHint(hint)
}
