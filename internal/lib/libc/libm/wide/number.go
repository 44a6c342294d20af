// Package wide evaluates the functions of <math.h> for long double and fp128.
//
// It works in math/big with some 60 bits more than either needs, so a result
// rounded to its format is correctly rounded but for rare cases. Arguments may
// be zeros and infinities, and are never changed. A nil result stands for NaN:
// the argument is outside the function's domain.
package wide

import (
	"math/big"
	"sync"
)

const precision = 192

var (
	zero = integer(0)
	half = scale(one, -1)
	one  = integer(1)
	two  = integer(2)
)

func fresh() *big.Float { return new(big.Float).SetPrec(precision) }

func integer(n int) *big.Float          { return fresh().SetInt64(int64(n)) }
func infinity(negative bool) *big.Float { return fresh().SetInf(negative) }

func add(x, y *big.Float) *big.Float { return fresh().Add(x, y) }
func sub(x, y *big.Float) *big.Float { return fresh().Sub(x, y) }
func mul(x, y *big.Float) *big.Float { return fresh().Mul(x, y) }
func div(x, y *big.Float) *big.Float { return fresh().Quo(x, y) }
func neg(x *big.Float) *big.Float    { return fresh().Neg(x) }
func abs(x *big.Float) *big.Float    { return fresh().Abs(x) }
func sqrt(x *big.Float) *big.Float   { return fresh().Sqrt(x) }

// scale returns x × 2^power.
func scale(x *big.Float, power int) *big.Float { return fresh().SetMantExp(x, power) }

func less(x, y *big.Float) bool { return x.Cmp(y) < 0 }

func negateIf(condition bool, x *big.Float) *big.Float {
	if condition {
		return neg(x)
	}
	return x
}

// odd returns f(x) for an odd function f that is given for x ≥ 0.
func odd(x *big.Float, f func(*big.Float) *big.Float) *big.Float {
	return negateIf(x.Signbit(), f(abs(x)))
}

// nearestInteger returns the integer nearest to a finite x, and x less that integer.
func nearestInteger(x *big.Float) (n *big.Int, rest *big.Float) {
	n, _ = new(big.Float).Add(x, negateIf(x.Signbit(), half)).Int(nil)
	return n, sub(x, new(big.Float).SetInt(n))
}

// series sums a series in which term[0] = first, and term[n] = term[n-1] × factor × ratio(n).
// It works in fixed point, which is several times quicker, so the sum must not be far smaller than first.
func series(first, factor *big.Float, ratio func(n int64) (numerator, denominator int64)) *big.Float {
	fixedFactor, _ := scale(factor, precision).Int(nil)
	term := new(big.Int).Lsh(big.NewInt(1), precision)
	var sum, product, small, remainder big.Int
	for n := int64(1); term.BitLen() > 16; n++ {
		sum.Add(&sum, term)
		numerator, denominator := ratio(n)
		term.Rsh(product.Mul(term, fixedFactor), precision)
		term.QuoRem(product.Mul(term, small.SetInt64(numerator)), small.SetInt64(denominator), &remainder)
	}
	return scale(mul(first, fresh().SetInt(&sum)), -precision)
}

// oddSeries returns x + x·factor/3 + x·factor²/5 + …, which is atanh x when
// factor is x², and atan x when it is -x².
func oddSeries(x, factor *big.Float) *big.Float {
	return series(x, factor, func(n int64) (int64, int64) { return 2*n - 1, 2*n + 1 })
}

var (
	ln2  = sync.OnceValue(func() *big.Float { return logNearOne(one) })
	ln10 = sync.OnceValue(func() *big.Float { return Log(integer(10)) })
)
