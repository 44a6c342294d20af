package libm

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

func rounding(mode softfloat.Rounding) func(float) float {
	return func(x float) float { return x.Round(mode) }
}

// toInteger gives the most negative integer of size bytes for what does not fit, as x86 does.
func toInteger(x float, mode softfloat.Rounding, size int) int64 {
	if rounded := x.Round(mode).Float64(); math.Abs(rounded) <= math.MaxInt32 {
		return int64(rounded)
	}
	bits := 8*size - 1
	if n := x.Round(mode).Int(); n != nil && n.BitLen() <= bits {
		return n.Int64()
	}
	return -1 << bits
}

func toLong(mode softfloat.Rounding) func(*guest.Process, float) int64 {
	return func(p *guest.Process, x float) int64 { return toInteger(x, mode, p.Target.LongSize) }
}

func toLongLong(mode softfloat.Rounding) func(*guest.Process, float) int64 {
	return func(_ *guest.Process, x float) int64 { return toInteger(x, mode, 8) }
}

func modf(p *guest.Process, x float, wholePart guest.Pointer) float {
	whole := x.Round(softfloat.TowardZero)
	p.StoreFloat(wholePart, whole)
	if x.IsInf() {
		return like(x, 0).CopySign(x)
	}
	return x.Sub(whole).CopySign(x)
}

func frexp(p *guest.Process, x float, exponent guest.Pointer) float {
	fraction, power := x.Frexp()
	p.StoreInt(exponent, 4, int64(power))
	return fraction
}

func ldexp[N int32 | int64](p *guest.Process, x float, exponent N) float {
	return underflows.check(p, x.Ldexp(int(exponent)), x, x)
}

func logb(x float) float {
	switch {
	case x.IsZero():
		return softfloat.Inf(x.Format, true)
	case !isFinite(x):
		return x.Mul(x)
	}
	_, power := x.Frexp()
	return like(x, float64(power-1))
}

func ilogb(p *guest.Process, x float) int32 {
	if _, power := x.Frexp(); isFinite(x) && !x.IsZero() {
		return int32(power - 1)
	}
	errno.Set(p, errno.EDOM)
	switch t := p.Target; {
	case x.IsInf():
		return math.MaxInt32
	case t.System == abi.Darwin, t.System == abi.Linux && (t.Arch == abi.X8664 || t.Arch == abi.I386):
		return math.MinInt32 // their FP_ILOGB0 and FP_ILOGBNAN
	case x.IsZero():
		return -math.MaxInt32
	}
	return math.MaxInt32
}

// divideToNearest returns the IEEE remainder of x / y, and the quotient modulo 8.
func divideToNearest(x, y float) (rest float, quotient int64) {
	divisor := y.Abs()
	rest = x.Mod(divisor.Ldexp(3))
	if rest.IsNaN() {
		return notANumber(x, y), 0
	}
	rest = rest.Abs()
	for bit := 2; bit >= 0; bit-- {
		if multiple := divisor.Ldexp(bit); !less(rest, multiple) {
			rest = rest.Sub(multiple)
			quotient |= 1 << bit
		}
	}
	// Go on to the next multiple if that is nearer, or as near and even.
	above := divisor.Sub(rest)
	if less(above, rest) || equal(above, rest) && quotient%2 == 1 {
		rest = above.Neg()
		quotient++
	}
	if x.Signbit() {
		rest = rest.Neg()
	}
	if x.Signbit() != y.Signbit() {
		quotient = -quotient
	}
	return rest, quotient
}

func remainder(x, y float) float {
	rest, _ := divideToNearest(x, y)
	return rest
}

func remquo(p *guest.Process, c *guest.Call) {
	x := c.Float()
	rest, quotient := divideToNearest(x, argumentLike(c, x))
	p.StoreInt(c.Pointer(), 4, quotient)
	guest.Return(c, rest)
}

func fma(_ *guest.Process, c *guest.Call) {
	x := c.Float()
	guest.Return(c, x.FMA(argumentLike(c, x), argumentLike(c, x)))
}

func fdim(x, y float) float {
	if x.Compare(y)&(softfloat.Less|softfloat.Equal) != 0 {
		return like(x, 0)
	}
	return x.Sub(y)
}

// propagatingNaN turns fmax into fmaximum, and fmin into fminimum: a NaN argument gives a NaN.
func propagatingNaN(f func(x, y float) float) func(x, y float) float {
	return func(x, y float) float {
		if x.IsNaN() || y.IsNaN() {
			return notANumber(x, y)
		}
		return f(x, y)
	}
}

func nextup(x float) float   { return x.NextAfter(softfloat.Inf(x.Format, false)) }
func nextdown(x float) float { return x.NextAfter(softfloat.Inf(x.Format, true)) }

// nexttoward is also nextafter: the direction may have any format.
func nexttoward(p *guest.Process, c *guest.Call) {
	x, direction := c.Float(), c.Float()
	order := x.Compare(direction)
	if order == softfloat.Equal || order == softfloat.Unordered {
		guest.Return(c, x.NextAfter(direction.Convert(x.Format)))
		return
	}
	result := x.NextAfter(softfloat.Inf(x.Format, order == softfloat.Greater))
	if !result.IsNormal() && !x.IsZero() {
		errno.Set(p, errno.ERANGE)
	}
	guest.Return(c, result)
}

// nan takes its payload from a tag that is an integer.
func nan(p *guest.Process, c *guest.Call, format softfloat.Format) {
	result := softfloat.NaN(format)
	tag := p.CString(c.Pointer())
	if payload, scan := (number.Integer{Bits: 64}).Parse(tag); scan.Length == len(tag) {
		result.Low |= payload & (1<<(format.Precision()-2) - 1)
	}
	guest.Return(c, result)
}
