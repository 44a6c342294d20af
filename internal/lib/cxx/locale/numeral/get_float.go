package numeral

import (
	"strconv"

	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A decimal is its digits times a power of ten.
type decimal struct {
	digits   []byte
	exponent int64
	isNumber bool
}

// push appends a digit. Only so many can decide how a number rounds in any format.
// Of the rest, all that matters is whether one is not zero, which the last digit that is kept records.
func (d decimal) push(digit byte) decimal {
	const mostDigits = 12000
	d.isNumber = true
	switch {
	case len(d.digits) == mostDigits:
		d.exponent++
		d.digits[mostDigits-1] = max(d.digits[mostDigits-1], digit)
	case len(d.digits) > 0 || digit != '0':
		d.digits = append(d.digits, digit)
	}
	return d
}

// float reads a decimal number. libstdc++ knows neither hexadecimal ones, nor "inf" and "nan".
func (r *reader) float(format softfloat.Format) (value softfloat.Float, ok bool) {
	var room [32]byte
	negative := r.sign()
	d := r.significand(decimal{digits: room[:0]})
	if d.isNumber && !r.malformed && r.accept('e', 'E') {
		var exponent int64
		exponent, d.isNumber = r.exponent()
		d.exponent += exponent
	}
	value = softfloat.Float{Format: format}
	if !d.isNumber || r.malformed {
		return value, false
	}
	if len(d.digits) > 0 {
		value, _ = number.Float(strconv.AppendInt(append(d.digits, 'e'), d.exponent, 10), format)
	}
	ok = !value.IsInf()
	if !ok {
		value = value.NextAfter(softfloat.Float{Format: format})
	}
	if negative {
		value = value.Neg()
	}
	return value, ok
}

func (r *reader) significand(d decimal) decimal {
	for digit := r.groupedDigit(10); digit >= 0; digit = r.groupedDigit(10) {
		d = d.push('0' + byte(digit))
	}
	if r.next == r.DecimalPoint && !r.malformed {
		r.advance()
		for ; isDigit(r.next); r.advance() {
			d = d.push(byte(r.next))
			d.exponent--
		}
	}
	return d
}

func (r *reader) exponent() (exponent int64, found bool) {
	const farOutOfRange = 1 << 50
	negative := r.sign()
	for ; isDigit(r.next); r.advance() {
		exponent = min(exponent*10+int64(r.next-'0'), farOutOfRange)
		found = true
	}
	if negative {
		exponent = -exponent
	}
	return exponent, found
}
