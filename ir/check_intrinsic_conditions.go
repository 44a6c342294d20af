package ir

import (
	"slices"
	"strconv"
)

// These are the conditions that intrinsicRuleTable puts on single intrinsics.

func hasEvenByteCount(call intrinsicCall) bool { return call.typ.Scalar().Bits()%16 == 0 }

func givesTwoBitsOrMore(call intrinsicCall) bool { return call.typ.Scalar() != I1 }

func givesMask(call intrinsicCall) bool { return call.typ.elem == I1 }

func givesWideEnoughIntegers(call intrinsicCall) bool {
	return call.typ.elem.kind == IntKind && call.typ.elem.Bits() >= 8
}

func givesPointerWidth(call intrinsicCall) bool {
	return call.typ == IntType(call.checker.module.layout.PointerBits())
}

func reducesEvenly(call intrinsicCall) bool {
	return call.typ.kind == VectorKind && call.typeOf(1).kind == VectorKind && call.typeOf(1).count%call.typ.count == 0
}

func hasCollector(call intrinsicCall) bool { return call.block.function.collector != "" }

func hasElementType(call intrinsicCall) bool {
	return call.Attributes().parameterWith("elementtype") >= 0 || call.checker.release < opaquePointers
}

func isInVariadicFunction(call intrinsicCall) bool {
	return call.block.function.valueType.variadic || call.checker.release < 21
}

func entersConvergent(call intrinsicCall) bool {
	f := call.block.function
	return call.block == f.blocks[0] && f.attributes.Function.Has("convergent")
}

func hasCoroutineInfo(call intrinsicCall) bool {
	info := stripPointerCasts(call.Args()[3])
	if variable, ok := info.(*Variable); ok {
		return variable.readOnly && !variable.IsDeclaration()
	}
	return info == Value(NewZero(Ptr))
}

// wrappedType returns the type of the function that a statepoint calls, or nil if it does not say.
func wrappedType(statepoint *Instruction) *Type {
	stated, _ := statepoint.Attributes().Param(2).Find("elementtype")
	if stated.Type == nil || stated.Type.kind != FunctionKind {
		return nil
	}
	return stated.Type
}

func wrapsCall(call intrinsicCall) bool {
	const countArgument, ownArguments = 3, 5
	if call.checker.release < opaquePointers { // what followed the arguments has since moved to bundles
		return true
	}
	wrapped := wrappedType(call.Instruction)
	count := call.number(countArgument)
	rest := call.Args()[ownArguments:]
	zero := NewZero(I32)
	if wrapped == nil || count > uint64(len(rest)) || !slices.Equal(rest[count:], []Value{zero, zero}) {
		return false
	}
	args := rest[:count]
	if wrapped.variadic {
		args = args[:min(len(args), len(wrapped.members))]
	}
	return slices.EqualFunc(args, wrapped.members, func(arg Value, param *Type) bool { return arg.Type() == param })
}

// statepointOf returns the statepoint whose own token a call takes, or nil.
func statepointOf(call intrinsicCall) *Instruction {
	if token := call.Args()[0]; intrinsicCalledBy(token) == "experimental.gc.statepoint" {
		return token.(*Instruction)
	}
	return nil
}

func givesWrappedResult(call intrinsicCall) bool {
	statepoint := statepointOf(call)
	return statepoint == nil || wrappedType(statepoint) == nil || wrappedType(statepoint).elem == call.typ
}

func relocatesLive(call intrinsicCall) bool {
	statepoint := statepointOf(call)
	if statepoint == nil {
		return true
	}
	live, isBundled := statepoint.bundle("gc-live")
	return !isBundled || max(call.number(1), call.number(2)) < uint64(len(live))
}

// stripPointerCasts is like stripCasts, but also looks through instructions. It gives up on a cycle, which
// unreachable code may have.
func stripPointerCasts(value Value) Value {
	for range maxNesting {
		in, ok := value.(*Instruction)
		if !ok {
			break
		}
		isMove := func(index Value) bool {
			constant, isConstant := index.(Constant)
			return !isConstant || !isZero(constant)
		}
		staysInPlace := in.op == GetElementPtr && !slices.ContainsFunc(in.operands[1:], isMove)
		if in.op != BitCast && in.op != AddrSpaceCast && !staysInPlace {
			break
		}
		value = in.operands[0]
	}
	return stripCasts(value)
}

func hasAddressMask(call intrinsicCall) bool {
	return call.typeOf(1).Scalar().Bits() == call.checker.module.layout.IndexBits(call.typ) || call.checker.release < 18
}

// marksAlloca checks the pointer of a lifetime marker. It accepts any in the older form, which also has a size,
// since LLVM drops such a call if its pointer is no alloca.
func marksAlloca(call intrinsicCall) bool {
	undefined, _ := call.Args()[0].(Undefined)
	return len(call.Args()) == 2 || undefined.poison || isMadeBy(call.Args()[0], Alloca)
}

func isRoot(call intrinsicCall) bool {
	slot := stripPointerCasts(call.Args()[0]).(*Instruction)
	metadata, isConstant := call.Args()[1].(Constant)
	return isConstant && (slot.elemType.kind == PointerKind || !isZero(metadata))
}

func isTrampolineOfFunction(call intrinsicCall) bool {
	_, isFunction := stripPointerCasts(call.Args()[1]).(*Function)
	return isFunction
}

func takesThreadLocal(call intrinsicCall) bool {
	global, ok := call.Args()[0].(Global)
	return ok && global.common().qualifiers[threadLocalQualifier] != "" || call.checker.release < 19
}

func escapesStaticAllocas(call intrinsicCall) bool {
	isNotStatic := func(arg Value) bool {
		local, _ := stripPointerCasts(arg).(*Instruction)
		if local == nil || local.op != Alloca {
			return arg != Value(NewZero(Ptr))
		}
		return len(local.operands) > 0 && !isIntConstant(local.operands[0], local.operands[0].Type())
	}
	return call.checker.localEscapeOf(call.block.function) == call.Instruction &&
		!slices.ContainsFunc(call.Args(), isNotStatic)
}

// localEscapeOf returns the first call of llvm.localescape in a function's entry block, or nil.
func (c *checker) localEscapeOf(f *Function) *Instruction {
	escape, known := c.localEscapes[f]
	if known {
		return escape
	}
	entry := f.blocks[0].instructions
	isEscape := func(in *Instruction) bool { return intrinsicCalledBy(in) == "localescape" }
	if i := slices.IndexFunc(entry, isEscape); i >= 0 {
		escape = entry[i]
	}
	c.localEscapes[f] = escape
	return escape
}

func recoversEscaped(call intrinsicCall) bool {
	escape := call.checker.localEscapeOf(stripPointerCasts(call.Args()[0]).(*Function))
	return escape != nil && call.number(2) < uint64(len(escape.Args()))
}

func recoversFromDefinition(call intrinsicCall) bool {
	f, isFunction := stripPointerCasts(call.Args()[0]).(*Function)
	return isFunction && !f.IsDeclaration()
}

func hasAlignedElements(call intrinsicCall) bool {
	size := call.number(3)
	for i, arg := range call.Args() {
		align, _ := call.Attributes().Param(i).Find("align")
		stated, _ := strconv.ParseUint(align.Value, 10, 64)
		if arg.Type().kind == PointerKind && stated < size {
			return false
		}
	}
	return isPowerOfTwo(size)
}

func isReturnedAtOnce(call intrinsicCall) bool {
	instructions := call.block.instructions
	ret := instructions[len(instructions)-1]
	if instructions[len(instructions)-2] != call.Instruction || ret.op != Ret {
		return false
	}
	if len(ret.operands) == 0 {
		return call.typ == Void
	}
	return ret.operands[0] == Value(call.Instruction)
}

func takesStatepoint(call intrinsicCall) bool {
	_, undefined := call.Args()[0].(Undefined)
	return undefined || isMadeBy(call.Args()[0], LandingPad) || statepointOf(call) != nil
}

func declaresOneScope(call intrinsicCall) bool {
	operand, _ := call.Args()[0].(MetadataOperand)
	list, _ := operand.Metadata.(*Node)
	return len(list.Fields()) == 1 && checkScopeList(list) == ""
}

func splicesWithin(call intrinsicCall) bool {
	index, length := call.constant(2).Int64(), int64(call.typ.count)
	return call.typ.scalable || -length <= index && index <= length
}
