package compile

import (
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// A rule says which types an intrinsic takes in one place. The translations rely on these having been checked.
type rule struct {
	description string // finishes "argument 2 should be ..."
	admits      func(t *ir.Type, call *ir.Instruction) bool
}

// Rules about a type by itself.
var (
	anything    = typeRule("anything", func(*ir.Type) bool { return true })
	nothing     = ofKind("void", ir.VoidKind)
	pointer     = ofKind("a pointer", ir.PointerKind)
	integer     = ofKind("an integer", ir.IntKind)
	floatNumber = ofKind("a floating-point number", ir.FloatKind)
	vector      = ofKind("a vector", ir.VectorKind)

	pointers = typeRule("a pointer, or a vector of them", func(t *ir.Type) bool {
		return t.Scalar().Kind() == ir.PointerKind
	})
	numbers = typeRule("a vector of numbers", func(t *ir.Type) bool {
		return t.Kind() == ir.VectorKind && t.Elem().Kind() != ir.PointerKind
	})
	checkedPointer = typeRule("{ ptr, i1 }", func(t *ir.Type) bool { return t == ir.StructType(false, ir.Ptr, ir.I1) })
)

// Rules that relate a type to the call's result.
var (
	integers = lanesOf("an integer, or a vector of them as long as the result", ir.IntKind)
	floats   = lanesOf("a floating-point number, or a vector of them as long as the result", ir.FloatKind)
	booleans = callRule("i1, or a vector of them", func(t *ir.Type, call *ir.Instruction) bool {
		return integers.admits(t, call) && t.Scalar() == ir.I1
	})
	// One exponent may serve all the lanes.
	exponent = callRule("an integer", func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.IntKind || integers.admits(t, call)
	})
	asResult = callRule("of the result's type", func(t *ir.Type, call *ir.Instruction) bool {
		return t == call.Type()
	})
	vectorOfResult = callRule("a vector of the result's type", func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.VectorKind && t.Elem() == call.Type()
	})
	vectorOfResultLanes = callRule("a vector whose lanes are of the same type as the result's",
		func(t *ir.Type, call *ir.Instruction) bool {
			return t.Kind() == ir.VectorKind && t.Elem() == call.Type().Scalar()
		})
)

// Rules that relate a type to the call's first argument.
var (
	asFirst = callRule("of the first argument's type", func(t *ir.Type, call *ir.Instruction) bool {
		return t == call.Args()[0].Type()
	})
	maskOfFirst = callRule("a vector of i1 as long as the first argument", func(t *ir.Type, call *ir.Instruction) bool {
		return t == ir.VectorType(call.Args()[0].Type().Len(), ir.I1)
	})
)

func callRule(description string, admits func(t *ir.Type, call *ir.Instruction) bool) rule {
	return rule{description: description, admits: admits}
}

func typeRule(description string, admits func(t *ir.Type) bool) rule {
	return callRule(description, func(t *ir.Type, _ *ir.Instruction) bool { return admits(t) })
}

func ofKind(description string, kind ir.TypeKind) rule {
	return typeRule(description, func(t *ir.Type) bool { return t.Kind() == kind })
}

// lanesOf admits a scalar or a vector, with as many lanes as the result or its first member.
func lanesOf(description string, kind ir.TypeKind) rule {
	return callRule(description, func(t *ir.Type, call *ir.Instruction) bool {
		result := call.Type()
		if result.Kind() == ir.StructKind && result.Len() > 0 {
			result = result.Member(0)
		}
		return t.Scalar().Kind() == kind && link.Lanes(t) == link.Lanes(result)
	})
}

// pairWith admits a struct of the first argument's type and another.
func pairWith(second rule) rule {
	description := "a struct of the first argument's type and " + second.description
	return callRule(description, func(t *ir.Type, call *ir.Instruction) bool {
		isPair := t.Kind() == ir.StructKind && t.Len() == 2
		return isPair && asFirst.admits(t.Member(0), call) && second.admits(t.Member(1), call)
	})
}
