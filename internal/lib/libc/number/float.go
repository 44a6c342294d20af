package number

import (
	"math"
	"strconv"

	"github.com/irrun/irrun/internal/support/softfloat"
)

// Float reads a decimal or hexadecimal number, an infinity or a NaN.
// Overflow, and underflow that loses bits, are out of range.
func Float(text []byte, format softfloat.Format) (softfloat.Float, Scan) {
	c := cursor{text: text}
	c.skipSpace()
	negative := c.sign()
	value, outOfRange := softfloat.Float{Format: format}, false
	switch start := c.at; {
	case c.skipLiteral("0x", 16, "p") || c.skipLiteral("", 10, "e"):
		value, outOfRange = convert(string(text[start:c.at]), format)
	case c.accept("infinity") || c.accept("inf"):
		value = softfloat.Inf(format, false)
	case c.accept("nan"):
		value = softfloat.NaN(format)
		payloadBits := min(format.Precision()-2, 64) // all but the leading bit and the quiet bit
		value.Low |= c.payload() & (1<<payloadBits - 1)
	default:
		return value, c.foundNothing()
	}
	if negative {
		value = value.Neg()
	}
	return value, c.found(outOfRange)
}

// skipLiteral moves past digits, with a point and an exponent if they are there, or stays where it is.
func (c *cursor) skipLiteral(prefix string, base int, exponentMark string) bool {
	start := c.at
	if !c.accept(prefix) {
		return false
	}
	digits := c.skipDigits(base)
	if c.accept(".") {
		digits += c.skipDigits(base)
	}
	if digits == 0 {
		c.at = start
		return false
	}
	if end := c.at; c.accept(exponentMark) {
		c.sign()
		if c.skipDigits(10) == 0 {
			c.at = end
		}
	}
	return true
}

// payload moves past the parentheses after "nan", and returns the number in them if they hold one.
func (c *cursor) payload() uint64 {
	start := c.at
	if !c.accept("(") {
		return 0
	}
	for Digit(c.peek()) < 36 || c.peek() == '_' {
		c.at++
	}
	inside := c.text[start+1 : c.at]
	if !c.accept(")") {
		c.at = start
		return 0
	}
	if value, scan := (Integer{Bits: 64}).Parse(inside); scan.Length == len(inside) {
		return value
	}
	return 0
}

func convert(literal string, format softfloat.Format) (value softfloat.Float, outOfRange bool) {
	// Package strconv is many times faster, but silent on underflow, and inexact on very long literals.
	const smallestNormal, longestLiteral = 0x1p-1022, 100
	if format == softfloat.Double && len(literal) <= longestLiteral {
		if x, err := strconv.ParseFloat(literal, 64); err == nil && x > smallestNormal {
			return softfloat.Float{Format: format, Low: math.Float64bits(x)}, false
		}
	}
	value, err := softfloat.Parse(format, literal)
	return value, err != nil
}
