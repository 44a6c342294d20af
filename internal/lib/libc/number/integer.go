package number

import "math/bits"

// An Integer says how to read a whole number.
type Integer struct {
	Base         int  // from 2 to 36, or 0 to let the prefix decide
	Bits         int  // of the type, at whose limits the value saturates
	Signed       bool // as strtol reads; else as strtoul, which negates what follows a minus sign
	BinaryPrefix bool // C23's 0b
}

// Parse reads a whole number. A signed value comes back extended to 64 bits.
func (syntax Integer) Parse(text []byte) (uint64, Scan) {
	c := cursor{text: text}
	c.skipSpace()
	negative := c.sign()
	base := syntax.skipPrefix(&c)
	start := c.at
	magnitude, overflow := c.magnitude(base)
	if c.at == start {
		return 0, c.foundNothing()
	}
	value, fits := syntax.Fit(magnitude, negative, overflow)
	return value, c.found(!fits)
}

// skipPrefix moves past 0x or 0b, and returns the base. A prefix needs a digit after it: "0xg" is the number 0.
func (syntax Integer) skipPrefix(c *cursor) int {
	skip := func(prefix string, base int) bool {
		start := c.at
		if (syntax.Base == 0 || syntax.Base == base) && c.accept(prefix) && Digit(c.peek()) < base {
			return true
		}
		c.at = start
		return false
	}
	switch {
	case skip("0x", 16):
		return 16
	case syntax.BinaryPrefix && skip("0b", 2):
		return 2
	case syntax.Base != 0:
		return syntax.Base
	case c.peek() == '0':
		return 8
	}
	return 10
}

func (c *cursor) magnitude(base int) (value uint64, overflow bool) {
	for ; Digit(c.peek()) < base; c.at++ {
		high, low := bits.Mul64(value, uint64(base))
		value = low + uint64(Digit(c.text[c.at]))
		overflow = overflow || high != 0 || value < low
	}
	return value, overflow
}

// Fit gives a magnitude its sign, or returns the nearest limit. Overflow says that it outgrew 64 bits.
func (syntax Integer) Fit(magnitude uint64, negative, overflow bool) (value uint64, fits bool) {
	limit := ^uint64(0) >> (64 - syntax.Bits)
	if syntax.Signed {
		limit >>= 1
		if negative {
			limit++
		}
	}
	fits = !overflow && magnitude <= limit
	switch {
	case !fits && syntax.Signed && negative:
		return -limit, false
	case !fits:
		return limit, false
	case negative && syntax.Signed:
		return -magnitude, true
	case negative:
		return -magnitude & limit, true
	}
	return magnitude, true
}
