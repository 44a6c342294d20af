package ir

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/support/spell"
)

func (c *checker) checkInstruction(in *Instruction) *Error {
	return cmp.Or(c.checkOperation(in), c.checkFastMath(in), c.checkConstantsOf(in), c.checkAttachments(in))
}

func (c *checker) checkOperation(in *Instruction) *Error {
	switch in.op {
	case Call, Invoke, CallBr:
		return c.checkCall(in)
	case Load, Store, Fence, CmpXchg, AtomicRMW:
		if in.details != nil {
			return cmp.Or(checkOrderings(in), c.checkAtomicType(in))
		}
	case Alloca:
		return c.checkAlloca(in)
	case GetElementPtr:
		if in.elemType.kind == StructKind && c.isScalable(in.elemType) {
			return mistake("getelementptr cannot step over %v, a struct that holds a scalable vector", in.elemType)
		}
	case ShuffleVector:
		mask := in.operands[2].(Constant)
		if _, undefined := mask.(Undefined); mask.Type().scalable && !undefined && !isZero(mask) {
			return mistake("shufflevector on scalable vectors needs a mask of zeroinitializer or poison")
		}
	case BitCast, AddrSpaceCast, PtrToAddr:
		return c.checkPointerCast(in.op, in.operands[0].Type(), in.typ)
	}
	return nil
}

func (c *checker) checkFastMath(in *Instruction) *Error {
	switch {
	case !in.Has(fastMath) || in.op == FCmp:
		return nil
	case !holdsOnlyFloats(in.typ):
		return mistake("fast-math flags need a floating-point result, but this %v gives %v", in.op, in.typ)
	case (in.op == UIToFP || in.op == SIToFP) && c.release < nextRelease:
		return mistake("%v takes no fast-math flags", in.op)
	}
	return nil
}

func (c *checker) checkPointerCast(op Opcode, from, to *Type) *Error {
	switch isPointer := from.Scalar().kind == PointerKind; {
	case op == BitCast && isPointer && from.Scalar() != to.Scalar():
		return c.since(3.4, mistake("bitcast cannot convert %v to %v; use addrspacecast", from, to))
	case op == AddrSpaceCast && from == to:
		return mistake("addrspacecast must change the address space, but both types are %v", from)
	case op == PtrToAddr && to.Scalar().Bits() != c.module.layout.IndexBits(from):
		return mistake("ptrtoaddr must give i%v, the width of an address, not %v", c.module.layout.IndexBits(from), to)
	}
	return nil
}

// checkConstantsOf checks the expressions among a user's operands.
func (c *checker) checkConstantsOf(user User) *Error {
	for _, operand := range user.Operands() {
		if e := c.checkConstant(operand); e != nil {
			return e
		}
	}
	return nil
}

func (c *checker) checkConstant(value Value) *Error {
	composite, ok := value.(*Composite)
	if !ok {
		return nil
	}
	for _, operand := range composite.operands {
		if e := c.checkConstant(operand); e != nil {
			return e
		}
	}
	if composite.op.IsCast() {
		return c.checkPointerCast(composite.op, composite.operands[0].Type(), composite.typ)
	}
	return nil
}

func (c *checker) checkAlloca(in *Instruction) *Error {
	t := in.elemType
	differs := func(field *Type) bool { return field != t.members[0] }
	switch {
	case t.kind == StructKind && c.isScalable(t) && slices.ContainsFunc(t.members, differs):
		return mistake("alloca needs a type that has a size, but %v mixes a scalable vector with other types", t)
	case t.kind == TargetKind && t.name == "x86_amx":
		return mistake("alloca cannot hold x86_amx")
	case !in.Has(swiftError):
		return nil
	case in.elemType.kind != PointerKind:
		return mistake("a swifterror alloca must hold a pointer, not %v", in.elemType)
	case len(in.operands) > 0 && in.operands[0] != Value(NewInt(in.operands[0].Type(), 1)):
		return mistake("a swifterror alloca must hold just one pointer")
	}
	return checkSwiftErrorUses(in)
}

// checkOrderings checks the orderings of a fence, cmpxchg or atomicrmw. The verifier checks those of loads and stores.
func checkOrderings(in *Instruction) *Error {
	orderings := in.details.orderings
	switch {
	case in.op == Fence && (orderings[0] == "unordered" || orderings[0] == "monotonic"):
		return mistake("a fence cannot have %v ordering; use acquire, release, acq_rel or seq_cst", orderings[0])
	case (in.op == CmpXchg || in.op == AtomicRMW) && slices.Contains(orderings, "unordered"):
		return mistake("%v cannot have unordered ordering; the weakest is monotonic", in.op)
	case in.op == CmpXchg && (orderings[1] == "release" || orderings[1] == "acq_rel"):
		return mistake("the failure ordering of cmpxchg cannot be %v: a failed exchange stores nothing", orderings[1])
	}
	return nil
}

func (c *checker) checkAtomicType(in *Instruction) *Error {
	var t *Type
	switch in.op {
	case Fence:
		return nil
	case Load:
		t = in.typ
	case Store:
		t = in.operands[0].Type()
	default:
		t = in.operands[1].Type()
	}
	what := in.op.String()
	isPlainAccess := in.op == Load || in.op == Store
	if isPlainAccess {
		what = "an atomic " + what
	}
	switch width := c.module.layout.BitsOf(t); {
	case isPlainAccess && in.align == 0:
		return mistake("%v needs an explicit alignment, as in 'align %v'", what, c.module.layout.StoreSize(t))
	case t.scalable || t.kind == TargetKind:
		return mistake("%v cannot have the type %v", what, t)
	case in.op == AtomicRMW && t.kind == VectorKind && in.Operation()[0] != 'f' && c.release < nextRelease:
		return mistake("atomicrmw %v cannot have the vector type %v", in.Operation(), t)
	case width < 8 || !isPowerOfTwo(width):
		return mistake("%v needs a size in bytes that is a power of two, but %v has %v",
			what, t, spell.Count(width, "bit"))
	}
	return nil
}
