package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

func floatIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"sqrt":         exact(arith.Sqrt, 1, 0),
		"fma":          exact(arith.FusedMulAdd, 3, 0),
		"fmuladd":      uniform(floats, 3, func(c *codegen, t *ir.Type, x []reg) reg { return c.multiplyAdd(t, x[0], x[1], x[2]) }),
		"fabs":         uniform(floats, 1, func(c *codegen, t *ir.Type, x []reg) reg { return c.magnitude(t, x[0]) }),
		"copysign":     uniform(floats, 2, func(c *codegen, t *ir.Type, x []reg) reg { return c.copySign(t, x[0], x[1]) }),
		"canonicalize": uniform(floats, 1, func(c *codegen, t *ir.Type, x []reg) reg { return c.convertFloat(t, t, x[0]) }),
		"powi":         {floats, takes(asResult, exponent), withExponent("__powidf2")},
		"ldexp":        {floats, takes(asResult, exponent), withExponent("ldexp")},
		"is.fpclass":   {truths, takes(floats, integer), isClass},
		"fptosi.sat":   {integers, takes(floats), saturatingConversion(arith.ToSigned)},
		"fptoui.sat":   {integers, takes(floats), saturatingConversion(arith.ToUnsigned)},
		"frexp":        {pairWith(integers), takes(floats), eachLanePair(1, (*codegen).frexp)},
		"modf":         {pairWith(asFirst), takes(floats), eachLanePair(1, (*codegen).modf)},
		"sincos":       {pairWith(asFirst), takes(floats), eachLanePair(1, (*codegen).sincos)},

		"convert.to.fp16": {integer, takes(floats), func(c *codegen, call *ir.Instruction) reg {
			return c.resize(c.convertFloat(call.Args()[0].Type().Scalar(), ir.Half, c.value(call.Args()[0])), 16, call.Type().Bits())
		}},
		"convert.from.fp16": {floatNumber, takes(integer), func(c *codegen, call *ir.Instruction) reg {
			return c.convertFloat(ir.Half, call.Type(), c.resize(c.lowWord(call.Args()[0]), 64, 16))
		}},
	}
	for name, op := range map[string]arith.FloatOp{
		// Minnum may take a signalling NaN for a quiet one, and does on x86, which leaves it the same as minimumnum.
		"minnum": arith.MinNumber, "maxnum": arith.MaxNumber, "minimumnum": arith.MinNumber, "maximumnum": arith.MaxNumber,
		"minimum": arith.Minimum, "maximum": arith.Maximum,
	} {
		all[name] = exact(op, 2, 0)
	}
	for name, mode := range map[string]softfloat.Rounding{
		"floor": softfloat.Down, "ceil": softfloat.Up, "trunc": softfloat.TowardZero, "round": softfloat.NearestAway,
		"rint": softfloat.NearestEven, "nearbyint": softfloat.NearestEven, "roundeven": softfloat.NearestEven,
	} {
		all[name] = exact(arith.Round, 1, uint64(mode))
		if name == "round" || name == "rint" {
			all["l"+name] = intrinsic{integers, takes(floats), roundToInteger(mode)}
			all["ll"+name] = all["l"+name]
		}
	}
	for _, name := range []string{"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "exp2", "exp10", "log", "log2", "log10"} {
		all[name] = uniform(floats, 1, func(c *codegen, t *ir.Type, x []reg) reg { return c.math(name, t, x...) })
	}
	for _, name := range []string{"pow", "atan2"} {
		all[name] = uniform(floats, 2, func(c *codegen, t *ir.Type, x []reg) reg { return c.math(name, t, x...) })
	}
	return all
}

func exact(op arith.FloatOp, arity int, parameter uint64) intrinsic {
	return uniform(floats, arity, func(c *codegen, t *ir.Type, x []reg) reg { return c.float(op, t, parameter, x...) })
}

// math calls the library, whose functions work in whatever format they are passed.
func (c *codegen) math(name string, t *ir.Type, args ...reg) reg {
	return c.callLibrary(name, t, slices.Repeat([]*ir.Type{t}, len(args)), args...)
}

func withExponent(name string) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		bits := c.Bits(call.Args()[1].Type())
		return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg {
			return c.callLibrary(name, t, []*ir.Type{t, ir.I32}, x[0], c.intExponent(bits, x[1]))
		})
	}
}

// intExponent makes a C int of an exponent. One that is too large stays large, and keeps its sign and its parity.
func (c *codegen) intExponent(bits int, a reg) reg {
	if bits <= 32 {
		return c.resizeSigned(a, bits, 32)
	}
	even := c.integer(arith.And, 32, c.clamp(true, a, bits, 32), c.number(32, -2))
	return c.integer(arith.Or, 32, even, c.resize(a, bits, 1))
}

func isClass(c *codegen, call *ir.Instruction) reg {
	const allClasses = int(2*softfloat.PositiveInf - 1)
	classes := uint64(immediate(call, 1, allClasses))
	return c.eachLane(call, 1, func(t *ir.Type, x []reg) reg { return c.float(arith.IsClass, t, classes, x...) })
}

func saturatingConversion(op arith.FloatOp) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		bits := uint64(c.Bits(call.Type()))
		return c.eachLane(call, 1, func(t *ir.Type, x []reg) reg { return c.float(op, t, bits, x...) })
	}
}

func roundToInteger(mode softfloat.Rounding) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		return c.eachLane(call, 1, func(t *ir.Type, x []reg) reg {
			return c.floatToInteger(true, t, c.Bits(call.Type()), c.float(arith.Round, t, uint64(mode), x...))
		})
	}
}

func (c *codegen) frexp(t, exponent *ir.Type, x []reg) (reg, reg) {
	return c.float(arith.Fraction, t, 0, x...), c.float(arith.Exponent, t, uint64(exponent.Bits()), x...)
}

// modf gives an infinity the fraction zero, where the subtraction would give a NaN.
func (c *codegen) modf(t, _ *ir.Type, x []reg) (reg, reg) {
	whole := c.float(arith.Round, t, uint64(softfloat.TowardZero), x...)
	isWhole := c.floatCompare(ir.FloatOEQ, t, x[0], whole)
	fraction := c.choose(isWhole, c.number(t.Bits(), 0), c.float(arith.FSub, t, 0, x[0], whole), c.Words(t))
	return c.copySign(t, fraction, x[0]), whole
}

func (c *codegen) sincos(t, _ *ir.Type, x []reg) (reg, reg) {
	return c.math("sin", t, x...), c.math("cos", t, x...)
}
