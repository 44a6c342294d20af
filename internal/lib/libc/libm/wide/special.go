package wide

import "math/big"

// Stirling holds the first coefficients of Stirling's series as fractions:
// log Γ(x) is near (x-½) log x - x + ½ log 2π + Σ Stirling[k] / x^(2k+1).
var Stirling = [...]struct{ Numerator, Denominator int }{
	{1, 12}, {-1, 360}, {1, 1260}, {-1, 1680}, {1, 1188}, {-691, 360360}, {1, 156},
	{-3617, 122400}, {43867, 244188}, {-174611, 125400}, {77683, 5796}, {-236364091, 1506960},
}

// From here on, those coefficients give 160 bits.
var stirlingStart = integer(128)

// Gamma returns Γ(x).
func Gamma(x *big.Float) *big.Float {
	if x.Sign() < 0 && (x.IsInt() || x.IsInf()) {
		return nil
	}
	isNegative := x.Signbit() && (x.Sign() == 0 || sinPi(x).Signbit())
	return negateIf(isNegative, Exp(Lgamma(x)))
}

// Lgamma returns log |Γ(x)|.
func Lgamma(x *big.Float) *big.Float {
	switch {
	case x.IsInf(), x.Sign() <= 0 && x.IsInt():
		return infinity(false)
	case x.Cmp(one) == 0, x.Cmp(two) == 0:
		return zero
	case x.Sign() < 0: // Γ(x) Γ(1-x) = π / sin πx
		return sub(Log(div(pi(), abs(sinPi(x)))), Lgamma(sub(one, x)))
	}
	// Raise x to where Stirling's series holds, by Γ(x) = Γ(x+1) / x.
	skipped := one
	for ; less(x, stirlingStart); x = add(x, one) {
		skipped = mul(skipped, x)
	}
	sum := add(sub(mul(sub(x, half), Log(x)), x), Log(div(sqrt(scale(pi(), 1)), skipped)))
	power, square := x, mul(x, x)
	for _, c := range Stirling {
		sum = add(sum, div(integer(c.Numerator), mul(integer(c.Denominator), power)))
		power = mul(power, square)
	}
	return sum
}

// Up to here erf is summed, and 1-erf loses under 50 bits; from here on the
// continued fraction of erfc converges within erfcDepth terms.
var erfSplit = big.NewFloat(5.5)

const erfcDepth = 100

// Erf returns the error function of x.
func Erf(x *big.Float) *big.Float {
	if less(erfSplit, abs(x)) {
		return sub(one, Erfc(x))
	}
	sum := series(scale(x, 1), scale(mul(x, x), 1), func(n int64) (int64, int64) { return 1, 2*n + 1 })
	return mul(gaussian(x), sum)
}

// Erfc returns 1 - erf x.
func Erfc(x *big.Float) *big.Float {
	switch {
	case !less(erfSplit, abs(x)):
		return sub(one, Erf(x))
	case x.Signbit():
		return sub(two, Erfc(neg(x)))
	}
	fraction := x
	for n := erfcDepth; n > 0; n-- {
		fraction = add(x, div(scale(integer(n), -1), fraction))
	}
	return div(gaussian(x), fraction)
}

// gaussian returns e^(-x²) / √π.
func gaussian(x *big.Float) *big.Float { return div(Exp(neg(mul(x, x))), sqrt(pi())) }
