package softfloat

import (
	"math"
	"math/big"
)

// propagateNaN returns the result of an operation of which x or y is a NaN.
// Of two NaNs SSE takes the first, and the x87 the one with the larger payload.
func propagateNaN(x, y Float) Float {
	a, b := x.unpack(), y.unpack()
	if a.kind != kindNaN {
		return b.pack(x.Format)
	}
	if x.Format == X87 && b.kind == kindNaN {
		if order := a.significand.compare(b.significand); order < 0 || order == 0 && a.negative {
			return b.pack(x.Format)
		}
	}
	return a.pack(x.Format)
}

// The host does arithmetic on Doubles, unless the result is a NaN:
// hosts differ in which they make.

// Add returns x + y.
func (x Float) Add(y Float) Float {
	if x.Format == Double {
		if result := x.double() + y.double(); !math.IsNaN(result) {
			return double(result)
		}
	}
	return x.add(y, false)
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float {
	if x.Format == Double {
		if result := x.double() - y.double(); !math.IsNaN(result) {
			return double(result)
		}
	}
	return x.add(y, true)
}

// Mul returns x × y.
func (x Float) Mul(y Float) Float {
	if x.Format == Double {
		if result := x.double() * y.double(); !math.IsNaN(result) {
			return double(result)
		}
	}
	return x.mul(y)
}

// Div returns x / y.
func (x Float) Div(y Float) Float {
	if x.Format == Double {
		if result := x.double() / y.double(); !math.IsNaN(result) {
			return double(result)
		}
	}
	return x.div(y)
}

func (x Float) add(y Float, subtract bool) Float {
	a, b := x.unpack(), y.unpack()
	if a.kind == kindNaN || b.kind == kindNaN {
		return propagateNaN(x, y)
	}
	b.negative = b.negative != subtract
	order := a.compareMagnitude(b)
	if order < 0 {
		a, b = b, a
	}
	switch cancels := order == 0 && a.negative != b.negative; {
	case cancels && a.kind == kindInf:
		return invalid(x.Format)
	case cancels:
		return zero(x.Format, false)
	case a.kind == kindInf || b.kind == kindZero:
		return a.pack(x.Format)
	}
	a.exponent++ // room for a carry
	larger, smaller := a.significand.shiftRight(1), b.significand.shiftRightSticky(a.exponent-b.exponent)
	if a.negative == b.negative {
		a.significand = larger.add(smaller)
	} else {
		a.significand = larger.sub(smaller)
	}
	return a.pack(x.Format)
}

func (x Float) mul(y Float) Float {
	a, b := x.unpack(), y.unpack()
	negative := a.negative != b.negative
	switch least, most := min(a.kind, b.kind), max(a.kind, b.kind); {
	case most == kindNaN:
		return propagateNaN(x, y)
	case most == kindInf && least == kindZero:
		return invalid(x.Format)
	case most == kindInf:
		return Inf(x.Format, negative)
	}
	return finite(negative, a.exponent+b.exponent+1, a.significand.mulSticky(b.significand)).pack(x.Format)
}

func (x Float) div(y Float) Float {
	a, b := x.unpack(), y.unpack()
	negative := a.negative != b.negative
	switch {
	case a.kind == kindNaN || b.kind == kindNaN:
		return propagateNaN(x, y)
	case a.kind > b.kind:
		return Inf(x.Format, negative)
	case a.kind < b.kind:
		return zero(x.Format, negative)
	case a.kind != kindFinite:
		return invalid(x.Format)
	}
	return finite(negative, a.exponent-b.exponent, a.significand.divSticky(b.significand)).pack(x.Format)
}

// Mod returns the remainder of x / y that has the sign of x, as C's fmod does.
func (x Float) Mod(y Float) Float {
	a, b := x.unpack(), y.unpack()
	switch {
	case a.kind == kindNaN || b.kind == kindNaN:
		return propagateNaN(x, y)
	case a.kind == kindInf || b.kind == kindZero:
		return invalid(x.Format)
	case a.compareMagnitude(b) < 0:
		return x
	}
	rest := a.significand.shiftedRemainder(a.exponent-b.exponent, b.significand)
	return finite(a.negative, b.exponent, rest).pack(x.Format)
}

// FMA returns x × y + z, rounded once.
func (x Float) FMA(y, z Float) Float {
	if x.Format == Double {
		if result := math.FMA(x.double(), y.double(), z.double()); !math.IsNaN(result) {
			return double(result)
		}
	}
	return x.fma(y, z)
}

func (x Float) fma(y, z Float) Float {
	switch {
	case z.IsNaN() && !x.IsNaN() && !y.IsNaN():
		return z.Convert(z.Format) // it prevails over an invalid product
	case x.unpack().kind != kindFinite || y.unpack().kind != kindFinite:
		return x.Mul(y).Add(z) // the product is exact
	case z.IsInf():
		return z
	}
	product := new(big.Float).SetPrec(256).Mul(x.Big(), y.Big())
	sum := new(big.Float).SetPrec(128).SetMode(big.ToZero).Add(product, z.Big())
	return numberFromBig(sum, sum.Acc() != big.Exact).pack(x.Format)
}

// Sqrt returns the square root of x.
func (x Float) Sqrt() Float {
	// A root that is rounded to a double and then to a format under half as precise is still correctly rounded.
	if x.Format <= Double && x.Float64() > 0 {
		return FromFloat64(x.Format, math.Sqrt(x.Float64()))
	}
	return x.sqrt()
}

func (x Float) sqrt() Float {
	n := x.unpack()
	switch {
	case n.kind == kindNaN || n.kind == kindZero:
		return n.pack(x.Format)
	case n.negative:
		return invalid(x.Format)
	case n.kind == kindInf:
		return x
	}
	square := n.significand.shiftRight(1 - n.exponent&1) // so that the power of two that is left has a whole root
	n.exponent >>= 1
	if x.Format == Quad {
		n.significand = square.longRoot()
	} else {
		n.significand = square.shortRoot()
	}
	return n.pack(x.Format)
}
