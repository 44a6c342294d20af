package softfloat

import "cmp"

// An Ordering is a set of outcomes of a comparison. The predicates of LLVM's
// fcmp are numbered as such sets.
type Ordering uint8

// The outcomes of a comparison.
const (
	Equal Ordering = 1 << iota
	Greater
	Less
	Unordered
)

// Compare returns how x relates to y, which may have any format.
func (x Float) Compare(y Float) Ordering {
	a, b := x.unpack(), y.unpack()
	if a.kind == kindNaN || b.kind == kindNaN {
		return Unordered
	}
	order := a.compareMagnitude(b)
	if a.negative != b.negative && (a.kind != kindZero || b.kind != kindZero) {
		order = +1 // with opposite signs, the sign of x alone decides below
	}
	switch {
	case order == 0:
		return Equal
	case (order < 0) == a.negative:
		return Greater
	}
	return Less
}

func (n number) compareMagnitude(other number) int {
	switch {
	case n.kind != kindFinite || other.kind != kindFinite:
		return cmp.Compare(n.kind, other.kind)
	case n.exponent != other.exponent:
		return cmp.Compare(n.exponent, other.exponent)
	}
	return n.significand.compare(other.significand)
}

// Min returns the lesser of x and y. It takes -0 for less than +0, and
// prefers a number to a NaN.
func (x Float) Min(y Float) Float { return x.extreme(y, Less) }

// Max returns the greater of x and y. It takes +0 for greater than -0, and
// prefers a number to a NaN.
func (x Float) Max(y Float) Float { return x.extreme(y, Greater) }

func (x Float) extreme(y Float, wanted Ordering) Float {
	switch order := x.Compare(y); {
	case order == Unordered && x.IsNaN() && y.IsNaN():
		return propagateNaN(x, y)
	case order == wanted, y.IsNaN(), order == Equal && x.Signbit() == (wanted == Less):
		return x
	}
	return y
}
