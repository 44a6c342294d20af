package compile

import (
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// A rule says which types an intrinsic takes in one place. The verifier leaves that to us.
type rule struct {
	description string
	admits      func(t *ir.Type, call *ir.Instruction) bool
}

func takes(params ...rule) []rule { return params }

func ofKind(description string, kind ir.TypeKind) rule {
	return rule{description, func(t *ir.Type, _ *ir.Instruction) bool { return t.Kind() == kind }}
}

// lanesOf admits a scalar or a vector, with as many lanes as the result or its first member.
func lanesOf(description string, kind ir.TypeKind) rule {
	return rule{description, func(t *ir.Type, call *ir.Instruction) bool {
		result := call.Type()
		if result.Kind() == ir.StructKind && result.Len() > 0 {
			result = result.Member(0)
		}
		return t.Scalar().Kind() == kind && link.Lanes(t) == link.Lanes(result)
	}}
}

// pairWith admits a struct of the first argument's type and another.
func pairWith(second rule) rule {
	return rule{"a struct of the first argument's type and " + second.description, func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.StructKind && t.Len() == 2 && asFirst.admits(t.Member(0), call) && second.admits(t.Member(1), call)
	}}
}

var (
	anything    = rule{"anything", func(*ir.Type, *ir.Instruction) bool { return true }}
	nothing     = ofKind("void", ir.VoidKind)
	pointer     = ofKind("a pointer", ir.PointerKind)
	integer     = ofKind("an integer", ir.IntKind)
	floatNumber = ofKind("a floating-point number", ir.FloatKind)
	vector      = ofKind("a vector", ir.VectorKind)

	pointers = rule{"a pointer, or a vector of them", func(t *ir.Type, _ *ir.Instruction) bool { return t.Scalar().Kind() == ir.PointerKind }}
	integers = lanesOf("an integer, or a vector of them as long as the result", ir.IntKind)
	floats   = lanesOf("a floating-point number, or a vector of them as long as the result", ir.FloatKind)
	truths   = rule{"i1, or a vector of them", func(t *ir.Type, call *ir.Instruction) bool { return integers.admits(t, call) && t.Scalar() == ir.I1 }}
	exponent = rule{"an integer", func(t *ir.Type, call *ir.Instruction) bool { return t.Kind() == ir.IntKind || integers.admits(t, call) }}
	numbers  = rule{"a vector of numbers", func(t *ir.Type, _ *ir.Instruction) bool {
		return t.Kind() == ir.VectorKind && t.Elem().Kind() != ir.PointerKind
	}}
	checkedPointer = rule{"{ ptr, i1 }", func(t *ir.Type, _ *ir.Instruction) bool { return t == ir.StructType(false, ir.Ptr, ir.I1) }}

	asResult      = rule{"of the result's type", func(t *ir.Type, call *ir.Instruction) bool { return t == call.Type() }}
	asFirst       = rule{"of the first argument's type", func(t *ir.Type, call *ir.Instruction) bool { return t == call.Args()[0].Type() }}
	resultsVector = rule{"a vector of the result's type", func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.VectorKind && t.Elem() == call.Type()
	}}
	resultsLanes = rule{"a vector whose lanes are of the same type as the result's", func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.VectorKind && t.Elem() == call.Type().Scalar()
	}}
	firstsMask = rule{"a vector of i1 as long as the first argument", func(t *ir.Type, call *ir.Instruction) bool {
		return t == ir.VectorType(call.Args()[0].Type().Len(), ir.I1)
	}}
)
