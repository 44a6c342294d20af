package compile

import (
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/spell"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/link"
)

// An intrinsic is translated in place. Arguments past its rules, such as hints
// that versions of LLVM add and drop, are ignored.
type intrinsic struct {
	result    rule
	params    []rule
	translate translation
}

type translation func(c *compiler, call *ir.Instruction) reg

// A rule says which types an intrinsic takes in one place. The verifier leaves that to us.
type rule struct {
	description string
	admits      func(t *ir.Type, call *ir.Instruction) bool
}

func takes(params ...rule) []rule { return params }

func ofKind(description string, kind ir.TypeKind) rule {
	return rule{description, func(t *ir.Type, _ *ir.Instruction) bool { return t.Kind() == kind }}
}

func lanesOf(description string, kind ir.TypeKind) rule {
	return rule{description, func(t *ir.Type, call *ir.Instruction) bool {
		result := call.Type()
		if result.Kind() == ir.StructKind && result.Len() > 0 {
			result = result.Member(0)
		}
		return t.Scalar().Kind() == kind && link.Lanes(t) == link.Lanes(result)
	}}
}

var (
	anything = rule{"anything", func(*ir.Type, *ir.Instruction) bool { return true }}
	nothing  = ofKind("void", ir.VoidKind)
	pointer  = ofKind("a pointer", ir.PointerKind)
	integer  = ofKind("an integer", ir.IntKind)
	integers = lanesOf("an integer, or a vector of them as long as the result", ir.IntKind)
	floats   = lanesOf("a floating-point number, or a vector of them as long as the result", ir.FloatKind)
	asResult = rule{"of the result's type", func(t *ir.Type, call *ir.Instruction) bool { return t == call.Type() }}
	asFirst  = rule{"of the first argument's type", func(t *ir.Type, call *ir.Instruction) bool { return t == call.Args()[0].Type() }}
)

var intrinsics = sync.OnceValue(func() map[string]intrinsic {
	all := map[string]intrinsic{}
	for _, group := range []map[string]intrinsic{
		integerIntrinsics(), floatIntrinsics(), constrainedIntrinsics(),
		vectorIntrinsics(), shuffleIntrinsics(), memoryIntrinsics(), hintIntrinsics(),
	} {
		maps.Copy(all, group)
	}
	return all
})

func (c *compiler) intrinsic(call *ir.Instruction, name string) reg {
	found := findIntrinsic(name)
	if len(call.Args()) < len(found.params) {
		link.Refuse("@%s needs %d arguments, but this call passes %d", name, len(found.params), len(call.Args()))
	}
	for i, param := range found.params {
		if t := call.Args()[i].Type(); !param.admits(t, call) {
			link.Refuse("argument %d of @%s should be %s, but it is %v", i+1, name, param.description, t)
		}
	}
	if !found.result.admits(call.Type(), call) {
		link.Refuse("the result of @%s should be %s, but it is %v", name, found.result.description, call.Type())
	}
	return found.translate(c, call)
}

// typeSuffix matches the start of the types that end a name, such as .i32, .v4f64 or .p0s_struct.node.
var typeSuffix = regexp.MustCompile(`\.((nx)?v\d+)?([aifp]\d|bf16|ppcf128|sl?_)`)

func findIntrinsic(name string) intrinsic {
	stem := strings.TrimPrefix(strings.TrimPrefix(name, "llvm."), "experimental.")
	if suffix := typeSuffix.FindStringIndex(stem); suffix != nil {
		stem = stem[:suffix[0]]
	}
	if found, ok := intrinsics()[stem]; ok {
		return found
	}
	if near, ok := spell.Nearest(stem, maps.Keys(intrinsics())); ok {
		link.Refuse("irrun does not have the intrinsic @%s; did you mean @llvm.%s?", name, near)
	}
	link.Refuse("irrun does not have the intrinsic @%s", name)
	return intrinsic{}
}

// eachLane translates an intrinsic that treats all lanes alike. T is the type of one lane of its first argument.
func eachLane(arity int, scalar func(c *compiler, t *ir.Type, x []reg) reg) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		t := call.Args()[0].Type().Scalar()
		return c.lanewise(call.Type(), call.Args()[:arity], func(x []reg) reg { return scalar(c, t, x) })
	}
}

// eachLanePair is eachLane for an intrinsic that returns a struct of two.
func eachLanePair(arity int, scalar func(c *compiler, t, second *ir.Type, x []reg) (reg, reg)) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		first, second := call.Type().Member(0), call.Type().Member(1)
		var seconds []reg
		firsts := c.lanewise(first, call.Args()[:arity], func(x []reg) reg {
			a, b := scalar(c, first.Scalar(), second.Scalar(), x)
			seconds = append(seconds, b)
			return a
		})
		return c.structOf(call, firsts, c.buildVector(second, func(lane int) reg { return seconds[lane] }))
	}
}

// pairWith admits a struct of the first argument's type and another.
func pairWith(second rule) rule {
	return rule{"a struct of the first argument's type and " + second.description, func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.StructKind && t.Len() == 2 && asFirst.admits(t.Member(0), call) && second.admits(t.Member(1), call)
	}}
}
