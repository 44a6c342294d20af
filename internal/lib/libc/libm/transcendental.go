package libm

import (
	"math"
	"math/big"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libm/precise"
	"github.com/irrun/irrun/internal/lib/libc/libm/wide"
	"github.com/irrun/irrun/internal/support/softfloat"
)

var (
	exp    = join(precise.Exp, wide.Exp)
	exp2   = join(precise.Exp2, wide.Exp2)
	exp10  = join(precise.Exp10, wide.Exp10)
	expm1  = join(math.Expm1, wide.Expm1)
	log    = join(precise.Log, wide.Log)
	log2   = join(precise.Log2, wide.Log2)
	log10  = join(precise.Log10, wide.Log10)
	log1p  = join(math.Log1p, wide.Log1p)
	cbrt   = join(math.Cbrt, wide.Cbrt)
	sin    = join(precise.Sin, wide.Sin)
	cos    = join(precise.Cos, wide.Cos)
	tan    = join(precise.Tan, wide.Tan)
	asin   = join(precise.Asin, wide.Asin)
	acos   = join(precise.Acos, wide.Acos)
	atan   = join(precise.Atan, wide.Atan)
	sinh   = join(precise.Sinh, wide.Sinh)
	cosh   = join(precise.Cosh, wide.Cosh)
	tanh   = join(precise.Tanh, wide.Tanh)
	asinh  = join(precise.Asinh, wide.Asinh)
	acosh  = join(precise.Acosh, wide.Acosh)
	atanh  = join(math.Atanh, wide.Atanh)
	erf    = join(math.Erf, wide.Erf)
	erfc   = join(math.Erfc, wide.Erfc)
	tgamma = join(precise.Gamma, wide.Gamma)
	lgamma = join(precise.Lgamma, wide.Lgamma)

	atan2          = join2(precise.Atan2, wide.Atan2)
	powOfNumbers   = join2(precise.Pow, wide.Pow)
	hypotOfNumbers = join2(precise.Hypot, wide.Hypot)
)

func fitsDouble(x float) bool { return x.Format <= softfloat.Double }

// join makes a function for every format from one for double and one for wider formats.
func join(double func(float64) float64, wider func(*big.Float) *big.Float) func(float) float {
	return func(x float) float {
		if fitsDouble(x) {
			if result := double(x.Float64()); !math.IsNaN(result) {
				return like(x, result)
			}
		} else if !x.IsNaN() {
			if result := wider(x.Big()); result != nil {
				return softfloat.FromBig(x.Format, result)
			}
		}
		return notANumber(x, x)
	}
}

// join2 is join for functions of two numbers.
func join2(double func(x, y float64) float64, wider func(x, y *big.Float) *big.Float) func(x, y float) float {
	return func(x, y float) float {
		if fitsDouble(x) {
			if result := double(x.Float64(), y.Float64()); !math.IsNaN(result) {
				return like(x, result)
			}
		} else if !x.IsNaN() && !y.IsNaN() {
			if result := wider(x.Big(), y.Big()); result != nil {
				return softfloat.FromBig(x.Format, result)
			}
		}
		return notANumber(x, y)
	}
}

// notANumber returns the NaN among the arguments, or else that of an invalid operation.
func notANumber(x, y float) float {
	if x.IsNaN() || y.IsNaN() {
		return x.Add(y)
	}
	return softfloat.NaN(x.Format).Neg()
}

// pow gives 1 for pow(NaN, 0) and pow(1, NaN).
func pow(x, y float) float {
	result := powOfNumbers(x, y)
	if result.IsNaN() && (y.IsZero() || equal(x, like(x, 1))) {
		return like(x, 1)
	}
	return result
}

// hypot is infinite if either argument is, even if the other is a NaN.
func hypot(x, y float) float {
	if x.IsInf() || y.IsInf() {
		return softfloat.Inf(x.Format, false)
	}
	return hypotOfNumbers(x, y)
}

// powi multiplies in the order of the compilers' runtime libraries, and so rounds as they do.
func powi(_ *guest.Process, x float, exponent int32) float {
	result := like(x, 1)
	for n := exponent; n != 0; n /= 2 {
		if n%2 != 0 {
			result = result.Mul(x)
		}
		x = x.Mul(x)
	}
	if exponent < 0 {
		return like(x, 1).Div(result)
	}
	return result
}

func sincos(p *guest.Process, c *guest.Call) {
	x := c.Float()
	p.StoreFloat(c.Pointer(), standard.check(p, sin(x), x, x))
	p.StoreFloat(c.Pointer(), cos(x))
}

// sincosStret is Darwin's sincos. Its result is laid out like a complex number.
func sincosStret(_ *guest.Process, c *guest.Call) {
	c.SkipResultPointer()
	x := c.Float()
	c.ReturnComplex(sin(x), cos(x))
}

var signgam = &guest.Variable{Name: "signgam", Size: guest.IntSize}

func lgammaWithSign(p *guest.Process, x float, sign guest.Pointer) float {
	p.StoreInt(sign, 4, gammaSign(x))
	return standard.check(p, lgamma(x), x, x)
}

func lgammaWithSigngam(p *guest.Process, x float) float {
	return lgammaWithSign(p, x, p.AddressOf(signgam))
}

// gammaSign returns the sign of Γ(x), which changes at every integer below 1.
func gammaSign(x float) int64 {
	if !x.Signbit() || !isFinite(x) {
		return +1
	}
	floor := x.Round(softfloat.Down)
	switch {
	case x.IsZero():
		return -1
	case equal(floor, x): // a pole
		return +1
	case !floor.Mod(like(x, 2)).IsZero():
		return -1
	}
	return +1
}
