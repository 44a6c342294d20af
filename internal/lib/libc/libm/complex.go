package libm

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A point is a complex number.
type point struct{ re, im float }

func (z point) conj() point { return point{z.re, z.im.Neg()} }

// swap reflects z in the diagonal. That turns each odd trigonometric function
// into its hyperbolic twin, and back: sin z = swap(sinh(swap z)).
func (z point) swap() point { return point{z.im, z.re} }

func (z point) ldexp(power int) point { return point{z.re.Ldexp(power), z.im.Ldexp(power)} }

// largerPart returns the magnitude of the larger part.
func (z point) largerPart() float { return z.re.Abs().Max(z.im.Abs()) }

// exponent returns the power of two that is just above the larger part.
func (z point) exponent() int {
	_, power := z.largerPart().Frexp()
	return power
}

// A number with an infinite part is infinite, even if the other is a NaN.
func (z point) isInf() bool    { return z.re.IsInf() || z.im.IsInf() }
func (z point) isFinite() bool { return isFinite(z.re) && isFinite(z.im) }
func (z point) isAllNaN() bool { return z.re.IsNaN() && z.im.IsNaN() }

// direction returns a finite stand-in for z, as Annex G does before it recomputes a product.
// An infinite part becomes ±1. A NaN, or a finite part beside an infinite one, becomes ±0.
func (z point) direction() point {
	part := func(x float) float {
		switch {
		case x.IsInf():
			return like(x, 1).CopySign(x)
		case x.IsNaN() || z.isInf():
			return like(x, 0).CopySign(x)
		}
		return x
	}
	return point{part(z.re), part(z.im)}
}

func (z point) scale(x float) point { return point{x.Mul(z.re), x.Mul(z.im)} }

func (z point) times(w point) point {
	return point{z.re.Mul(w.re).Sub(z.im.Mul(w.im)), z.re.Mul(w.im).Add(z.im.Mul(w.re))}
}

// multiply recovers the infinities that the plain formula loses, as C's Annex G asks.
func multiply(z, w point) point {
	product := z.times(w)
	overflows := func() bool { return z.scale(w.re).isInf() || z.scale(w.im).isInf() }
	if product.isAllNaN() && (z.isInf() || w.isInf() || overflows()) {
		return z.direction().times(w.direction()).scale(softfloat.Inf(z.re.Format, false))
	}
	return product
}

// divide recovers infinities and zeros, as multiply does.
func divide(z, w point) point {
	infinity := softfloat.Inf(z.re.Format, false)
	switch quotient := plainQuotient(z, w); {
	case !quotient.isAllNaN():
		return quotient
	case w.re.IsZero() && w.im.IsZero():
		return z.scale(infinity.CopySign(w.re))
	case z.isInf() && w.isFinite():
		return z.direction().times(w.conj()).scale(infinity)
	case w.isInf() && z.isFinite():
		return z.times(w.direction().conj()).scale(like(z.re, 0))
	default:
		return quotient
	}
}

// plainQuotient rounds as libgcc does: it divides narrow formats by the
// textbook in double, and the others by Smith's method.
func plainQuotient(z, w point) point {
	if format := z.re.Format; format < softfloat.Double {
		z, w = z.convert(softfloat.Double), w.convert(softfloat.Double)
		return z.times(w.conj()).over(w.times(w.conj()).re).convert(format)
	}
	// Near the ends of the range, Smith's sums would overflow or lose bits.
	const safeExponent = 500
	if a, b := z.exponent(), w.exponent(); max(a, -a, b, -b) > safeExponent {
		return smithQuotient(z.ldexp(safeExponent-a), w.ldexp(-b)).ldexp(a - b - safeExponent)
	}
	return smithQuotient(z, w)
}

func smithQuotient(z, w point) point {
	if less(w.re.Abs(), w.im.Abs()) {
		ratio := w.re.Div(w.im)
		return point{z.re.Mul(ratio).Add(z.im), z.im.Mul(ratio).Sub(z.re)}.over(w.re.Mul(ratio).Add(w.im))
	}
	ratio := w.im.Div(w.re)
	return point{z.im.Mul(ratio).Add(z.re), z.im.Sub(z.re.Mul(ratio))}.over(w.im.Mul(ratio).Add(w.re))
}

func (z point) over(x float) point { return point{z.re.Div(x), z.im.Div(x)} }

func (z point) convert(format softfloat.Format) point {
	return point{z.re.Convert(format), z.im.Convert(format)}
}

func creal(z point) float { return z.re }
func cimag(z point) float { return z.im }
func cabs(z point) float  { return hypot(z.re, z.im) }
func carg(z point) float  { return atan2(z.im, z.re) }

func cproj(z point) point {
	if z.isInf() {
		return point{softfloat.Inf(z.re.Format, false), like(z.im, 0).CopySign(z.im)}
	}
	return z
}

func pointArgument(c *guest.Call, format softfloat.Format) point {
	re, im := c.Complex(format)
	return point{re, im}
}

func realValued(f func(point) float, how policy) body {
	return func(p *guest.Process, c *guest.Call, format softfloat.Format) {
		z := pointArgument(c, format)
		guest.Return(c, how.check(p, f(z), z.re, z.im))
	}
}

// withPositiveNaNs hides the path by which a NaN was reached. glibc mostly returns positive ones.
func (z point) withPositiveNaNs() point {
	if z.re.IsNaN() {
		z.re = z.re.Abs()
	}
	if z.im.IsNaN() {
		z.im = z.im.Abs()
	}
	return z
}

func complexValued(f func(point) point) body {
	return func(_ *guest.Process, c *guest.Call, format softfloat.Format) {
		result := f(pointArgument(c, format))
		c.ReturnComplex(result.re, result.im)
	}
}

// transcendental is complexValued for the functions that make NaNs of their own.
func transcendental(f func(point) point) body {
	return complexValued(func(z point) point { return f(z).withPositiveNaNs() })
}

func ofTwo(f func(z, w point) point) body {
	return func(_ *guest.Process, c *guest.Call, format softfloat.Format) {
		result := f(pointArgument(c, format), pointArgument(c, format))
		c.ReturnComplex(result.re, result.im)
	}
}

// namedByMode returns the function of each width, named by GCC's machine modes: __muldc3 is for double complex.
func (b body) namedByMode(prefix string) []guest.Function {
	return []guest.Function{
		b.in(prefix+"hc3", softfloat.Half),
		b.in(prefix+"sc3", softfloat.Single),
		b.in(prefix+"dc3", softfloat.Double),
		b.in(prefix+"xc3", softfloat.X87),
		b.in(prefix+"tc3", softfloat.Quad),
	}
}

func complexH() guest.Library {
	return guest.Library{Header: "complex.h", Functions: slices.Concat(
		ofTwo(multiply).namedByMode("__mul"),
		ofTwo(divide).namedByMode("__div"),
		realValued(creal, silent).named("creal"),
		realValued(cimag, silent).named("cimag"),
		realValued(cabs, standard).named("cabs"),
		realValued(carg, underflows).named("carg"),
		complexValued(point.conj).named("conj"),
		complexValued(cproj).named("cproj"),
		transcendental(csqrt).named("csqrt"),
		transcendental(cexp).named("cexp"),
		transcendental(clog).named("clog"),
		ofTwo(cpow).named("cpow"),
		transcendental(csin).named("csin"),
		transcendental(ccos).named("ccos"),
		transcendental(ctan).named("ctan"),
		transcendental(csinh).named("csinh"),
		transcendental(ccosh).named("ccosh"),
		transcendental(ctanh).named("ctanh"),
		transcendental(casin).named("casin"),
		transcendental(cacos).named("cacos"),
		transcendental(catan).named("catan"),
		transcendental(casinh).named("casinh"),
		transcendental(cacosh).named("cacosh"),
		transcendental(catanh).named("catanh"),
	)}
}
