package printf

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Past so many places, the exact decimal form of a number has only zeros.
const (
	doublePlaces = 1074
	quadPlaces   = 16494
)

func (p *printer) float(d *directive, value softfloat.Float) {
	if p.arguments != nil { // a format of the library's own follows no locale
		charset.DecimalPoint.Require(p.process)
	}
	f := field{sign: d.sign(value.Signbit())}
	style := d.verb | ('a' - 'A') // the verb in lower case
	magnitude := value.Abs()
	if d.precision < 0 && style != 'a' {
		d.precision = 6
	}
	switch {
	case value.IsNaN() && p.isDarwin():
		f = field{} // it has no sign there
		p.word(d, &f, "nan")
	case value.IsNaN():
		p.word(d, &f, "nan")
	case value.IsInf():
		p.word(d, &f, "inf")
	case style == 'a':
		p.hexadecimal(d, &f, magnitude)
	case style == 'g':
		p.general(d, &f, magnitude)
	default:
		p.decimal(&f, magnitude, style, d.precision)
	}
	if d.alternate && bytes.IndexByte(f.digits, '.') < 0 {
		f.digits = append(slices.Clip(f.digits), '.')
	}
	if d.verb != style {
		toUpper(f.digits)
		toUpper(f.exponent)
	}
	p.field(d, &f)
}

// word makes the field "nan" or "inf", which get neither zeros nor a point.
func (p *printer) word(d *directive, f *field, word string) {
	p.digits = append(p.digits[:0], word...)
	f.digits = p.digits
	d.zero, d.alternate = false, false
}

// decimal converts in the style 'e' or 'f', rounding the exact value to nearest even.
func (p *printer) decimal(f *field, magnitude softfloat.Float, style byte, precision int) {
	places := min(precision, quadPlaces)
	if magnitude.Format == softfloat.Double {
		places = min(precision, doublePlaces)
		p.digits = strconv.AppendFloat(p.digits[:0], math.Float64frombits(magnitude.Low), style, places, 64)
	} else {
		p.digits = magnitude.Big().Append(p.digits[:0], style, places)
	}
	f.digits = p.digits
	f.trailingZeros = precision - places
	f.exponent = nil
	if style == 'e' {
		at := bytes.LastIndexByte(p.digits, 'e')
		f.digits, f.exponent = p.digits[:at], p.digits[at:]
	}
}

// general is %g: the style 'f' for a moderate exponent, and else 'e'.
func (p *printer) general(d *directive, f *field, magnitude softfloat.Float) {
	significant := max(d.precision, 1)
	p.decimal(f, magnitude, 'e', significant-1)
	if exponent, _ := strconv.Atoi(string(f.exponent[1:])); -4 <= exponent && exponent < significant {
		p.decimal(f, magnitude, 'f', significant-1-exponent)
	}
	if !d.alternate && bytes.IndexByte(f.digits, '.') >= 0 {
		f.digits = trimFraction(f.digits)
		f.trailingZeros = 0
	}
}

// trimFraction drops the zeros at the end of a number that has a point, and then a point at the end.
func trimFraction(digits []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimRight(digits, "0"), []byte("."))
}

func (p *printer) hexadecimal(d *directive, f *field, magnitude softfloat.Float) {
	significand, places, exponent := hexadecimalParts(magnitude)
	if 0 <= d.precision && d.precision < places {
		shiftToNearestEven(significand, uint(4*(places-d.precision)))
		places = d.precision
		if significand.BitLen() > 4*(places+1) { // x87's leading f became 10
			significand.Rsh(significand, 4)
			exponent += 4
		}
	}
	digits := significand.Append(nil, 16)
	digits = slices.Concat(zeros[:places+1-len(digits)], digits)
	f.digits = slices.Insert(digits, 1, '.')
	f.radix = "0x"
	if d.verb == 'A' {
		f.radix = "0X"
	}
	if d.precision <= 0 {
		f.digits = trimFraction(f.digits)
	}
	f.trailingZeros = max(d.precision-places, 0)
	f.exponent = []byte("p")
	if exponent >= 0 {
		f.exponent = append(f.exponent, '+')
	}
	f.exponent = strconv.AppendInt(f.exponent, int64(exponent), 10)
}

// hexadecimalParts splits a number as its encoding does: one hexadecimal digit, so many
// places after it, and a power of two. The digit of an x87 number holds four of its bits.
func hexadecimalParts(magnitude softfloat.Float) (significand *big.Int, places, exponent int) {
	precision := magnitude.Format.Precision()
	lowest := -16382 // the exponent of the smallest normal number
	if magnitude.Format == softfloat.Double {
		lowest = -1022
	}
	places = (precision - 1) / 4
	if magnitude.IsZero() {
		return new(big.Int), places, 0
	}
	_, exponent = magnitude.Frexp()
	lastBit := max(exponent-1, lowest) - (precision - 1)
	return magnitude.Ldexp(-lastBit).Int(), places, lastBit + 4*places
}

func shiftToNearestEven(n *big.Int, shift uint) {
	half, beyondHalf := n.Bit(int(shift-1)) == 1, n.TrailingZeroBits() < shift-1
	n.Rsh(n, shift)
	if half && (beyondHalf || n.Bit(0) == 1) {
		n.Add(n, big.NewInt(1))
	}
}
