package softfloat

type kind uint8

// The kinds, in order of magnitude.
const (
	kindZero kind = iota
	kindFinite
	kindInf
	kindNaN
)

// Bits in the upper half of an unpacked significand.
const (
	leadingBit = 1 << 63
	quietBit   = 1 << 62
)

// A number is a Float unpacked, the same in every format. A finite one is
// significand × 2^(exponent-127), with the leading bit set even if it is
// subnormal. A NaN has its payload below the leading bit.
type number struct {
	kind        kind
	negative    bool
	exponent    int
	significand uint128
}

func (f Format) signMask() uint128 { return one.shiftLeft(f.Bits() - 1) }

// fields returns the biased exponent of x, and its significand at the top of
// 128 bits, leading bit included.
func (x Float) fields() (biased int, significand uint128) {
	f := x.Format
	if f == X87 {
		return int(x.High) & f.specialExponent(), uint128{high: x.Low}
	}
	upper, fraction := uint128{x.High, x.Low}.split(f.Precision() - 1)
	biased, significand = int(upper.low)&f.specialExponent(), fraction.shiftRight(1)
	if biased != 0 {
		significand.high |= leadingBit
	}
	return biased, significand
}

func (x Float) unpack() number {
	biased, significand := x.fields()
	n := number{kindFinite, x.Signbit(), biased - x.Format.maxExponent(), significand}
	switch {
	case biased == 0 && significand.isZero():
		n.kind = kindZero
	case biased == 0:
		shift := significand.leadingZeros()
		n.exponent, n.significand = x.Format.minExponent()-shift, significand.shiftLeft(shift)
	case significand.high&leadingBit == 0: // an encoding that the x87 rejects
		n = number{kind: kindNaN, negative: true}
	case biased == x.Format.specialExponent() && significand == uint128{high: leadingBit}:
		n.kind = kindInf
	case biased == x.Format.specialExponent():
		n.kind = kindNaN
	}
	return n
}

// encode puts fields together. The significand is an integer of the format's
// precision, whose leading bit is ignored: the exponent implies it.
func encode(f Format, negative bool, biased int, significand uint128) Float {
	var x Float
	if f == X87 {
		x = Float{f, significand.low &^ leadingBit, uint64(biased)}
		if biased != 0 {
			x.Low |= leadingBit
		}
	} else {
		unused := 128 - (f.Precision() - 1)
		fraction := significand.shiftLeft(unused).shiftRight(unused)
		encoding := uint128{low: uint64(biased)}.shiftLeft(f.Precision() - 1).or(fraction)
		x = Float{f, encoding.low, encoding.high}
	}
	if negative {
		return x.Neg()
	}
	return x
}

func quietNaN(f Format, negative bool, payload uint128) Float {
	payload.high |= quietBit
	return encode(f, negative, f.specialExponent(), payload.shiftRight(128-f.Precision()))
}

// pack returns the Float nearest to n. The significand of a finite n may have
// leading zeros and a sticky bit.
func (n number) pack(f Format) Float {
	switch n.kind {
	case kindZero:
		return zero(f, n.negative)
	case kindInf:
		return Inf(f, n.negative)
	case kindNaN:
		return quietNaN(f, n.negative, n.significand)
	}
	x, _ := n.round(f)
	return x
}

// round packs a finite n, and reports whether it overflowed or lost bits to underflow.
func (n number) round(f Format) (x Float, outOfRange bool) {
	if n.significand.isZero() {
		return zero(f, n.negative), false
	}
	shift := n.significand.leadingZeros()
	biased := n.exponent - shift + f.maxExponent()
	dropped := 128 - f.Precision()
	if biased < 1 {
		dropped += 1 - biased
		biased = 0
	}
	whole, fraction := n.significand.shiftLeft(shift).split(dropped)
	if NearestEven.roundsAway(n.negative, whole, fraction) {
		whole = whole.add(one)
	}
	switch length := 128 - whole.leadingZeros(); {
	case length > f.Precision(), length == f.Precision() && biased == 0:
		biased++ // rounding reached a power of two, whose fraction is zero
	}
	if biased >= f.specialExponent() {
		return Inf(f, n.negative), true
	}
	return encode(f, n.negative, biased, whole), biased == 0 && !fraction.isZero()
}
