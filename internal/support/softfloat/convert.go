package softfloat

import (
	"math"
	"math/big"
)

// Convert returns the number of format f nearest to x.
func (x Float) Convert(f Format) Float { return x.unpack().pack(f) }

// FromFloat64 returns the number of format f nearest to x.
func FromFloat64(f Format, x float64) Float {
	switch {
	case math.IsNaN(x): // hosts differ in what they make of these
	case f == Double:
		return double(x)
	case f == Single:
		return single(float32(x))
	}
	return double(x).Convert(f)
}

// Float64 returns the float64 nearest to x.
func (x Float) Float64() float64 {
	switch {
	case x.Format == Double && !math.IsNaN(x.double()):
		return x.double()
	case x.Format == Single && !math.IsNaN(float64(x.single())):
		return float64(x.single())
	}
	return x.Convert(Double).double()
}

func double(x float64) Float { return Float{Format: Double, Low: math.Float64bits(x)} }
func single(x float32) Float { return Float{Format: Single, Low: uint64(math.Float32bits(x))} }

func (x Float) double() float64 { return math.Float64frombits(x.Low) }
func (x Float) single() float32 { return math.Float32frombits(uint32(x.Low)) }

// FromInt returns the number of format f nearest to n.
func FromInt(f Format, n *big.Int) Float { return scaledInt(n, 0, false).pack(f) }

// FromBig returns the number of format f nearest to x.
func FromBig(f Format, x *big.Float) Float { return numberFromBig(x, false).pack(f) }

// scaledInt returns n × 2^exponent. If inexact, the true magnitude is a little
// larger, and n must have more bits than any format.
func scaledInt(n *big.Int, exponent int, inexact bool) number {
	result := number{kind: kindFinite, negative: n.Sign() < 0}
	if excess := n.BitLen() - 128; excess > 0 {
		inexact = inexact || n.TrailingZeroBits() < uint(excess)
		magnitude := new(big.Int).Abs(n)
		n = magnitude.Rsh(magnitude, uint(excess))
		exponent += excess
	}
	result.exponent = exponent + 127
	result.significand = uint128From(n).sticky(inexact)
	return result
}

// numberFromBig returns x, or a magnitude a little larger if inexact.
func numberFromBig(x *big.Float, inexact bool) number {
	switch {
	case x.IsInf():
		return number{kind: kindInf, negative: x.Signbit()}
	case x.Sign() == 0:
		return number{kind: kindZero, negative: x.Signbit()}
	}
	fraction := new(big.Float)
	exponent := x.MantExp(fraction)
	n, accuracy := fraction.SetMantExp(fraction, 128).Int(nil)
	return scaledInt(n, exponent-128, inexact || accuracy != big.Exact)
}

// Big returns x exactly, with the precision of its format. It must not be a NaN.
func (x Float) Big() *big.Float {
	n := x.unpack()
	result := new(big.Float).SetPrec(uint(x.Format.Precision()))
	if n.kind == kindInf {
		return result.SetInf(n.negative)
	}
	result.SetInt(n.significand.big()).SetMantExp(result, n.exponent-127)
	if n.negative {
		result.Neg(result)
	}
	return result
}

// Int returns x rounded toward zero, or nil if x is an infinity or a NaN.
func (x Float) Int() *big.Int {
	n := x.unpack()
	if n.kind > kindFinite {
		return nil
	}
	result := n.significand.shiftRight(max(127-n.exponent, 0)).big()
	result.Lsh(result, uint(max(n.exponent-127, 0)))
	if n.negative {
		result.Neg(result)
	}
	return result
}
