package softfloat

// A Rounding is a way to choose an integer near a number.
type Rounding uint8

// The roundings, with the C functions that use them.
const (
	TowardZero  Rounding = iota // trunc
	Down                        // floor
	Up                          // ceil
	NearestEven                 // roundeven, rint
	NearestAway                 // round
)

// roundsAway reports whether a magnitude with the given parts goes up to the next integer.
func (mode Rounding) roundsAway(negative bool, whole, fraction uint128) bool {
	switch mode {
	case Down:
		return negative && !fraction.isZero()
	case Up:
		return !negative && !fraction.isZero()
	case NearestEven:
		if fraction == (uint128{high: leadingBit}) {
			return whole.low&1 != 0
		}
		return fraction.high&leadingBit != 0
	case NearestAway:
		return fraction.high&leadingBit != 0
	}
	return false
}

// Round returns x rounded to an integer.
func (x Float) Round(mode Rounding) Float {
	n := x.unpack()
	if n.kind == kindFinite && n.exponent < 127 {
		whole, fraction := n.significand.split(127 - n.exponent)
		if mode.roundsAway(n.negative, whole, fraction) {
			whole = whole.add(one)
		}
		n = finite(n.negative, 127, whole)
	}
	return n.pack(x.Format)
}

// Frexp splits x into a fraction of magnitude in [½, 1) and a power of two.
// Zeros, infinities and NaNs come back with the exponent 0.
func (x Float) Frexp() (fraction Float, exponent int) {
	n := x.unpack()
	if n.kind == kindFinite {
		exponent = n.exponent + 1
		n.exponent = -1
	}
	return n.pack(x.Format), exponent
}

// beyondRange is a power of two that takes any finite number out of any format.
const beyondRange = 1 << 20

// Ldexp returns x × 2^exponent.
func (x Float) Ldexp(exponent int) Float {
	n := x.unpack()
	n.exponent += max(-beyondRange, min(exponent, beyondRange))
	return n.pack(x.Format)
}

// NextAfter returns the neighbour of x in the direction of y, or y if they are equal.
func (x Float) NextAfter(y Float) Float {
	f := x.Format
	order := x.Compare(y)
	switch {
	case order == Unordered:
		return propagateNaN(x, y)
	case order == Equal:
		return y
	case x.IsZero():
		return encode(f, order == Greater, 0, one)
	}
	// Read as one integer, the exponent and fraction fields number a format's magnitudes in order.
	// So a neighbour's rank differs by 1.
	biased := x.biased()
	significand := x.significand(biased)
	if biased == 0 && significand.high&leadingBit != 0 {
		biased = 1 // the x87's second spelling of its smallest normal numbers
	}
	fraction := significand.shiftLeft(1).shiftRight(129 - f.Precision())
	rank := uint128{low: uint64(biased)}.shiftLeft(f.Precision() - 1).or(fraction)
	if (order == Greater) == x.Signbit() {
		rank = rank.add(one)
	} else {
		rank = rank.sub(one)
	}
	return encode(f, x.Signbit(), int(rank.shiftRight(f.Precision()-1).low), rank)
}
