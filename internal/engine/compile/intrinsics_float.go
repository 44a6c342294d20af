package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// floatIntrinsics work on floating-point numbers, and on vectors of them lane by lane.
func floatIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"sqrt": floatIntrinsic(arith.Sqrt, 1, 0),
		"fma":  floatIntrinsic(arith.FusedMulAdd, 3, 0),
		"fmuladd": uniform(floats, 3, func(c *codegen, t *ir.Type, x []reg) reg {
			return c.multiplyAdd(t, x[0], x[1], x[2])
		}),
		"fabs": uniform(floats, 1, func(c *codegen, t *ir.Type, x []reg) reg {
			return c.magnitude(t, x[0])
		}),
		"copysign": uniform(floats, 2, func(c *codegen, t *ir.Type, x []reg) reg {
			return c.copySign(t, x[0], x[1])
		}),
		"canonicalize": uniform(floats, 1, func(c *codegen, t *ir.Type, x []reg) reg {
			return c.convertFloat(t, t, x[0])
		}),
		"powi":       takes(asResult, exponent).gives(floats, withExponent("__powidf2")),
		"ldexp":      takes(asResult, exponent).gives(floats, withExponent("ldexp")),
		"is.fpclass": takes(floats, integer).gives(booleans, isClass),
		"fptosi.sat": takes(floats).gives(integers, saturatingConversion(arith.ToSigned)),
		"fptoui.sat": takes(floats).gives(integers, saturatingConversion(arith.ToUnsigned)),
		"frexp":      takes(floats).gives(pairWith(integers), eachLanePair(1, (*codegen).frexp)),
		"modf":       takes(floats).gives(pairWith(asFirst), eachLanePair(1, (*codegen).modf)),
		"sincos":     takes(floats).gives(pairWith(asFirst), eachLanePair(1, (*codegen).sincos)),

		"convert.to.fp16":   takes(floats).gives(integer, toHalfBits),
		"convert.from.fp16": takes(integer).gives(floatNumber, fromHalfBits),
	}
	for name, op := range map[string]arith.FloatOp{
		"minimum": arith.Minimum, "maximum": arith.Maximum,
		"minimumnum": arith.MinNumber, "maximumnum": arith.MaxNumber,
		// Minnum may take a signalling NaN for a quiet one, and does on x86, which leaves it the same as minimumnum.
		"minnum": arith.MinNumber, "maxnum": arith.MaxNumber,
	} {
		all[name] = floatIntrinsic(op, 2, 0)
	}
	for name, mode := range map[string]softfloat.Rounding{
		"floor": softfloat.Down, "ceil": softfloat.Up, "trunc": softfloat.TowardZero, "round": softfloat.NearestAway,
		"rint": softfloat.NearestEven, "nearbyint": softfloat.NearestEven, "roundeven": softfloat.NearestEven,
	} {
		all[name] = floatIntrinsic(arith.Round, 1, uint64(mode))
		if name == "round" || name == "rint" {
			all["l"+name] = takes(floats).gives(integers, roundToInteger(mode))
			all["ll"+name] = all["l"+name]
		}
	}
	for _, name := range []string{
		"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
		"exp", "exp2", "exp10", "log", "log2", "log10",
	} {
		all[name] = mathIntrinsic(name, 1)
	}
	for _, name := range []string{"pow", "atan2"} {
		all[name] = mathIntrinsic(name, 2)
	}
	return all
}

// floatIntrinsic describes an intrinsic that is one operation of package arith.
func floatIntrinsic(op arith.FloatOp, arity int, parameter uint64) intrinsic {
	return uniform(floats, arity, func(c *codegen, t *ir.Type, x []reg) reg { return c.float(op, t, parameter, x...) })
}

// mathIntrinsic describes an intrinsic that is the library's function of the same name.
func mathIntrinsic(name string, arity int) intrinsic {
	return uniform(floats, arity, func(c *codegen, t *ir.Type, x []reg) reg { return c.callMath(name, t, x...) })
}

// toHalfBits converts a number to a half, and gives its encoding as an integer.
func toHalfBits(c *codegen, call *ir.Instruction) reg {
	number := call.Args()[0]
	half := c.convertFloat(number.Type().Scalar(), ir.Half, c.value(number))
	return c.resize(half, ir.Half.Bits(), call.Type().Bits())
}

func fromHalfBits(c *codegen, call *ir.Instruction) reg {
	half := c.resize(c.lowWord(call.Args()[0]), 64, ir.Half.Bits())
	return c.convertFloat(ir.Half, call.Type(), half)
}

// callMath calls the library, whose functions work in whatever format they are passed.
func (c *codegen) callMath(name string, t *ir.Type, args ...reg) reg {
	return c.callLibrary(name, t, slices.Repeat([]*ir.Type{t}, len(args)), args...)
}

// withExponent calls a library function that takes a number and an int.
func withExponent(name string) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		bits := c.Bits(call.Args()[1].Type())
		return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg {
			return c.callLibrary(name, t, []*ir.Type{t, ir.I32}, x[0], c.intExponent(bits, x[1]))
		})
	}
}

// intExponent makes a C int of an exponent. One that is too large saturates, but keeps its lowest bit,
// which decides the sign of a negative number's power.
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
	return c.callMath("sin", t, x...), c.callMath("cos", t, x...)
}
