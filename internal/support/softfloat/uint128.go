package softfloat

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
)

// A uint128 is wide enough for any significand and the bits that round it.
// Operations that drop bits keep a sticky bit: they set bit 0 if any dropped
// bit was set, which is all that rounding needs to know of them.
type uint128 struct{ high, low uint64 }

var one = uint128{low: 1}

func (a uint128) isZero() bool { return a.high|a.low == 0 }

func (a uint128) or(b uint128) uint128 { return uint128{a.high | b.high, a.low | b.low} }

func (a uint128) compare(b uint128) int {
	if a.high != b.high {
		return cmp.Compare(a.high, b.high)
	}
	return cmp.Compare(a.low, b.low)
}

func (a uint128) add(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	return uint128{a.high + b.high + carry, low}
}

func (a uint128) sub(b uint128) uint128 {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return uint128{a.high - b.high - borrow, low}
}

func (a uint128) leadingZeros() int {
	if a.high != 0 {
		return bits.LeadingZeros64(a.high)
	}
	return 64 + bits.LeadingZeros64(a.low)
}

func (a uint128) shiftLeft(count int) uint128 {
	n := uint(count)
	if n >= 64 {
		return uint128{high: a.low << (n - 64)}
	}
	return uint128{a.high<<n | a.low>>(64-n), a.low << n}
}

func (a uint128) shiftRight(count int) uint128 {
	n := uint(count)
	if n >= 64 {
		return uint128{low: a.high >> (n - 64)}
	}
	return uint128{a.high >> n, a.low>>n | a.high<<(64-n)}
}

func (a uint128) sticky(inexact bool) uint128 {
	if inexact {
		a.low |= 1
	}
	return a
}

// split returns a without its lowest count bits, and those bits as a sticky
// fraction whose top bit is worth one half.
func (a uint128) split(count int) (whole, fraction uint128) {
	if count > 128 {
		return uint128{}, uint128{}.sticky(!a.isZero())
	}
	return a.shiftRight(count), a.shiftLeft(128 - count)
}

func (a uint128) shiftRightSticky(count int) uint128 {
	whole, fraction := a.split(count)
	return whole.sticky(!fraction.isZero())
}

// mulSticky returns the upper half of a×b.
func (a uint128) mulSticky(b uint128) uint128 {
	upper := product(a.high, b.high)
	if a.low|b.low == 0 {
		return upper
	}
	lowest := product(a.low, b.low)
	first := product(a.high, b.low).add(uint128{low: lowest.high})
	second := product(a.low, b.high).add(uint128{low: first.low})
	upper = upper.add(uint128{low: first.high}).add(uint128{low: second.high})
	return upper.sticky(second.low|lowest.low != 0)
}

func product(a, b uint64) uint128 {
	high, low := bits.Mul64(a, b)
	return uint128{high, low}
}

// divSticky returns a×2¹²⁷/b. Both must have their top bit set.
func (a uint128) divSticky(b uint128) uint128 {
	if a.low|b.low == 0 {
		high, remainder := bits.Div64(a.high>>1, a.high<<63, b.high)
		low, remainder := bits.Div64(remainder, 0, b.high)
		return uint128{high, low}.sticky(remainder != 0)
	}
	dividend := a.big()
	quotient, remainder := dividend.QuoRem(dividend.Lsh(dividend, 127), b.big(), new(big.Int))
	return uint128From(quotient).sticky(remainder.Sign() != 0)
}

// shiftedRemainder returns a×2^shift modulo b.
func (a uint128) shiftedRemainder(shift int, b uint128) uint128 {
	if a.low|b.low != 0 {
		n := a.big()
		return uint128From(n.Lsh(n, uint(shift)).Rem(n, b.big()))
	}
	rest := a.high % b.high
	for ; shift > 0; shift -= 64 {
		shifted := uint128{low: rest}.shiftLeft(min(shift, 64))
		_, rest = bits.Div64(shifted.high, shifted.low, b.high)
	}
	return uint128{high: rest}
}

// longRoot returns 2⁶⁴×√a, with a sticky bit.
func (a uint128) longRoot() uint128 {
	square := a.big()
	root := new(big.Int).Sqrt(square.Lsh(square, 128))
	return uint128From(root).sticky(new(big.Int).Mul(root, root).Cmp(square) != 0)
}

// shortRoot is longRoot for an a of at least 2¹²⁶, good for rounding to 64 bits or fewer.
func (a uint128) shortRoot() uint128 {
	// An iteration of Newton's method from a little above the root stays above, or just at it.
	const margin = 1 << 13
	if a.high > math.MaxUint64-4*margin { // no room above the root
		return a.longRoot()
	}
	root := uint64(math.Sqrt(float64(a.high))*0x1p32) + margin
	quotient, _ := bits.Div64(a.high, a.low, root)
	root -= (root - quotient) / 2
	for product(root, root).compare(a) > 0 {
		root--
	}
	rest := a.sub(product(root, root))
	if rest.compare(uint128{low: root}) > 0 { // past (root+½)², which is no integer
		return uint128{root, leadingBit | 1}
	}
	return uint128{high: root}.sticky(!rest.isZero())
}

func (a uint128) big() *big.Int {
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:8], a.high)
	binary.BigEndian.PutUint64(bytes[8:], a.low)
	return new(big.Int).SetBytes(bytes[:])
}

// uint128From returns the magnitude of n, which must fit.
func uint128From(n *big.Int) uint128 {
	var bytes [16]byte
	n.FillBytes(bytes[:])
	return uint128{binary.BigEndian.Uint64(bytes[:8]), binary.BigEndian.Uint64(bytes[8:])}
}
