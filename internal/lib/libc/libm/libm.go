// Package libm is the mathematical part of the C library. It follows glibc on
// x86-64 in its digits, in errno, and in the signs of its NaNs.
//
// Each function has one body for all its widths, such as sin, sinf, sinl and
// sinf128. The body works on [softfloat.Float], in the format that the call
// passes. Packages precise and wide hold the numerical analysis.
package libm

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Libraries returns what math.h, complex.h and fenv.h declare.
func Libraries() []guest.Library { return []guest.Library{mathH(), complexH(), fenvH()} }

type float = softfloat.Float

// like returns a constant in the format of x.
func like(x float, value float64) float { return softfloat.FromFloat64(x.Format, value) }

func less(x, y float) bool  { return x.Compare(y) == softfloat.Less }
func equal(x, y float) bool { return x.Compare(y) == softfloat.Equal }

func isFinite(x float) bool { return !x.IsNaN() && !x.IsInf() }

// family returns a function under its name for each width (sin, sinf, sinl, sinf128), and any more names.
func family(name string, run func(*guest.Process, *guest.Call), more ...string) guest.Function {
	return guest.Function{Name: name, Run: run}.Also(append(more, name+"f", name+"l", name+"f128")...)
}

// A policy says how a function reports errors. By the standard one, a NaN made from
// numbers sets EDOM, and an infinity made from finite numbers sets ERANGE.
type policy uint8

const (
	standard        policy = 0
	underflows      policy = 1 << iota // a zero made from finite numbers other than zero sets ERANGE
	positiveNaN                        // the NaN of a domain error has its sign clear
	positiveLongNaN                    // the same, in X87 only
	silent                             // errno is left alone
)

// check sets errno for the result of a function of x and y, and returns what the caller gets.
func (how policy) check(p *guest.Process, result, x, y float) float {
	switch {
	case result.IsNormal(), how&silent != 0, x.IsNaN(), y.IsNaN():
	case result.IsNaN():
		errno.Set(p, errno.EDOM)
		isLong := x.Format == softfloat.X87
		if how&positiveNaN != 0 || how&positiveLongNaN != 0 && isLong {
			return result.Abs()
		}
	case x.IsInf(), y.IsInf():
	case result.IsInf(), result.IsZero() && how&underflows != 0 && !x.IsZero() && !y.IsZero():
		errno.Set(p, errno.ERANGE)
	}
	return result
}

func unary(name string, f func(x float) float, how policy, more ...string) guest.Function {
	return family(name, func(p *guest.Process, c *guest.Call) {
		x := c.Float()
		guest.Return(c, how.check(p, f(x), x, x))
	}, more...)
}

func binary(name string, f func(x, y float) float, how policy, more ...string) guest.Function {
	return family(name, func(p *guest.Process, c *guest.Call) {
		x := c.Float()
		y := argumentLike(c, x)
		guest.Return(c, how.check(p, f(x, y), x, y))
	}, more...)
}

// argumentLike takes an argument in the format of an earlier one.
func argumentLike(c *guest.Call, first float) float {
	x := c.Float()
	if x.Format != first.Format {
		return x.Convert(first.Format)
	}
	return x
}

// adapt1 is [guest.Func1] for a family of functions of a number.
func adapt1[R guest.Result](name string, f func(*guest.Process, float) R, more ...string) guest.Function {
	return family(name, func(p *guest.Process, c *guest.Call) { guest.Return(c, f(p, c.Float())) }, more...)
}

// adapt2 is [guest.Func2] for a family of functions of a number and something else.
func adapt2[B guest.Param](name string, f func(*guest.Process, float, B) float, more ...string) guest.Function {
	return family(name, func(p *guest.Process, c *guest.Call) {
		guest.Return(c, f(p, c.Float(), guest.Arg[B](c)))
	}, more...)
}

// A body is a function that must be told its format, which each of its names implies.
// The call does not show it: a complex number may be passed as integers or in memory.
type body func(p *guest.Process, c *guest.Call, format softfloat.Format)

func (b body) in(name string, format softfloat.Format) guest.Function {
	return guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) { b(p, c, format) }}
}

// named returns the function of each width.
func (b body) named(name string) []guest.Function {
	return []guest.Function{
		b.in(name, softfloat.Double),
		b.in(name+"f", softfloat.Single),
		b.in(name+"f128", softfloat.Quad),
		{Name: name + "l", Run: func(p *guest.Process, c *guest.Call) { b(p, c, p.Target.LongDouble) }},
	}
}
