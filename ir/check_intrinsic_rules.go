package ir

import (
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

// needing makes a rule of a condition, and of the words for what a call needs if that fails.
func needing(needs string, holds func(call intrinsicCall) bool) intrinsicRule {
	return func(call intrinsicCall) string {
		if holds(call) {
			return ""
		}
		return needs
	}
}

func atMost(index int, most uint64, what string) intrinsicRule {
	needs := phrase("%v from 0 to %v as argument %v", what, most, index+1)
	return needing(needs, func(call intrinsicCall) bool {
		return index >= len(call.Args()) || call.number(index) <= most
	})
}

func lanesOf(index int, class typeClass) intrinsicRule {
	return needing("elements that are each "+class.name, func(call intrinsicCall) bool {
		return class.contains(call.typeOf(index).Scalar())
	})
}

func sameLaneCountAsResult(index int) intrinsicRule {
	needs := phrase("as many elements in its result as in argument %v", index+1)
	return needing(needs, func(call intrinsicCall) bool { return sameLaneCount(call.typ, call.typeOf(index)) })
}

// convertsAs holds an intrinsic to the rule of a cast.
func convertsAs(op Opcode) intrinsicRule {
	return needing("types that "+op.String()+" could convert", func(call intrinsicCall) bool {
		return castRules[op].allows(call.typeOf(0), call.typ)
	})
}

func allocaAt(index int) intrinsicRule {
	return needing(phrase("an alloca as argument %v", index+1), func(call intrinsicCall) bool {
		return isMadeBy(stripPointerCasts(call.Args()[index]), Alloca)
	})
}

func resultOf(op Opcode) intrinsicRule {
	return needing("the result of a "+op.String(), func(call intrinsicCall) bool {
		return isMadeBy(call.Args()[0], op)
	})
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

func matrixDimensions(matrix, rows, columns int) intrinsicRule {
	return needing("vectors whose lengths are the rows times the columns", func(call intrinsicCall) bool {
		return call.typeOf(matrix).count == call.number(rows)*call.number(columns)
	})
}

func strideCovers(stride, rows int) intrinsicRule {
	return needing("a stride of at least the number of rows", func(call intrinsicCall) bool {
		constant, isConstant := call.Args()[stride].(ConstInt)
		return !isConstant || constant.low >= call.number(rows)
	})
}

func tokenOf(name string) intrinsicRule {
	return needing("the token of llvm."+name, func(call intrinsicCall) bool {
		return intrinsicCalledBy(call.Args()[0]) == name
	})
}

// A ruleRow gives a rule to some intrinsics. Those of one intrinsic apply in order, so each may rely on the earlier.
type ruleRow struct {
	names string
	rule  intrinsicRule
}

func intrinsicRuleTable() []ruleRow {
	table := []ruleRow{
		{"bswap", needing("an even number of bytes", hasEvenByteCount)},
		{"is.fpclass vp.is.fpclass", atMost(1, allFloatClasses, "a mask of classes")},
		{"smul.fix smul.fix.sat sdiv.fix sdiv.fix.sat", scaleBelow(1)},
		{"umul.fix umul.fix.sat udiv.fix udiv.fix.sat", scaleBelow(0)},
		{"lrint llrint lround llround scmp ucmp", sameLaneCountAsResult(0)},
		{"scmp ucmp", needing("a result of at least 2 bits", givesTwoBitsOrMore)},

		{"prefetch", atMost(1, 1, "a read or write flag")},
		{"prefetch", atMost(2, 3, "a locality")},
		{"prefetch", atMost(3, 1, "a cache type")},
		{"ptrmask", lanesOf(0, onePointer)},
		{"ptrmask", sameLaneCountAsResult(1)},
		{"ptrmask", needing("a mask as wide as an address", hasAddressMask)},
		{"threadlocal.address", needing("a thread_local global", takesThreadLocal)},
		{"memcpy.element.unordered.atomic memmove.element.unordered.atomic memset.element.unordered.atomic",
			needing("an element size that is a power of two, and at least that align", hasAlignedElements)},
		{"experimental.noalias.scope.decl", needing("a list of one scope", declaresOneScope)},
		{"experimental.gc.statepoint preserve.array.access.index preserve.struct.access.index",
			needing("elementtype on its pointer", hasElementType)},

		{"lifetime.start lifetime.end", needing("an alloca or poison as its pointer", marksAlloca)},
		{"stackprotector", allocaAt(1)},
		{"va_start", needing("a variadic function to stand in", isInVariadicFunction)},
		{"get.dynamic.area.offset", needing("a result as wide as a pointer", givesPointerWidth)},
		{"init.trampoline", needing("a function as argument 2", isTrampolineOfFunction)},
		{"localescape", needing("one call, in the entry block, with allocas of fixed size", escapesStaticAllocas)},
		{"localrecover", needing("a function defined in this module as argument 1", recoversFromDefinition)},
		{"localrecover", needing("the index of an argument of that function's llvm.localescape", recoversEscaped)},
		{"call.preallocated.arg call.preallocated.teardown", tokenOf("call.preallocated.setup")},
		{"callbr.landingpad", resultOf(CallBr)},
		{"eh.exceptioncode eh.exceptionpointer", resultOf(CatchPad)},
		{"coro.id", needing("null or a constant global as argument 4", hasCoroutineInfo)},
		{"experimental.convergence.entry", needing("the entry block of a convergent function", entersConvergent)},
		{"experimental.convergence.loop", bundled("convergencectrl")},

		{"gcroot", allocaAt(0)},
		{"gcroot", needing("constant metadata, and a pointer in its alloca if that is null", isRoot)},
		{"gcroot gcread gcwrite experimental.gc.statepoint",
			needing(`a function that names a collector, as in gc "shadow-stack"`, hasCollector)},
		{"experimental.gc.statepoint", atMost(4, 3, "flags")},
		{"experimental.gc.statepoint", needing("its callee's arguments, their count, and then two zeros", wrapsCall)},
		{"experimental.gc.result experimental.gc.relocate", needing("the token of a statepoint", takesStatepoint)},
		{"experimental.gc.result", needing("the result type of its statepoint's callee", givesWrappedResult)},
		{"experimental.gc.relocate", lanesOf(theResult, onePointer)},
		{"experimental.gc.relocate", needing(`indices into its statepoint's "gc-live" bundle`, relocatesLive)},
		{"experimental.guard experimental.deoptimize", bundled("deopt")},
		{"experimental.deoptimize", needing("its result to be returned at once", isReturnedAtOnce)},

		{"masked.load", alignmentAt(1, false)},
		{"masked.store", alignmentAt(2, false)},
		{"masked.gather", alignmentAt(1, true)},
		{"masked.scatter", alignmentAt(2, true)},
		{`vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor
			vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin
			vector.partial.reduce.add experimental.vector.match`, lanesOf(0, oneInteger)},
		{"vector.reduce.fadd vector.reduce.fmul vector.reduce.fmax vector.reduce.fmin", lanesOf(theResult, anyFloats)},
		{"vector.partial.reduce.add vector.partial.reduce.fadd",
			needing("a second vector that is some times as long as the first", reducesEvenly)},
		{"get.active.lane.mask", needing("a vector of i1 as its result", givesMask)},
		{"stepvector", needing("a vector of integers of at least 8 bits", givesWideEnoughIntegers)},
		{"vector.extract", subvector(theResult, 0, 1)},
		{"vector.insert", subvector(1, 0, 2)},
		{"vector.splice experimental.vector.splice vector.splice.left vector.splice.right experimental.vp.splice",
			needing("an index within its vectors", splicesWithin)},

		{"matrix.transpose", matrixDimensions(theResult, 1, 2)},
		{"matrix.multiply", matrixDimensions(0, 2, 3)},
		{"matrix.multiply", matrixDimensions(1, 3, 4)},
		{"matrix.multiply", matrixDimensions(theResult, 2, 4)},
		{"matrix.column.major.load", matrixDimensions(theResult, 3, 4)},
		{"matrix.column.major.store", matrixDimensions(0, 4, 5)},
		{"matrix.column.major.load", strideCovers(1, 3)},
		{"matrix.column.major.store", strideCovers(2, 4)},
	}
	for op := Trunc; op <= IntToPtr; op++ {
		table = append(table, ruleRow{"vp." + op.String() + " experimental.constrained." + op.String(), convertsAs(op)})
	}
	return table
}

var intrinsicRules = sync.OnceValue(func() map[string][]intrinsicRule {
	byName := map[string][]intrinsicRule{}
	for _, row := range intrinsicRuleTable() {
		for name := range strings.FieldsSeq(row.names) {
			byName[name] = append(byName[name], row.rule)
		}
	}
	return byName
})
