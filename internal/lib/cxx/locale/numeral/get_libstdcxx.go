package numeral

import (
	"math/bits"
	"strconv"

	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// parsed is libstdc++'s way to read a number: it takes a character only if the number can go on with that.
func (r *reader) parsed(t Type, flags Flags) (value Value, ok bool) {
	value.Type = t
	switch {
	case t == Pointer:
		value.Whole, ok = r.integer(t, Hex)
	case t.IsFloat():
		value.Float, ok = r.float(t.Format(r.process))
	default:
		value.Whole, ok = r.integer(t, flags)
	}
	return value, ok && r.wellGrouped()
}

func (r *reader) atSeparator() bool { return r.next == r.ThousandsSep && r.isGrouped() }

// accept skips either of two characters, unless the locale uses it for punctuation.
func (r *reader) accept(one, other rune) bool {
	isEither := r.next == one || r.next == other
	if !isEither || r.next == r.DecimalPoint || r.atSeparator() {
		return false
	}
	r.advance()
	return true
}

func (r *reader) sign() (negative bool) {
	negative = r.next == '-'
	return r.accept('-', '+') && negative
}

// groupedDigit takes the next digit of a whole part, and any separator before it. It returns -1 if there is none.
func (r *reader) groupedDigit(base int) int {
	const mostGroups = 1 << 16
	for r.atSeparator() {
		r.malformed = r.run == 0 || len(r.groups) == mostGroups
		if r.malformed {
			return -1
		}
		r.groups = append(r.groups, r.run)
		r.run = 0
		r.advance()
	}
	digit := number.Digit(byte(r.next))
	if uint32(r.next) > 'z' || digit >= base || r.next == r.DecimalPoint {
		return -1
	}
	r.run++
	r.advance()
	return digit
}

func (r *reader) wellGrouped() bool {
	return len(r.groups) == 0 || r.Allows(append(r.groups, r.run))
}

// radix skips a "0" or a "0x" that marks the base. IsNumber tells whether it was a "0", which is a number by itself.
func (r *reader) radix(flags Flags) (base int, isNumber bool) {
	base = flags.base()
	mustBeDecimal := base == 10 && flags&BaseField != 0
	if mustBeDecimal || !r.accept('0', '0') {
		return base, false
	}
	switch {
	case base != 8 && r.accept('x', 'X'):
		return 16, false
	case base == 16:
		r.run++
		return 16, true
	}
	return 8, true
}

func (r *reader) integer(t Type, flags Flags) (value uint64, ok bool) {
	negative := r.sign()
	overflow := false
	base, isNumber := r.radix(flags)
	for digit := r.groupedDigit(base); digit >= 0; digit = r.groupedDigit(base) {
		high, low := bits.Mul64(value, uint64(base))
		value = low + uint64(digit)
		isNumber = true
		overflow = overflow || high != 0 || value < low
	}
	if !isNumber || r.malformed {
		return 0, false
	}
	return number.Integer{Bits: t.bits(), Signed: types[t].signed}.Fit(value, negative, overflow)
}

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

// float reads a decimal number. It knows neither hexadecimal ones, nor "inf" and "nan".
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
