package wide

import (
	"math"
	"math/big"
)

// Past ±expLimit, e^x is far outside every format.
var expLimit = integer(1 << 15)

// Exp returns e^x.
func Exp(x *big.Float) *big.Float {
	switch {
	case less(expLimit, x):
		return infinity(false)
	case less(expLimit, abs(x)):
		return zero
	}
	power, rest := nearestInteger(div(x, ln2()))
	return scale(add(one, Expm1(mul(rest, ln2()))), int(power.Int64()))
}

// Expm1 returns e^x - 1.
func Expm1(x *big.Float) *big.Float {
	if less(half, abs(x)) {
		return sub(Exp(x), one)
	}
	return series(x, x, func(n int64) (int64, int64) { return 1, n + 1 })
}

// Exp2 returns 2^x.
func Exp2(x *big.Float) *big.Float { return Pow(two, x) }

// Exp10 returns 10^x.
func Exp10(x *big.Float) *big.Float { return Pow(integer(10), x) }

// logNearOne returns log(1+x), by a series that converges faster the smaller x is.
func logNearOne(x *big.Float) *big.Float {
	t := div(x, add(two, x))
	return scale(oddSeries(t, mul(t, t)), 1)
}

// Log returns the natural logarithm of x.
func Log(x *big.Float) *big.Float {
	switch {
	case x.Sign() < 0:
		return nil
	case x.Sign() == 0, x.IsInf():
		return infinity(x.Sign() == 0)
	}
	power := mul(x, big.NewFloat(math.Sqrt2/2)).MantExp(nil)
	return add(mul(integer(power), ln2()), logNearOne(sub(scale(x, -power), one)))
}

// Log1p returns log(1+x).
func Log1p(x *big.Float) *big.Float {
	if less(abs(x), half) {
		return logNearOne(x)
	}
	return Log(add(one, x))
}

// Log2 returns the logarithm of x to base 2.
func Log2(x *big.Float) *big.Float { return logOver(x, ln2()) }

// Log10 returns the logarithm of x to base 10.
func Log10(x *big.Float) *big.Float { return logOver(x, ln10()) }

func logOver(x, divisor *big.Float) *big.Float {
	if x.Sign() < 0 {
		return nil
	}
	return div(Log(x), divisor)
}

// Pow returns x^y.
func Pow(x, y *big.Float) *big.Float {
	if x.Sign() < 0 && !x.IsInf() && !y.IsInf() && !y.IsInt() {
		return nil
	}
	isOdd := y.IsInt() && !scale(y, -1).IsInt()
	return negateIf(x.Signbit() && isOdd, positivePow(abs(x), y))
}

func positivePow(x, y *big.Float) *big.Float {
	if y.Sign() == 0 || x.Cmp(one) == 0 {
		return one
	}
	// Multiplying is quicker, and exact when the result is a tie.
	if n, accuracy := y.Int64(); accuracy == big.Exact && 0 < n && n < 1<<15 {
		result := one
		for ; n != 0; n /= 2 {
			if n%2 == 1 {
				result = mul(result, x)
			}
			x = mul(x, x)
		}
		return result
	}
	return Exp(mul(y, Log(x)))
}

// Cbrt returns the cube root of x.
func Cbrt(x *big.Float) *big.Float {
	return odd(x, func(x *big.Float) *big.Float { return Exp(div(Log(x), integer(3))) })
}

// Hypot returns √(x² + y²).
func Hypot(x, y *big.Float) *big.Float { return sqrt(add(mul(x, x), mul(y, y))) }

// Sinh returns the hyperbolic sine of x.
func Sinh(x *big.Float) *big.Float { return scale(sub(Expm1(x), Expm1(neg(x))), -1) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x *big.Float) *big.Float {
	e := Exp(x)
	return scale(add(e, div(one, e)), -1)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x *big.Float) *big.Float {
	return odd(x, func(x *big.Float) *big.Float {
		t := Expm1(neg(scale(x, 1)))
		return div(neg(t), add(two, t))
	})
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x *big.Float) *big.Float {
	if x.IsInf() {
		return x
	}
	return odd(x, func(x *big.Float) *big.Float {
		return Log1p(add(x, div(mul(x, x), add(one, Hypot(one, x)))))
	})
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x *big.Float) *big.Float {
	if less(x, one) {
		return nil
	}
	return Asinh(sqrt(mul(sub(x, one), add(x, one))))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x *big.Float) *big.Float {
	if less(one, abs(x)) {
		return nil
	}
	return scale(Log1p(div(scale(x, 1), sub(one, x))), -1)
}
