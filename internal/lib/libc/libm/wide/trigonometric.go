package wide

import (
	"math/big"
	"math/bits"
	"sync"
)

// To reduce an angle, π needs as many more bits as the angle has before its
// point. These suffice for every double, and for every long double.
var (
	shortPi = sync.OnceValue(func() *big.Float { return computePi(1<<10 + 2*precision) })
	longPi  = sync.OnceValue(func() *big.Float { return computePi(1<<14 + 2*precision) })
)

func pi() *big.Float { return fresh().Set(shortPi()) }

// computePi follows Gauss and Legendre: each round doubles the correct digits.
func computePi(length uint) *big.Float {
	exactly := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(length) }
	a, b := exactly(1), exactly(0.5) // their arithmetic-geometric mean is sought
	t, gap := exactly(0.25), exactly(0)
	b.Sqrt(b)
	for i := range bits.Len(length) - 1 {
		gap.Sub(a, b).Mul(gap, half)
		b.Sqrt(b.Mul(a, b))
		a.Sub(a, gap)
		t.Sub(t, gap.SetMantExp(gap.Mul(gap, gap), i))
	}
	return a.Quo(a.Mul(a, a), t)
}

// halfTurns returns x/π, with plenty of bits after the point.
func halfTurns(x *big.Float) *big.Float {
	magnitude := max(x.MantExp(nil), 0)
	divisor := shortPi
	if magnitude > 1<<10 {
		divisor = longPi
	}
	return new(big.Float).SetPrec(uint(magnitude+2*precision)).Quo(x, divisor())
}

// sinPi returns sin πx.
func sinPi(x *big.Float) *big.Float {
	n, rest := nearestInteger(x)
	angle := mul(rest, pi())
	sine := series(angle, neg(mul(angle, angle)), func(n int64) (int64, int64) { return 1, 2 * n * (2*n + 1) })
	return negateIf(n.Bit(0) == 1, sine)
}

// Sin returns the sine of x.
func Sin(x *big.Float) *big.Float {
	if x.IsInf() {
		return nil
	}
	return sinPi(halfTurns(x))
}

// Cos returns the cosine of x.
func Cos(x *big.Float) *big.Float {
	if x.IsInf() {
		return nil
	}
	turns := halfTurns(x)
	return sinPi(turns.Add(turns, half))
}

// Tan returns the tangent of x.
func Tan(x *big.Float) *big.Float {
	if x.IsInf() {
		return nil
	}
	return div(Sin(x), Cos(x))
}

// Atan returns the inverse tangent of x.
func Atan(x *big.Float) *big.Float {
	switch {
	case x.Signbit():
		return odd(x, Atan)
	case less(two, x):
		return sub(scale(pi(), -1), Atan(div(one, x)))
	case less(half, x):
		return add(scale(pi(), -2), Atan(div(sub(x, one), add(x, one))))
	case less(scale(one, -2), x):
		return scale(Atan(div(x, add(one, Hypot(one, x)))), 1)
	}
	return oddSeries(x, neg(mul(x, x)))
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x *big.Float) *big.Float {
	var angle *big.Float
	switch {
	case y.Sign() == 0:
		angle = zero
	case x.IsInf() && y.IsInf():
		angle = Atan(one)
	default:
		angle = Atan(abs(div(y, x)))
	}
	if x.Signbit() {
		angle = sub(pi(), angle)
	}
	return negateIf(y.Signbit(), angle)
}

// Asin returns the inverse sine of x.
func Asin(x *big.Float) *big.Float {
	if less(one, abs(x)) {
		return nil
	}
	return Atan2(x, otherLeg(x))
}

// Acos returns the inverse cosine of x.
func Acos(x *big.Float) *big.Float {
	if less(one, abs(x)) {
		return nil
	}
	return Atan2(otherLeg(x), x)
}

// otherLeg returns √(1 - x²).
func otherLeg(x *big.Float) *big.Float { return sqrt(mul(sub(one, x), add(one, x))) }
