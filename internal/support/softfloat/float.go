// Package softfloat is IEEE 754 arithmetic in every format that LLVM has for
// CPUs, with the same bits on every host.
//
// Each operation unpacks its operands to a 128-bit significand, works exactly,
// and rounds once, to nearest with ties to even. NaNs behave as on x86: a NaN
// operand comes back quiet with its payload, and an invalid operation gives
// the quiet NaN whose sign is set. There are no exception flags.
//
// The operands of an operation must have one format, which is the result's.
package softfloat

// A Format is a binary floating-point encoding.
type Format uint8

// The formats, with their names in LLVM.
const (
	Half   Format = iota // half
	BFloat               // bfloat
	Single               // float
	Double               // double
	X87                  // x86_fp80
	Quad                 // fp128
)

var formats = [...]struct {
	bits, precision, maxExponent int

	// Where the exponent and the sign lie in the top word.
	exponentShift uint
	signMask      uint64
}{
	Half:   {bits: 16, precision: 11, maxExponent: 15, exponentShift: 10, signMask: 1 << 15},
	BFloat: {bits: 16, precision: 8, maxExponent: 127, exponentShift: 7, signMask: 1 << 15},
	Single: {bits: 32, precision: 24, maxExponent: 127, exponentShift: 23, signMask: 1 << 31},
	Double: {bits: 64, precision: 53, maxExponent: 1023, exponentShift: 52, signMask: 1 << 63},
	X87:    {bits: 80, precision: 64, maxExponent: 16383, exponentShift: 0, signMask: 1 << 15},
	Quad:   {bits: 128, precision: 113, maxExponent: 16383, exponentShift: 48, signMask: 1 << 63},
}

// Bits returns the width of the encoding.
func (f Format) Bits() int { return formats[f].bits }

// Precision returns the number of bits in the significand, the leading one included.
func (f Format) Precision() int { return formats[f].precision }

// maxExponent is that of the largest finite number, and also the bias.
func (f Format) maxExponent() int { return formats[f].maxExponent }

// minExponent is that of the smallest normal number.
func (f Format) minExponent() int { return 1 - f.maxExponent() }

// specialExponent is the exponent field of infinities and NaNs.
func (f Format) specialExponent() int { return 2*f.maxExponent() + 1 }

// A Float is a number as its format encodes it, with unused bits zero. In X87,
// Low is the significand and High the sign and exponent.
type Float struct {
	Format    Format
	Low, High uint64
}

// Inf returns an infinity.
func Inf(f Format, negative bool) Float {
	return encode(f, negative, f.specialExponent(), uint128{})
}

// NaN returns the positive quiet NaN that has no payload.
func NaN(f Format) Float { return quietNaN(f, false, uint128{}) }

func zero(f Format, negative bool) Float { return encode(f, negative, 0, uint128{}) }

// invalid returns the result of an operation such as 0/0.
func invalid(f Format) Float { return quietNaN(f, true, uint128{}) }

// IsNaN reports whether x is a NaN. So are the X87 encodings that the
// processor rejects: those whose leading bit is wrongly clear.
func (x Float) IsNaN() bool { return !x.IsNormal() && x.unpack().kind == kindNaN }

// IsInf reports whether x is an infinity.
func (x Float) IsInf() bool { return !x.IsNormal() && x.unpack().kind == kindInf }

// IsZero reports whether x is a zero.
func (x Float) IsZero() bool { return !x.IsNormal() && x.unpack().kind == kindZero }

// Signbit reports whether the sign of x is set.
func (x Float) Signbit() bool { return x.topWord()&formats[x.Format].signMask != 0 }

// IsNormal reports whether x is a number other than zero with all the precision of its format.
func (x Float) IsNormal() bool {
	biased := x.biased()
	return 0 < biased && biased < x.Format.specialExponent() && (x.Format != X87 || x.Low&leadingBit != 0)
}

// Neg returns x with the other sign.
func (x Float) Neg() Float {
	if x.Format <= Double {
		x.Low ^= formats[x.Format].signMask
	} else {
		x.High ^= formats[x.Format].signMask
	}
	return x
}

// Abs returns x with its sign clear.
func (x Float) Abs() Float { return x.withSign(false) }

// CopySign returns x with the sign of y, which may have any format.
func (x Float) CopySign(y Float) Float { return x.withSign(y.Signbit()) }

func (x Float) withSign(negative bool) Float {
	if x.Signbit() != negative {
		return x.Neg()
	}
	return x
}

// A Class is a set of kinds of number: the mask of llvm.is.fpclass.
type Class uint16

// The classes, of which each number is in one.
const (
	SignalingNaN Class = 1 << iota
	QuietNaN
	NegativeInf
	NegativeNormal
	NegativeSubnormal
	NegativeZero
	PositiveZero
	PositiveSubnormal
	PositiveNormal
	PositiveInf
)

// Class returns the class of x.
func (x Float) Class() Class {
	n := x.unpack()
	var placesFromZero int
	switch {
	case n.kind == kindNaN && n.significand.high&quietBit == 0:
		return SignalingNaN
	case n.kind == kindNaN:
		return QuietNaN
	case n.kind == kindZero:
		placesFromZero = 0
	case n.kind == kindInf:
		placesFromZero = 3
	case !x.IsNormal():
		placesFromZero = 1
	default:
		placesFromZero = 2
	}
	if n.negative {
		return NegativeZero >> placesFromZero
	}
	return PositiveZero << placesFromZero
}
