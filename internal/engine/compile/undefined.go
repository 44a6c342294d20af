package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// undefined returns registers for undef or poison. A vector, a struct or an array is zero instead,
// since that is how code starts to build one, and to follow its undefined parts would slow all such code.
func (c *codegen) undefined(constant ir.Undefined) reg {
	t := constant.Type()
	if !isNumberOrPointer(t) || c.Words(t) != 1 {
		return c.zero(t)
	}
	in := instr{Op: bytecode.Undefine, N: bytecode.OfUndef, X: bytecode.Mask(c.Bits(t)), Y: 1}
	if constant.IsPoison() {
		in.N = bytecode.OfPoison
	}
	return c.compute(in)
}

func isNumberOrPointer(t *ir.Type) bool { return isIntOrPointer(t) || t.Kind() == ir.FloatKind }

// An optimiser puts undef for an argument or a result that nothing uses. These two pass zero, which is quicker.

func (c *codegen) argument(call *ir.Instruction, index int) reg {
	arg := call.Args()[index]
	_, isUndefined := arg.(ir.Undefined)
	if isUndefined && isFromOptimizer(c.function) && !call.Attributes().Param(index).Has("noundef") {
		return c.zero(arg.Type())
	}
	return c.value(arg)
}

func (c *codegen) result(value ir.Value) reg {
	if _, isUndefined := value.(ir.Undefined); isUndefined && !slices.ContainsFunc(c.function.Uses(), mayUseResult) {
		if linkage := c.function.Linkage(); linkage == ir.Internal || linkage == ir.Private {
			return c.zero(value.Type())
		}
	}
	return c.value(value)
}

func mayUseResult(ofFunction ir.Use) bool {
	call, ok := ofFunction.User.(*ir.Instruction)
	return !ok || !call.IsCall() || ofFunction.Index > 0 || len(call.Uses()) > 0
}

// unwrite makes a promoted alloca count as never written.
func (c *codegen) unwrite(alloca *ir.Instruction, first reg) {
	t := alloca.ElemType()
	in := instr{Op: bytecode.Undefine, A: first, E: reg(c.Layout.SizeOf(t)), X: ^uint64(0), Y: uint64(c.Words(t))}
	if !t.IsAggregate() {
		in.X = bytecode.Mask(min(c.Bits(t), 64))
	}
	current := c.current
	c.current = alloca // for a report to name
	c.emit(in)
	c.current = current
}

// dataBytes returns a bit for each of the first 64 bytes of a type that is not known to be padding.
// Only the types of clang and its like say what is, and not for a union, which they give the type of one member.
func (c *codegen) dataBytes(t *ir.Type) (bytes uint64) {
	if !t.IsAggregate() || !isFromProductionCompiler(c.function) || strings.HasPrefix(t.String(), "%union.") {
		return 1<<c.Layout.StoreSize(t) - 1
	}
	for i := uint64(0); i < min(t.Len(), flow.MaxSplitBytes); i++ {
		bytes |= c.dataBytes(t.Member(i)) << c.OffsetOfIndex(t, i)
	}
	return bytes
}

// freeze gives a value whose bits are all defined.
func (c *codegen) freeze(from reg, t *ir.Type) reg {
	words := c.Words(t)
	result := c.newValue(words)
	for i := range reg(words) {
		c.emit(instr{Op: bytecode.Freeze, A: result + i, B: from + i})
	}
	return result
}
