// Package knownbits works out which bits of a result depend on the unknown bits of its operands.
//
// Optimisers and bit-fields compute with unwritten bits and then mask them away, so a rule that is too coarse raises
// false alarms. Each rule here names every bit that can vary, and the bitwise ones, sums and comparisons name no other.
package knownbits

import "math/bits"

// A Value is a word of which some bits are unknown. Bits has some value for those too.
type Value struct{ Bits, Unknown uint64 }

// Known returns a value that has no unknown bits.
func Known(bits uint64) Value { return Value{Bits: bits} }

func (v Value) least() uint64    { return v.Bits &^ v.Unknown }
func (v Value) greatest() uint64 { return v.Bits | v.Unknown }

// Flip inverts some bits.
func (v Value) Flip(mask uint64) Value { return Value{v.Bits ^ mask, v.Unknown} }

// upTo returns the bits that a number up to a limit may have.
func upTo(limit uint64) uint64 { return 1<<bits.Len64(limit) - 1 }

// And is known wherever either side has a known zero.
func And(a, b Value) Value {
	return Value{a.Bits & b.Bits, (a.Unknown | b.Unknown) & a.greatest() & b.greatest()}
}

// Or is known wherever either side has a known one.
func Or(a, b Value) Value {
	return Value{a.Bits | b.Bits, (a.Unknown | b.Unknown) &^ (a.least() | b.least())}
}

// Xor is known where both sides are.
func Xor(a, b Value) Value { return Value{a.Bits ^ b.Bits, a.Unknown | b.Unknown} }

// Add finds the carries that can vary by comparing the least sum with the greatest.
func Add(a, b Value) Value {
	return Value{a.Bits + b.Bits, a.Unknown | b.Unknown | ((a.least() + b.least()) ^ (a.greatest() + b.greatest()))}
}

// Sub is like Add.
func Sub(a, b Value) Value {
	return Value{a.Bits - b.Bits, a.Unknown | b.Unknown | ((a.least() - b.greatest()) ^ (a.greatest() - b.least()))}
}

// Mul is exact for a power of two. Otherwise it knows the lowest bits, and those above the greatest product.
func Mul(a, b Value) Value {
	product := Value{Bits: a.Bits * b.Bits}
	if a.Unknown == 0 {
		a, b = b, a
	}
	if b.Unknown == 0 && b.Bits&(b.Bits-1) == 0 {
		product.Unknown = a.Unknown * b.Bits
		return product
	}
	lowest := min(
		bits.TrailingZeros64(a.Unknown)+bits.TrailingZeros64(b.greatest()),
		bits.TrailingZeros64(b.Unknown)+bits.TrailingZeros64(a.greatest()),
	)
	product.Unknown = ^uint64(0) << lowest
	if high, greatest := bits.Mul64(a.greatest(), b.greatest()); high == 0 {
		product.Unknown &= upTo(greatest)
	}
	return product
}

// Quotient returns the unknown bits of an unsigned division by a number that is not zero.
func Quotient(a Value, divisor uint64) uint64 { return upTo(a.least()/divisor ^ a.greatest()/divisor) }

// Remainder is Quotient for what is left over.
func Remainder(a Value, divisor uint64) uint64 {
	if divisor&(divisor-1) == 0 || a.Unknown == 0 {
		return a.Unknown & (divisor - 1)
	}
	return upTo(divisor - 1)
}

// Either returns the unknown bits of a choice between two values, when it is not known which is chosen.
func Either(a, b Value) uint64 { return a.Unknown | b.Unknown | (a.Bits ^ b.Bits) }

// A Truth is the outcome of a comparison.
type Truth struct{ Holds, IsKnown bool }

// Not returns the opposite.
func (t Truth) Not() Truth { return Truth{!t.Holds, t.IsKnown} }

// Equal is known if the two differ in a known bit.
func Equal(a, b Value) Truth {
	difference := Xor(a, b)
	return Truth{difference.Bits == 0, difference.Unknown == 0 || difference.least() != 0}
}

// Less compares unsigned numbers.
func Less(a, b Value) Truth {
	return Truth{a.Bits < b.Bits, a.greatest() < b.least() || a.least() >= b.greatest()}
}

// InRange tests whether v-first <= span, unsigned and wrapping.
func InRange(v Value, first, span uint64) Truth {
	outside := first + span + 1
	return Truth{v.Bits-first <= span, span == ^uint64(0) || !v.mayLieIn(first, span) || !v.mayLieIn(outside, ^span-1)}
}

// mayLieIn reports whether the value can be in a range. It halves the possibilities at the highest
// unknown bit. Only a half that straddles an end of the range has to be halved again.
func (v Value) mayLieIn(first, span uint64) bool {
	low, high := v.least()-first, v.greatest()-first
	switch {
	case low <= span || high <= span:
		return true
	case low <= high:
		return false
	}
	top := uint64(1) << (bits.Len64(v.Unknown) - 1)
	return Value{v.Bits &^ top, v.Unknown &^ top}.mayLieIn(first, span) ||
		Value{v.Bits | top, v.Unknown &^ top}.mayLieIn(first, span)
}

// TrailingZeros returns the unknown bits of the count. It is known if a known one comes before any unknown bit.
func TrailingZeros(v Value, width int) uint64 {
	return countBetween(bits.TrailingZeros64(v.greatest()), bits.TrailingZeros64(v.least()), width)
}

// LeadingZeros is like TrailingZeros.
func LeadingZeros(v Value, width int) uint64 {
	return countBetween(width-bits.Len64(v.greatest()), width-bits.Len64(v.least()), width)
}

// Ones is like TrailingZeros, for the number of bits that are set.
func Ones(v Value, width int) uint64 {
	return countBetween(bits.OnesCount64(v.least()), bits.OnesCount64(v.greatest()), width)
}

func countBetween(least, greatest, width int) uint64 {
	return upTo(uint64(min(least, width) ^ min(greatest, width)))
}
