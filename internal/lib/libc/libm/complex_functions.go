package libm

import "github.com/irrun/irrun/internal/support/softfloat"

// The results for infinities, NaNs and signed zeros are those of C's Annex G.

func half(x float) float { return x.Ldexp(-1) }

func signedZero(x float) float { return like(x, 0).CopySign(x) }

// isHuge reports whether z² + 1 rounds to z² in every format.
func (z point) isHuge() bool { return less(like(z.re, 0x1p60), z.largerPart()) }

func csqrt(z point) point {
	switch {
	case z.im.IsInf():
		return point{z.im.Abs(), z.im}
	case z.largerPart().IsZero() && z.isFinite():
		return point{z.re.Abs(), z.im}
	}
	power := z.exponent() / 2
	scaled := z.ldexp(-2 * power)
	larger := half(cabs(scaled).Add(scaled.re.Abs())).Sqrt().Ldexp(power)
	if z.re.IsInf() {
		larger = z.re.Abs()
	}
	smaller := z.im.Abs().Div(larger.Ldexp(1))
	if z.re.Signbit() {
		return point{smaller, larger.CopySign(z.im)}
	}
	return point{larger, smaller.CopySign(z.im)}
}

// growthTimes returns growth(x) × factor, where growth is exp, sinh or cosh and the
// factor is a sine or a cosine. Zero times anything is zero.
func growthTimes(growth func(float) float, x, factor float) float {
	size := growth(x)
	switch {
	case factor.IsZero() && x.IsNaN():
		return factor
	case factor.IsZero(), size.IsZero() && (x.IsZero() || x.IsInf()):
		return signedZero(size).Mul(signedZero(factor))
	case size.IsInf(): // the product may still be finite, so take the growth in two halves
		return growth(half(x)).Mul(factor).Mul(exp(half(x.Abs())))
	}
	return size.Mul(factor)
}

// exponentialForm returns first(x) cos y + i second(x) sin y.
func exponentialForm(z point, first, second func(float) float) point {
	if isFinite(z.im) {
		return point{growthTimes(first, z.re, cos(z.im)), growthTimes(second, z.re, sin(z.im))}
	}
	unknown := softfloat.NaN(z.re.Format)
	if z.re.IsInf() && first(z.re).IsInf() {
		return point{z.re.Abs(), unknown}
	}
	return point{growthTimes(first, z.re, unknown), growthTimes(second, z.re, unknown.CopySign(z.im))}
}

func cexp(z point) point  { return exponentialForm(z, exp, exp) }
func csinh(z point) point { return exponentialForm(z, sinh, cosh) }
func ccosh(z point) point { return exponentialForm(z, cosh, sinh) }
func csin(z point) point  { return csinh(z.swap()).swap() }
func ccos(z point) point  { return ccosh(z.conj().swap()) }
func ctan(z point) point  { return ctanh(z.swap()).swap() }

func ctanh(z point) point {
	x, y := z.re, z.im
	switch {
	case x.IsInf() && !isFinite(y), x.IsNaN() && y.IsZero():
		return point{tanh(x), signedZero(y)}
	case x.IsZero() && !isFinite(y):
		return point{x, softfloat.NaN(x.Format)}
	}
	sine, cosine, growth := sin(y), cos(y), sinh(x)
	divisor := growth.Mul(growth).Add(cosine.Mul(cosine))
	if divisor.Ldexp(1).IsInf() {
		return point{tanh(x), sine.Mul(cosine).Div(growth).Div(growth)}
	}
	return point{growth.Mul(cosh(x)), sine.Mul(cosine)}.over(divisor)
}

func clog(z point) point { return point{logOfModulus(z), carg(z)} }

func logOfModulus(z point) float {
	modulus := cabs(z)
	switch {
	case less(like(z.re, 0.7), modulus) && less(modulus, like(z.re, 2)):
		return half(log1p(z.normLessOne()))
	case !modulus.IsNormal() && z.exponent() != 0:
		power := z.exponent()
		return log(cabs(z.ldexp(-power))).Add(log(like(z.re, 2)).Mul(like(z.re, float64(power))))
	}
	return log(modulus)
}

// normLessOne returns x² + y² - 1, which cancels near the unit circle.
func (z point) normLessOne() float {
	wide := z.convert(softfloat.Quad)
	larger, smaller := wide.largerPart(), wide.re.Abs().Min(wide.im.Abs())
	one := like(wide.re, 1)
	return larger.Sub(one).Mul(larger.Add(one)).Add(smaller.Mul(smaller)).Convert(z.re.Format)
}

func cpow(z, w point) point { return cexp(multiply(w, clog(z))).withPositiveNaNs() }

// arcs returns the real parts of asin z and acos z, and the imaginary part of
// asin z. Kahan's formulas, from √(1-z) and √(1+z), never cancel.
func arcs(z point) (arcsine, arccosine, height float) {
	x, y := z.re, z.im
	one := like(z.re, 1)
	switch {
	case z.isHuge():
		return atan2(x, y.Abs()), atan2(y.Abs(), x), logOfModulus(z).Add(log(like(x, 2))).CopySign(y)
	case x.IsZero():
		return x, acos(x), asinh(y)
	}
	below, above := csqrt(point{one.Sub(x), y.Neg()}), csqrt(point{one.Add(x), y})
	arcsine = atan2(x, below.times(above).re)
	arccosine = atan2(below.re, above.re).Ldexp(1)
	height = asinh(below.conj().times(above).im)
	return arcsine, arccosine, height
}

func casin(z point) point {
	arcsine, _, height := arcs(z)
	return point{arcsine, height}
}

func cacos(z point) point {
	_, arccosine, height := arcs(z)
	return point{arccosine, height.Neg()}
}

func cacosh(z point) point {
	_, arccosine, height := arcs(z)
	return point{height.Abs(), arccosine.CopySign(z.im)}
}

func casinh(z point) point { return casin(z.swap()).swap() }
func catan(z point) point  { return catanh(z.swap()).swap() }

func catanh(z point) point {
	x, y := z.re.Abs(), z.im
	one := like(z.re, 1)
	switch {
	case z.isInf() && y.IsNaN(), x.IsZero():
		return point{signedZero(z.re), atan(y)}
	case z.isInf():
		return point{signedZero(z.re), acos(signedZero(y)).CopySign(y)}
	case !z.isFinite():
		return point{x.Add(y), x.Add(y)}
	case z.isHuge():
		return point{divide(point{one, like(x, 0)}, z).re.CopySign(z.re), acos(signedZero(y)).CopySign(y)}
	}
	gap := one.Sub(x)
	length := log1p(x.Ldexp(2).Div(gap.Mul(gap).Add(y.Mul(y)))).Ldexp(-2)
	if length.IsInf() { // y² may have underflowed
		length = half(log(like(x, 2)).Sub(log(y.Abs())))
	}
	return point{length.CopySign(z.re), half(atan2(y.Ldexp(1), like(x, 0).Sub(z.normLessOne())))}
}
