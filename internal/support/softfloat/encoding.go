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

func finite(negative bool, exponent int, significand uint128) number {
	return number{kind: kindFinite, negative: negative, exponent: exponent, significand: significand}
}

// biased returns the exponent field of x.
func (x Float) biased() int {
	layout := &formats[x.Format]
	return int(x.topWord()>>(layout.exponentShift&63)) & (2*layout.maxExponent + 1)
}

// topWord returns the word that holds the sign and the exponent.
func (x Float) topWord() uint64 {
	if x.Format <= Double {
		return x.Low
	}
	return x.High
}

// significand returns that of x at the top of 128 bits, leading bit included.
func (x Float) significand(biased int) uint128 {
	if x.Format == X87 {
		return uint128{high: x.Low}
	}
	significand := uint128{x.High, x.Low}.shiftLeft(128 - x.Format.Precision())
	significand.high &^= leadingBit
	if biased != 0 {
		significand.high |= leadingBit
	}
	return significand
}

func (x Float) unpack() number {
	biased := x.biased()
	significand := x.significand(biased)
	n := finite(x.Signbit(), biased-x.Format.maxExponent(), significand)
	switch {
	case biased == 0 && significand.isZero():
		n.kind = kindZero
	case biased == 0:
		shift := significand.leadingZeros()
		n.exponent = x.Format.minExponent() - shift
		n.significand = significand.shiftLeft(shift)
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
	layout := &formats[f]
	top := uint64(biased) << (layout.exponentShift & 63)
	if negative {
		top |= layout.signMask
	}
	fractionMask := uint64(1)<<(layout.exponentShift&63) - 1
	switch {
	case f <= Double:
		return Float{Format: f, Low: top | significand.low&fractionMask}
	case f == Quad:
		return Float{Format: f, Low: significand.low, High: top | significand.high&fractionMask}
	case biased == 0:
		return Float{Format: f, Low: significand.low, High: top}
	}
	return Float{Format: f, Low: significand.low | leadingBit, High: top}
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
	normalized := n.significand.shiftLeft(shift)
	whole, fraction := uint128{low: normalized.high}, uint128{high: normalized.low}
	if dropped != 64 { // X87 splits between the words, and is worth the short cut
		whole, fraction = normalized.split(dropped)
	}
	if NearestEven.roundsAway(n.negative, whole, fraction) {
		whole = whole.add(one)
		length := 128 - whole.leadingZeros()
		becameNormal := biased == 0 && length == f.Precision()
		if length > f.Precision() || becameNormal {
			biased++ // rounding reached a power of two, whose fraction is zero
		}
	}
	if biased >= f.specialExponent() {
		return Inf(f, n.negative), true
	}
	return encode(f, n.negative, biased, whole), biased == 0 && !fraction.isZero()
}
