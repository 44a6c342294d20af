package precise

import "math"

// The functions of this file are up to two units in the last place off. They use glibc's identities,
// over the same ranges and with the same roundings, so that their errors are glibc's too.
// The same is true of package math's Expm1 and Log1p.

const (
	tiny      = 0x1p-28 // below it, x² is lost beside 1
	large     = 0x1p+28 // above it, 1 is lost beside x²
	oneSided  = 22      // above it, e^-x is lost beside e^x
	expIsHuge = 709.782 // about where e^x overflows
)

// Log10 returns the logarithm of x to base 10.
func Log10(x float64) float64 {
	const log10Of2High = 0x1.34413509f6p-2 // short, so that its multiples are exact
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	fraction, power := math.Frexp(x)
	if power > 0 {
		fraction *= 2
		power--
	}
	n := float64(power)
	small := float64(n*(math.Ln2/math.Ln10-log10Of2High)) + float64(math.Log10E*Log(fraction))
	return small + n*log10Of2High
}

// halfExp returns e^x / 2, which is finite a little longer than e^x.
func halfExp(x float64) float64 {
	if x < expIsHuge {
		return Exp(x) / 2
	}
	root := Exp(x / 2)
	return root / 2 * root
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a < tiny:
		return x
	case a < 1:
		t := math.Expm1(a)
		return math.Copysign(2*t-t*t/(t+1), x) / 2
	case a < oneSided:
		t := math.Expm1(a)
		return math.Copysign(t+t/(t+1), x) / 2
	}
	return math.Copysign(halfExp(a), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a < math.Ln2/2:
		t := math.Expm1(a)
		return 1 + t*t/(2*(1+t))
	case a < oneSided:
		e := Exp(a)
		return e/2 + 0.5/e
	}
	return halfExp(a)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	a := math.Abs(x)
	if a < 1 {
		t := math.Expm1(-2 * a)
		return math.Copysign(t/(t+2), x)
	}
	return math.Copysign(1-2/(math.Expm1(2*a)+2), x)
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	a, square := math.Abs(x), float64(x*x)
	switch {
	case a < tiny:
		return x
	case a <= 2:
		return math.Copysign(math.Log1p(a+square/(1+math.Sqrt(1+square))), x)
	case a <= large:
		return math.Copysign(Log(2*a+1/(math.Sqrt(square+1)+a)), x)
	}
	return math.Copysign(Log(a)+math.Ln2, x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x <= 2:
		t := x - 1
		return math.Log1p(t + math.Sqrt(2*t+float64(t*t)))
	case x < large:
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	return Log(x) + math.Ln2
}
