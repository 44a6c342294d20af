package libm

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A bessel is the Bessel functions of one kind, to no more than the precision and the range of double.
// It is given no negative order.
type bessel func(order int, x float) float

// maxBesselOrder bounds the time of a call, which grows with the order.
const maxBesselOrder = 1 << 24

func negateIfOdd(order int, x float) float {
	if order%2 != 0 && !x.IsNaN() {
		return x.Neg()
	}
	return x
}

// firstKind handles a negative x itself, since math.J1 loses the sign near zero.
func firstKind(order int, x float) float {
	if x.Signbit() && !x.IsNaN() {
		return negateIfOdd(order, firstKind(order, x.Abs()))
	}
	return inDouble(math.Jn, order, x)
}

func secondKind(order int, x float) float {
	const eulerGamma = 0.5772156649015328606
	isTiny := less(like(x, 0), x) && x.Float64() < 0x1p-1022
	if order == 0 && isTiny { // math.Y0 takes a wrong logarithm of a subnormal number
		return like(x, 2/math.Pi*(log(x).Float64()-math.Ln2+eulerGamma))
	}
	return inDouble(math.Yn, order, x)
}

func inDouble(f func(int, float64) float64, order int, x float) float {
	argument := x.Float64()
	if argument == 0 && !x.IsZero() { // too small for a double, but on its side of the pole
		argument = math.Copysign(math.SmallestNonzeroFloat64, argument)
	}
	if result := f(order, argument); !math.IsNaN(result) {
		return like(x, result)
	}
	return notANumber(x, x)
}

func (b bessel) ofOrder(order int) func(float) float {
	if order < 0 {
		return func(x float) float { return negateIfOdd(order, b(-order, x)) }
	}
	return func(x float) float { return b(order, x) }
}

func (b bessel) ofAnyOrder(p *guest.Process, c *guest.Call) {
	order, x := int(c.Int(4)), c.Float()
	if max(order, -order) > maxBesselOrder {
		p.Unsupported("a Bessel function of order %d, which is beyond ±%d", order, maxBesselOrder)
	}
	guest.Return(c, (underflows|positiveNaN).check(p, b.ofOrder(order)(x), x, x))
}
