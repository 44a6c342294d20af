package compile

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// isFromOptimizer reports whether a function's flags may have been inferred, and not stated by a programmer.
func isFromOptimizer(function *ir.Function) bool {
	return isFromProductionCompiler(function) && !isOptNone(function)
}

// promisedFlags returns the flags of an instruction that are worth a check. In the code of clang and its like only nsw
// comes from the source. An optimiser has proved the others, and the nsw of most counters and addresses.
func (c *codegen) promisedFlags(in *ir.Instruction, width int) (flags ir.Flags) {
	for _, flag := range [...]ir.Flags{
		ir.NoSignedWrap, ir.NoUnsignedWrap, ir.Exact, ir.Disjoint, ir.NonNegative, ir.SameSign,
	} {
		if in.Has(flag) {
			flags |= flag
		}
	}
	if flags == 0 || !isFromProductionCompiler(c.function) {
		return flags
	}
	if in.Op() == ir.Trunc {
		return 0
	}
	_, hasConstant := in.Operand(len(in.Operands()) - 1).(ir.ConstInt)
	isStep := hasConstant && in.Op() != ir.Mul && (width == 64 || in.Has(ir.NoUnsignedWrap))
	if isStep && isFromOptimizer(c.function) {
		return 0
	}
	return flags & ir.NoSignedWrap
}

// checkedBinary translates one lane of an operation on two integers, with the checks that make it poison.
func (c *codegen) checkedBinary(in *ir.Instruction, width int, a, b reg) reg {
	op, flags := arith.IntOps[in.Op().String()], c.promisedFlags(in, width)
	count, isConstant := in.Operand(1).(ir.ConstInt)
	isQuick := flags&ir.NoSignedWrap != 0 && width <= 64 // the instruction checks that flag itself
	if isQuick && op == arith.Shl && isConstant && count.Uint64() < uint64(width-1) {
		op, b = arith.Mul, c.constant(1<<count.Uint64())
	}
	var result reg
	if isQuick && op == arith.Mul {
		result = c.integer(op, width, a, b)
	} else {
		result = c.binaryOperation(in, width, a, b)
	}
	isShift := op == arith.Shl || op == arith.LShr || op == arith.AShr
	switch {
	case !isShift || isConstant && count.Big().IsUint64() && count.Uint64() < uint64(width):
	case width <= 64:
		c.last().D = reg(width - 1)
	default:
		result = c.poisonIf(c.compare(ir.IntUGE, width, b, c.number(width, int64(width))), result, width, a, b)
	}
	if isQuick && !isShift && c.last().B == a { // a distance may be taken between wider values
		*c.last() = c.last().CheckingOverflow()
		flags &^= ir.NoSignedWrap
	}
	for _, flag := range [...]ir.Flags{ir.NoSignedWrap, ir.NoUnsignedWrap, ir.Exact, ir.Disjoint} {
		if flags&flag != 0 {
			result = c.poisonIf(c.breaks(flag, op, width, a, b, result), result, width, a, b)
		}
	}
	return result
}

func (c *codegen) last() *instr { return &c.block.Nodes[len(c.block.Nodes)-1].Instr }

// breaks returns whether an operation breaks the promise of one flag.
func (c *codegen) breaks(flag ir.Flags, op arith.IntOp, width int, a, b, result reg) reg {
	switch {
	case flag == ir.Disjoint:
		return c.compare(ir.IntNE, width, c.integer(arith.And, width, a, b), c.number(width, 0))
	case flag == ir.Exact && (op == arith.LShr || op == arith.AShr):
		return c.compare(ir.IntNE, width, c.integer(arith.Shl, width, result, b), a)
	case flag == ir.Exact:
		return c.compare(ir.IntNE, width, c.integer(arith.Mul, width, result, b), a)
	}
	_, overflows := c.withOverflow(op, flag == ir.NoSignedWrap, width, a, b)
	return overflows
}

// checkedComparison adds the check of samesign to one lane of an icmp.
func (c *codegen) checkedComparison(in *ir.Instruction, width int, a, b reg) reg {
	result := c.comparison(in, width, a, b)
	if c.promisedFlags(in, width) == 0 {
		return result
	}
	return c.poisonIf(c.isNegative(width, c.integer(arith.Xor, width, a, b)), result, 1, a, b)
}

// checkedCast is [codegen.cast] with the checks that make it poison.
func (c *codegen) checkedCast(in *ir.Instruction, from, to *ir.Type, a reg) reg {
	result := c.cast(in.Op(), from, to, a)
	if in.Op() == ir.FPToSI || in.Op() == ir.FPToUI {
		return c.checkConversion(in.Op() == ir.FPToSI, from, to.Bits(), a, result)
	}
	width := c.Bits(from)
	check := func(isBroken reg) { result = c.poisonIf(isBroken, result, c.Bits(to), a, bytecode.Zero) }
	flags := c.promisedFlags(in, width)
	if flags&ir.NonNegative != 0 {
		check(c.isNegative(width, a))
	}
	if flags&ir.NoSignedWrap != 0 {
		check(c.compare(ir.IntNE, width, a, c.resizeSigned(result, to.Bits(), width)))
	}
	if flags&ir.NoUnsignedWrap != 0 {
		check(c.compare(ir.IntNE, width, a, c.resize(result, to.Bits(), width)))
	}
	return result
}

// checkConversion follows a conversion to an integer. It gives the number as a double, for the report.
func (c *codegen) checkConversion(signed bool, from *ir.Type, width int, a, result reg) reg {
	switch {
	case from.Bits() < 32 || width > 128: // the limits may be no numbers of that format
		return result
	case signed && isNative(from) && (width == 32 || width == 64):
		c.last().K = bytecode.Checked
		return result
	}
	below, above := -1.0, math.Ldexp(1, width) // the nearest that are out of range
	if signed {
		above /= 2
		below = min(-above-1, math.Nextafter(-above, math.Inf(-1)))
	}
	asDouble := a
	if from != ir.Double {
		asDouble = c.convertFloat(from, ir.Double, a)
	}
	limit := func(value float64) reg { return c.constant(math.Float64bits(value)) }
	t, low, high := ir.Double, limit(below), limit(above)
	if isNative(from) {
		a = asDouble
	} else {
		t, low, high = from, c.convertFloat(ir.Double, from, low), c.convertFloat(ir.Double, from, high)
	}
	isOutside := c.integer(arith.Or, 1, c.floatCompare(ir.FloatULE, t, a, low), c.floatCompare(ir.FloatUGE, t, a, high))
	return c.poisonIf(isOutside, result, width, asDouble, bytecode.Zero)
}

// poisonAt serves an intrinsic whose second argument says that one value of its first gives poison.
func (c *codegen) poisonAt(call *ir.Instruction, width int, operand, forbidden, result reg) reg {
	if args := call.Args(); len(args) < 2 || !isBoolean(args[1], true) {
		return result
	}
	return c.poisonIf(c.compare(ir.IntEQ, width, operand, forbidden), result, width, operand, bytecode.Zero)
}

// poisonIf returns a copy of a value, which is poison if a condition holds. The report shows the operands.
func (c *codegen) poisonIf(condition, value reg, width int, first, second reg) reg {
	words := arith.Words(width)
	result := c.newValue(words)
	for i := range reg(words) {
		bits := uint16(min(width-64*int(i), 64))
		c.emit(instr{Op: bytecode.Poison, K: bits, A: result + i, B: value + i, C: condition, D: first, E: second})
	}
	return result
}
