package libm

import (
	"math"

	"github.com/irrun/irrun/vm/internal/guest"
)

// A bessel is the Bessel functions of one kind, to no more than the precision of double.
type bessel func(order int, x float64) float64

// maxBesselOrder bounds the time of a call, which grows with the order.
const maxBesselOrder = 1 << 24

func (b bessel) ofOrder(order int) func(float) float {
	return func(x float) float {
		argument := x.Float64()
		if argument == 0 && !x.IsZero() { // too small for a double, but on its side of the pole
			argument = math.Copysign(math.SmallestNonzeroFloat64, argument)
		}
		if result := b(order, argument); !math.IsNaN(result) {
			return like(x, result)
		}
		return notANumber(x, x)
	}
}

func (b bessel) ofAnyOrder(p *guest.Process, c *guest.Call) {
	order, x := int(c.Int(4)), c.Float()
	if max(order, -order) > maxBesselOrder {
		p.Unsupported("a Bessel function of order %d, which is beyond ±%d", order, maxBesselOrder)
	}
	guest.Return(c, (underflows|positiveNaN).check(p, b.ofOrder(order)(x), x, x))
}
