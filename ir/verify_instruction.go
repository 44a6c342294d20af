package ir

import (
	"cmp"
	"slices"
	"strings"
)

// checkInstruction checks all that does not depend on where an instruction stands in its function.
func (v *verifier) checkInstruction(in *Instruction) *Error {
	for i := range in.operands {
		if e := v.checkOperand(in, i); e != nil {
			return e
		}
	}
	if e := v.checkTypes(in); e != nil {
		return e
	}
	mayBeUnsized := in.typ == Void && !in.mustHaveResult() || in.typ == tokenType && in.mayMakeToken()
	if mayBeUnsized {
		return nil
	}
	return v.needSize(in.op, in.typ)
}

func (in *Instruction) mustHaveResult() bool {
	return !in.op.IsTerminator() && in.op != Call && in.op != Store && in.op != Fence
}

func (in *Instruction) mayMakeToken() bool {
	return callsIntrinsic(in) || in.op.isPad()
}

// hasInBundle reports whether an operand that is not a block belongs to an operand bundle.
func (in *Instruction) hasInBundle(index int) bool {
	return in.IsCall() && index > in.details.arguments
}

// takesBlockAt reports whether an operand is meant to be a block.
func (in *Instruction) takesBlockAt(index int) bool {
	switch in.op {
	case Br:
		return index > 0 || len(in.operands) == 1
	case Switch, Phi:
		return index%2 == 1
	case IndirectBr, CatchSwitch, CatchRet, CleanupRet:
		return index > 0
	case Invoke, CallBr:
		first := 1 + in.details.arguments
		for _, bundle := range in.details.bundles {
			first += bundle.count
		}
		return index >= first
	}
	return false
}

// checkOperand checks that an operand is the sort of thing that may stand in its place.
func (v *verifier) checkOperand(in *Instruction, index int) *Error {
	operand := in.operands[index]
	block, isBlock := operand.(*Block)
	switch wantsBlock := in.takesBlockAt(index); {
	case wantsBlock && !isBlock:
		return wrongType(in.op, "a block", operand)
	case wantsBlock && block.function != in.block.function:
		return mistake("%v is not a block of %v", block, in.block.function)
	case wantsBlock:
		return nil
	case operand.Type() == labelType:
		return mistake("%v needs a value, but %v is a block", in.op, operand).withDefinition(operand)
	case operand.Type() == Void:
		return mistake("%v needs a value, but %v gives none", in.op, operand).withDefinition(operand)
	case operand.Type() == metadataType && !callsIntrinsic(in) && !in.hasInBundle(index):
		return mistake("%v needs a value, but has metadata, which only intrinsics take", in.op)
	}
	isCallee := index == 0 && in.IsCall()
	switch operand := operand.(type) {
	case *InlineAsm:
		if !isCallee {
			return mistake("inline assembly can only be called")
		}
	case *Function:
		if !isCallee && !in.hasInBundle(index) {
			return v.checkConstant(operand)
		}
	case Constant:
		return v.checkConstant(operand)
	}
	return nil
}

func (v *verifier) checkTypes(in *Instruction) *Error {
	switch in.op {
	case Ret:
		return checkReturn(in)
	case Br:
		if len(in.operands) > 1 && in.operands[0].Type() != I1 {
			return wrongCondition(in.op, in.operands[0])
		}
	case Switch:
		return checkSwitch(in)
	case IndirectBr, VAArg:
		return needPointer(in, 0)
	case Call, Invoke, CallBr:
		return v.checkCall(in)
	case Alloca:
		if len(in.operands) > 0 && in.operands[0].Type().kind != IntKind {
			return wrongType(in.op, "an integer count", in.operands[0])
		}
		return v.needSize(in.op, in.elemType)
	case Load:
		return cmp.Or(needPointer(in, 0), checkAtomicAccess(in, in.typ, "release", "acq_rel"))
	case Store:
		atomicity := checkAtomicAccess(in, in.operands[0].Type(), "acquire", "acq_rel")
		return cmp.Or(needPointer(in, 1), v.needSizedOperand(in, 0), atomicity)
	case CmpXchg:
		return cmp.Or(needPointer(in, 0), checkExchange(in))
	case AtomicRMW:
		return cmp.Or(needPointer(in, 0), checkReadModifyWrite(in))
	case Phi:
		return checkPhiTypes(in)
	case LandingPad:
		return checkClauses(in)
	case Resume:
		return v.needSizedOperand(in, 0)
	case CatchSwitch, CatchRet, CleanupRet, CatchPad, CleanupPad:
		if in.operands[0].Type() != tokenType {
			return wrongType(in.op, "a token", in.operands[0])
		}
	case Unreachable, Fence:
	default:
		o := in.asOperation()
		return v.checkOperation(&o)
	}
	return nil
}

func (in *Instruction) asOperation() operation {
	o := operation{op: in.op, predicate: in.predicate, typ: in.typ, elemType: in.elemType, operands: in.operands}
	if in.details != nil {
		o.indices = in.details.indices
	}
	return o
}

// needSizedOperand looks only for a token: any other unsized value is reported where it is made.
func (v *verifier) needSizedOperand(in *Instruction, index int) *Error {
	if in.operands[index].Type() == tokenType {
		return v.needSize(in.op, tokenType)
	}
	return nil
}

func needPointer(in *Instruction, index int) *Error {
	operand := in.operands[index]
	if operand.Type().kind == PointerKind {
		return nil
	}
	e := wrongType(in.op, "a pointer", operand)
	switch {
	case in.op == Store && in.operands[0].Type().kind == PointerKind:
		e = e.withHint("the value comes first, then the address")
	case operand.Type().kind == IntKind:
		e = e.withHint("inttoptr makes an address from an integer")
	}
	return e
}

func checkReturn(in *Instruction) *Error {
	f := in.block.function
	switch want := f.valueType.elem; {
	case len(in.operands) == 0 && want != Void:
		return mistake("%v must return %v, but this ret gives no value", f, want).withDefinition(f)
	case len(in.operands) > 0 && in.operands[0].Type() != want:
		return mistake("%v must return %v, but this ret gives %v", f, want, in.operands[0].Type()).withDefinition(f)
	}
	return nil
}

func checkSwitch(in *Instruction) *Error {
	tested := in.operands[0]
	if tested.Type().kind != IntKind {
		return wrongType(in.op, "an integer", tested)
	}
	targets := make(map[ConstInt]Value, len(in.operands)/2)
	for arm := range slices.Chunk(in.operands[2:], 2) {
		label, constant := arm[0].(ConstInt)
		switch {
		case arm[0].Type() != tested.Type():
			return mistake("switch tests %v, which is %v, but the case %v is %v",
				tested, tested.Type(), arm[0], arm[0].Type())
		case !constant:
			return mistake("switch needs a plain number for each case, but has %v", arm[0]).withDefinition(arm[0])
		case targets[label] != nil:
			return mistake("switch has the case %v twice, for %v and for %v", label, targets[label], arm[1])
		}
		targets[label] = arm[1]
	}
	return nil
}

func checkPhiTypes(phi *Instruction) *Error {
	for entry := range slices.Chunk(phi.operands, 2) {
		if entry[0].Type() != phi.typ {
			return wrongType(Phi, phi.typ, entry[0])
		}
	}
	return nil
}

func checkClauses(pad *Instruction) *Error {
	if len(pad.operands) == 0 && !pad.Has(Cleanup) {
		return mistake("landingpad needs cleanup, or a catch or filter clause")
	}
	for _, clause := range pad.operands {
		t := clause.Type()
		if t.kind == ArrayKind {
			t = t.elem
		}
		if _, constant := clause.(Constant); !constant || t.kind != PointerKind {
			return wrongType(pad.op, "a constant pointer to catch or a constant array of them to filter", clause)
		}
	}
	return nil
}

// checkAtomicAccess checks a load or store of a type, if it is atomic. It may not have the forbidden orderings.
func checkAtomicAccess(in *Instruction, t *Type, forbidden ...string) *Error {
	switch {
	case in.details == nil || len(in.details.orderings) == 0:
		return nil
	case t.IsAggregate():
		return mistake("an atomic %v needs a number, a pointer or a vector, but has %v", in.op, t)
	case slices.Contains(forbidden, in.details.orderings[0]):
		return mistake("an atomic %v cannot have %v ordering", in.op, in.details.orderings[0])
	}
	return nil
}

func checkExchange(in *Instruction) *Error {
	o, t := in.asOperation(), in.operands[1].Type()
	if t.kind != IntKind && t.kind != PointerKind {
		return wrongType(in.op, "an integer or a pointer", in.operands[1])
	}
	return cmp.Or(o.needAlike(1, 2), o.needResult(StructType(false, t, I1)))
}

func checkReadModifyWrite(in *Instruction) *Error {
	o := in.asOperation()
	name, value := in.details.operation, in.operands[1]
	kind := IntKind
	if found := value.Type().Scalar().kind; name == "xchg" && scalarKindWords[found] != "" {
		kind = found
	} else if strings.HasPrefix(name, "f") {
		kind = FloatKind
	}
	if value.Type().Scalar().kind != kind {
		return wrongType(in.op, scalarKindWords[kind]+" for "+name, value)
	}
	return o.needResult(value.Type())
}
