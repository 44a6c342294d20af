package ir

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An intrinsicCall is a call that is known to have the intrinsic's signature, and constants where it must.
type intrinsicCall struct {
	*Instruction
	checker *checker
}

// theResult stands for the result where a rule takes the index of an argument.
const theResult = -1

func (call intrinsicCall) typeOf(index int) *Type {
	if index == theResult {
		return call.typ
	}
	return call.Args()[index].Type()
}

func (call intrinsicCall) constant(index int) ConstInt {
	return foldIntegers(call.Args()[index]).(ConstInt)
}

func (call intrinsicCall) number(index int) uint64 { return call.constant(index).low }

// An intrinsicRule returns what a call needs and lacks, or "".
type intrinsicRule func(call intrinsicCall) (needs string)

func needing(needs string, holds func(call intrinsicCall) bool) intrinsicRule {
	return func(call intrinsicCall) string {
		if holds(call) {
			return ""
		}
		return needs
	}
}

func atMost(index int, most uint64, what string) intrinsicRule {
	needs := mistake("%v from 0 to %v as argument %v", what, most, index+1).Message
	return needing(needs, func(call intrinsicCall) bool {
		return index >= len(call.Args()) || call.number(index) <= most
	})
}

func lanesOf(index int, class typeClass) intrinsicRule {
	return needing("elements that are each "+class.name, func(call intrinsicCall) bool {
		return class.contains(call.typeOf(index).Scalar())
	})
}

func shapedAsResult(index int) intrinsicRule {
	needs := mistake("as many elements in its result as in argument %v", index+1).Message
	return needing(needs, func(call intrinsicCall) bool { return sameShape(call.typ, call.typeOf(index)) })
}

// convertsAs holds an intrinsic to the rule of a cast.
func convertsAs(op Opcode) intrinsicRule {
	return needing("types that "+op.String()+" could convert", func(call intrinsicCall) bool {
		return castRules[op].allows(call.typeOf(0), call.typ)
	})
}

func allocaAt(index int) intrinsicRule {
	return needing(mistake("an alloca as argument %v", index+1).Message, func(call intrinsicCall) bool {
		return isMadeBy(stripPointerCasts(call.Args()[index]), Alloca)
	})
}

func resultOf(op Opcode) intrinsicRule {
	return needing("the result of a "+op.String(), func(call intrinsicCall) bool { return isMadeBy(call.Args()[0], op) })
}

func bundled(tag string) intrinsicRule {
	return needing(`a "`+tag+`" operand bundle`, func(call intrinsicCall) bool {
		_, has := call.bundle(tag)
		return has
	})
}

// alignmentAt checks the argument that masked loads and stores had before LLVM 22.
func alignmentAt(index int, allowsZero bool) intrinsicRule {
	return needing("an alignment that is a power of two", func(call intrinsicCall) bool {
		if call.typeOf(index) != I32 {
			return true
		}
		return isPowerOfTwo(call.number(index)) || allowsZero && call.number(index) == 0
	})
}

func scaleBelow(spareBits int) intrinsicRule {
	return needing("a scale that fits the width of its operands", func(call intrinsicCall) bool {
		return call.number(2) <= uint64(call.typ.Scalar().Bits()-spareBits)
	})
}

func intrinsicRuleTable() map[string][]intrinsicRule {
	table := map[string][]intrinsicRule{
		"bswap": {needing("an even number of bytes", func(call intrinsicCall) bool {
			return call.typ.Scalar().Bits()%16 == 0
		})},
		"prefetch":                 {atMost(1, 1, "a read or write flag"), atMost(2, 3, "a locality"), atMost(3, 1, "a cache type")},
		"is.fpclass vp.is.fpclass": {atMost(1, allFloatClasses, "a mask of classes")},
		"smul.fix smul.fix.sat sdiv.fix sdiv.fix.sat":       {scaleBelow(1)},
		"umul.fix umul.fix.sat udiv.fix udiv.fix.sat":       {scaleBelow(0)},
		"lrint llrint lround llround fptosi.sat fptoui.sat": {shapedAsResult(0)},
		"scmp ucmp": {shapedAsResult(0), needing("a result of at least 2 bits", func(call intrinsicCall) bool {
			return call.typ.Scalar() != I1
		})},
		"ptrmask": {lanesOf(0, onePointer), shapedAsResult(1), needing("a mask as wide as an address", hasAddressMask)},

		"lifetime.start lifetime.end": {needing("an alloca or poison as its pointer", marksAlloca)},
		"stackprotector":              {allocaAt(1)},
		"gcroot":                      {allocaAt(0), needing("constant metadata, and a pointer in its alloca if that is null", isRoot)},
		"gcroot gcread gcwrite experimental.gc.statepoint": {needing(`a function that names a collector, as in gc "shadow-stack"`,
			func(call intrinsicCall) bool { return call.block.function.collector != "" })},
		"va_start": {needing("a variadic function to stand in", func(call intrinsicCall) bool {
			return call.block.function.valueType.variadic || call.checker.release < 21
		})},
		"init.trampoline":     {needing("a function as argument 2", isTrampolineOfFunction)},
		"threadlocal.address": {needing("a thread_local global", takesThreadLocal)},
		"localescape":         {needing("to be in the entry block, with allocas of that block", escapesStaticAllocas)},
		"localrecover":        {needing("a function defined in this module as argument 1", recoversFromDefinition)},
		"memcpy.element.unordered.atomic memmove.element.unordered.atomic memset.element.unordered.atomic": {
			needing("an element size that is a power of two, and pointers with at least that align", hasAlignedElements),
		},
		"experimental.guard experimental.deoptimize":      {bundled("deopt")},
		"experimental.deoptimize":                         {needing("its result to be returned at once", isReturnedAtOnce)},
		"experimental.gc.result experimental.gc.relocate": {needing("the token of a statepoint", takesStatepoint)},
		"experimental.gc.statepoint preserve.array.access.index preserve.struct.access.index": {
			needing("elementtype on its pointer", func(call intrinsicCall) bool {
				return call.Attributes().parameterWith("elementtype") >= 0 || call.checker.release < opaquePointers
			}),
		},
		"experimental.noalias.scope.decl": {needing("a list of one scope", declaresOneScope)},

		"call.preallocated.arg call.preallocated.teardown": {needing("the token of llvm.call.preallocated.setup",
			func(call intrinsicCall) bool { return intrinsicCalledBy(call.Args()[0]) == "call.preallocated.setup" })},
		"callbr.landingpad":                    {resultOf(CallBr)},
		"eh.exceptioncode eh.exceptionpointer": {resultOf(CatchPad)},
		"get.dynamic.area.offset": {needing("a result as wide as a pointer", func(call intrinsicCall) bool {
			return call.typ == IntType(call.checker.module.layout.PointerBits())
		})},
		"coro.id": {needing("null or a constant global as argument 4", func(call intrinsicCall) bool {
			info := stripPointerCasts(call.Args()[3])
			variable, isVariable := info.(*Variable)
			return info == Value(NewZero(Ptr)) || isVariable && variable.readOnly && !variable.IsDeclaration()
		})},
		"experimental.convergence.entry": {needing("the entry block of a convergent function", func(call intrinsicCall) bool {
			f := call.block.function
			return call.block == f.blocks[0] && f.attributes.Function.Has("convergent")
		})},
		"experimental.convergence.loop": {bundled("convergencectrl")},

		"experimental.vector.match vector.partial.reduce.add": {lanesOf(0, oneInteger)},
		"vector.partial.reduce.add vector.partial.reduce.fadd": {needing("a second vector that is some times as long as the first",
			func(call intrinsicCall) bool {
				return call.typeOf(1).kind == VectorKind && call.typeOf(1).count%call.typ.count == 0
			})},
		"masked.load":    {alignmentAt(1, false)},
		"masked.store":   {alignmentAt(2, false)},
		"masked.gather":  {alignmentAt(1, true)},
		"masked.scatter": {alignmentAt(2, true)},
		"vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor": {lanesOf(0, oneInteger)},
		"vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin":              {lanesOf(0, oneInteger)},
		"vector.reduce.fadd vector.reduce.fmul vector.reduce.fmax vector.reduce.fmin":              {lanesOf(theResult, anyFloats)},
		"get.active.lane.mask": {needing("a vector of i1 as its result", func(call intrinsicCall) bool {
			return call.typ.elem == I1
		})},
		"stepvector": {needing("a vector of integers of at least 8 bits", func(call intrinsicCall) bool {
			return call.typ.elem.kind == IntKind && call.typ.elem.Bits() >= 8
		})},
		"vector.extract": {subvector(theResult, 0, 1)},
		"vector.insert":  {subvector(1, 0, 2)},
		"vector.splice experimental.vector.splice": {needing("an index within its vectors", splicesWithin)},

		"matrix.transpose":          {matrixShape(theResult, 1, 2)},
		"matrix.multiply":           {matrixShape(0, 2, 3), matrixShape(1, 3, 4), matrixShape(theResult, 2, 4)},
		"matrix.column.major.load":  {matrixShape(theResult, 3, 4)},
		"matrix.column.major.store": {matrixShape(0, 4, 5)},
	}
	for op := Trunc; op <= IntToPtr; op++ {
		table["vp."+op.String()+" experimental.constrained."+op.String()] = []intrinsicRule{convertsAs(op)}
	}
	return table
}

var intrinsicRules = sync.OnceValue(func() map[string][]intrinsicRule {
	byName := map[string][]intrinsicRule{}
	table := intrinsicRuleTable()
	for _, names := range slices.Sorted(maps.Keys(table)) {
		for name := range strings.FieldsSeq(names) {
			byName[name] = append(byName[name], table[names]...)
		}
	}
	return byName
})

// stripPointerCasts is stripCasts for instructions too. It gives up on a cycle, which unreachable code may have.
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

// marksAlloca passes the form with a size, whose calls on other pointers LLVM drops.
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
	entry := call.block.function.blocks[0]
	return call.block == entry && !slices.ContainsFunc(call.Args(), func(arg Value) bool {
		return arg != Value(NewZero(Ptr)) && !isMadeBy(stripPointerCasts(arg), Alloca)
	})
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
	return instructions[len(instructions)-2] == call.Instruction && ret.op == Ret &&
		call.typ == call.block.function.valueType.elem && (call.typ == Void || ret.operands[0] == Value(call.Instruction))
}

func takesStatepoint(call intrinsicCall) bool {
	token := call.Args()[0]
	_, undefined := token.(Undefined)
	return undefined || isMadeBy(token, LandingPad) || intrinsicCalledBy(token) == "experimental.gc.statepoint"
}

func declaresOneScope(call intrinsicCall) bool {
	operand, _ := call.Args()[0].(MetadataOperand)
	list, _ := operand.Metadata.(*Node)
	return len(list.Fields()) == 1 && checkScopeList(list) == ""
}

// subvector checks a vector that lies within another, at an index.
func subvector(part, whole, index int) intrinsicRule {
	return func(call intrinsicCall) string {
		inner, outer, start := call.typeOf(part), call.typeOf(whole), call.number(index)
		switch {
		case inner.elem != outer.elem:
			return "two vectors with the same type of element"
		case start%inner.count != 0:
			return "an index that is a multiple of the shorter vector's length"
		case inner.scalable == outer.scalable && (start >= outer.count || start+inner.count > outer.count):
			return "a part that lies within the whole vector"
		}
		return ""
	}
}

func splicesWithin(call intrinsicCall) bool {
	index, length := call.constant(2).Int64(), int64(call.typ.count)
	return call.typ.scalable || -length <= index && index <= length
}

func matrixShape(matrix, rows, columns int) intrinsicRule {
	return needing("vectors whose lengths are the rows times the columns", func(call intrinsicCall) bool {
		return call.typeOf(matrix).count == call.number(rows)*call.number(columns)
	})
}
