package compile

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// An intrinsic is translated in place of its call, once the call's types have passed its rules.
// Arguments past those that have rules, such as hints that versions of LLVM add and drop, are ignored.
//
// The tables write one as takes(pointer, integer).gives(pointer, translate).
type intrinsic struct {
	params    paramRules
	result    rule
	translate translation
}

type paramRules []rule

func takes(params ...rule) paramRules { return params }

func (p paramRules) gives(result rule, translate translation) intrinsic {
	return intrinsic{params: p, result: result, translate: translate}
}

// A translation emits the code of a call, and returns its result.
type translation func(c *codegen, call *ir.Instruction) reg

// intrinsics returns them all, by their names without "llvm.", "experimental." and the types at the end.
var intrinsics = sync.OnceValue(func() map[string]intrinsic {
	all := map[string]intrinsic{}
	for _, group := range []map[string]intrinsic{
		integerIntrinsics(), fixedPointIntrinsics(), floatIntrinsics(), constrainedIntrinsics(),
		vectorIntrinsics(), shuffleIntrinsics(), maskedIntrinsics(), matrixIntrinsics(),
		memoryIntrinsics(), atomicIntrinsics(), hintIntrinsics(), sseIntrinsics(), x86Intrinsics(),
	} {
		maps.Copy(all, group)
	}
	return all
})

func (c *codegen) intrinsic(call *ir.Instruction, name string) reg {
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

// immediate returns an argument that must be a constant, and no more than a limit.
func immediate(call *ir.Instruction, index, limit int) int {
	arg := call.Args()[index]
	value, ok := arg.(ir.ConstInt)
	if !ok || value.Uint64() > uint64(limit) {
		link.Refuse("argument %d of %s should be a constant from 0 to %d, but it is %s",
			index+1, ir.Describe(call.Callee()), limit, ir.Describe(arg))
	}
	return int(value.Uint64())
}

// A laneTranslation computes one lane of a result from that lane of each argument. T is the type of the first.
type laneTranslation func(c *codegen, t *ir.Type, x []reg) reg

// uniform describes an intrinsic that treats all lanes alike, and whose arguments all have the type of its result.
func uniform(result rule, arity int, scalar laneTranslation) intrinsic {
	return slices.Repeat(takes(asResult), arity).gives(result, func(c *codegen, call *ir.Instruction) reg {
		return c.eachLane(call, arity, func(t *ir.Type, x []reg) reg { return scalar(c, t, x) })
	})
}

// eachLane translates a call that treats all lanes alike. T is the type of one lane of its first argument.
func (c *codegen) eachLane(call *ir.Instruction, arity int, scalar func(t *ir.Type, x []reg) reg) reg {
	t := call.Args()[0].Type().Scalar()
	return c.lanewise(call.Type(), call.Args()[:arity], func(x []reg) reg { return scalar(t, x) })
}

// eachLanePair is eachLane for an intrinsic that returns a struct of two scalars or two vectors.
func eachLanePair(arity int, scalar func(c *codegen, t, second *ir.Type, x []reg) (reg, reg)) translation {
	return func(c *codegen, call *ir.Instruction) reg {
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
