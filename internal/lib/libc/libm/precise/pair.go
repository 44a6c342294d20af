// Package precise evaluates the functions of <math.h> for double, so that a
// program prints the digits that it prints with glibc.
//
// Package math is often a unit in the last place off where glibc is correctly
// rounded. So the common functions are evaluated here to about 68 bits, in
// pairs of float64, from a table and a short Taylor polynomial, and then
// rounded. Tables are computed on first use. Where glibc derives a function
// from others and so is not correctly rounded, the same identities are used.
//
// Which NaN a function returns is not specified.
package precise

import "math"

// A pair is a double-double: the sum of a number and a far smaller one, good for 100 bits.
type pair struct{ high, low float64 }

func single(x float64) pair { return pair{high: x} }

// sum returns a + b exactly.
func sum(a, b float64) pair {
	high := a + b
	partOfB := high - a
	return pair{high, (a - (high - partOfB)) + (b - partOfB)}
}

// orderedSum returns a + b exactly, if a is zero or at least as large as b.
func orderedSum(a, b float64) pair {
	high := a + b
	return pair{high, b - (high - a)}
}

// product returns a × b exactly.
func product(a, b float64) pair {
	high := float64(a * b) // the conversion forbids fusing it with a later addition
	return pair{high, math.FMA(a, b, -high)}
}

func (p pair) rounded() float64 { return p.high + p.low }

func (p pair) neg() pair { return pair{-p.high, -p.low} }

func (p pair) add(q pair) pair {
	s := sum(p.high, q.high)
	return orderedSum(s.high, s.low+(p.low+q.low))
}

func (p pair) sub(q pair) pair { return p.add(q.neg()) }

func (p pair) times(x float64) pair {
	m := product(p.high, x)
	return pair{m.high, math.FMA(p.low, x, m.low)}
}

func (p pair) mul(q pair) pair {
	m := p.times(q.high)
	return pair{m.high, math.FMA(p.high, q.low, m.low)}
}

func (p pair) div(q pair) pair {
	high := p.high / q.high
	rest := math.FMA(-high, q.high, p.high) + math.FMA(-high, q.low, p.low)
	return pair{high, rest / q.high}
}

func (p pair) sqrt() pair {
	root := math.Sqrt(p.high)
	if root == 0 {
		return pair{}
	}
	return pair{root, (math.FMA(-root, root, p.high) + p.low) / (2 * root)}
}

// scaled returns p × 2^power, rounded once even if it is subnormal.
// p must be positive, and not itself near either end of the range.
func (p pair) scaled(power int) float64 {
	if -900 < power && power < 900 {
		return p.rounded() * powerOfTwo(power)
	}
	if result := math.Ldexp(p.rounded(), power); result > smallestNormal {
		return result
	}
	// Subnormal numbers are spaced evenly, like those between 1 and 2.
	shifted := single(1).add(p.times(math.Ldexp(1/smallestNormal, power)))
	return (shifted.high - 1) * smallestNormal
}

const smallestNormal = 0x1p-1022

func powerOfTwo(power int) float64 { return math.Float64frombits(uint64(1023+power) << 52) }

// nearest returns the integer nearest to x, which must be below 2⁵¹, in both types.
func nearest(x float64) (float64, int) {
	const shift = 0x1.8p52 // adding it leaves no bits after the point
	n := (x + shift) - shift
	return n, int(n)
}

// tableTerms is the length of the series that fill the tables.
const tableTerms = 26

// series sums a series in which term[0] = first, and term[n] = term[n-1] × factor / divisor(n).
func series(first, factor pair, divisor func(n float64) float64) pair {
	total, term := first, first
	for n := 1.0; n < tableTerms; n++ {
		term = term.mul(factor).div(single(divisor(n)))
		total = total.add(term)
	}
	return total
}

// oddSeries returns atanh x when sign is +1, and atan x when it is -1.
func oddSeries(x pair, sign float64) pair {
	total, power, factor := x, x, x.mul(x).times(sign)
	for n := 1.0; n < tableTerms; n++ {
		power = power.mul(factor)
		total = total.add(power.div(single(2*n + 1)))
	}
	return total
}
