package precise

import (
	"math"
	"math/big"
	"sync"

	"github.com/irrun/irrun/internal/lib/libc/libm/wide"
)

// π in three parts, for angles that lie close to a multiple of it.
const (
	piHigh   = 0x1.921fb54442d18p+1
	piMiddle = 0x1.1a62633145c07p-53
	piLow    = math.Pi - piHigh - piMiddle
)

var pi = pair{piHigh, piMiddle}

const (
	quarterTurn = 128 // entries of the table of sines
	halfTurn    = 2 * quarterTurn
	fullTurn    = 4 * quarterTurn

	hugeAngle = 0x1p40 // from here on, three parts of π are too few
)

// sines holds sin(2π i/fullTurn).
var sines = sync.OnceValue(func() *[fullTurn]pair {
	var table [fullTurn]pair
	for i := 1; i <= quarterTurn; i++ {
		x := pi.times(float64(i) / halfTurn)
		sine := series(x, x.mul(x).neg(), func(n float64) float64 { return 2 * n * (2*n + 1) })
		table[i], table[halfTurn-i] = sine, sine
		table[halfTurn+i], table[fullTurn-i] = sine.neg(), sine.neg()
	}
	return &table
})

// An angle is one from the table of sines plus a small rest, whose sine and cosine it holds.
type angle struct {
	index         int
	sine          pair
	cosineLessOne float64
}

// reduce splits an angle by Cody and Waite's method, and evaluates the rest by Taylor polynomials.
func reduce(x float64) angle {
	k, index := nearest(x * (halfTurn / math.Pi))
	middle := product(k, -piMiddle/halfTurn)
	rest := sum(math.FMA(k, -piHigh/halfTurn, x), middle.high)
	r, low := rest.high, rest.low+math.FMA(k, -piLow/halfTurn, middle.low)
	s := r * r
	return angle{
		index:         index,
		sine:          pair{r, low + r*s*(-1./6+s*(1./120-s*(1./5040)))},
		cosineLessOne: s*(-1./2+s*(1./24-s*(1./720))) - r*low,
	}
}

// sin returns the sine of a, advanced by some entries of the table. A quarter turn gives the cosine.
func (a angle) sin(advance int) pair {
	table, index := sines(), a.index+advance
	sine, cosine := table[index&(fullTurn-1)], table[(index+quarterTurn)&(fullTurn-1)]
	linear := cosine.mul(a.sine)
	head := orderedSum(sine.high, linear.high)
	return orderedSum(head.high, head.low+sine.low+linear.low+sine.high*a.cosineLessOne)
}

// evaluateWide serves the angles that are huge or not finite.
func evaluateWide(f func(*big.Float) *big.Float, x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	result, _ := f(big.NewFloat(x)).Float64()
	return result
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	switch {
	case x == 0:
		return x
	case math.Abs(x) < hugeAngle:
		return reduce(x).sin(0).high
	}
	return evaluateWide(wide.Sin, x)
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if math.Abs(x) < hugeAngle {
		return reduce(x).sin(quarterTurn).high
	}
	return evaluateWide(wide.Cos, x)
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	switch {
	case x == 0:
		return x
	case math.Abs(x) < hugeAngle:
		a := reduce(x)
		return a.sin(0).div(a.sin(quarterTurn)).rounded()
	}
	return evaluateWide(wide.Tan, x)
}

const atanEntries = 128

// arctangents holds atan(i/atanEntries).
var arctangents = sync.OnceValue(func() *[atanEntries + 1]pair {
	var table [atanEntries + 1]pair
	for i := range atanEntries {
		// The angle between two entries is small, so its series is short.
		tangent := single(atanEntries).div(single(float64(atanEntries*atanEntries + i*(i+1))))
		table[i+1] = table[i].add(oddSeries(tangent, -1))
	}
	return &table
})

// atan returns the angle of the point (x, y), where 0 ≤ y ≤ x.
func atan(y, x pair) pair {
	c, i := nearest(y.high / x.high * atanEntries)
	c /= atanEntries
	rest := y.sub(x.times(c)).div(x.add(y.times(c)))
	s := rest.high * rest.high
	rest.low += rest.high * s * (-1./3 + s*(1./5+s*(-1./7+s*(1./9))))
	return arctangents()[i].add(rest)
}

// upperAngle returns the angle of the point (x, y), where y ≥ 0.
func upperAngle(y, x pair) float64 {
	switch {
	case y.high > math.Abs(x.high) && x.high < 0:
		return pi.times(0.5).add(atan(x.neg(), y)).high
	case y.high > math.Abs(x.high):
		return pi.times(0.5).sub(atan(x, y)).high
	case x.high < 0:
		return pi.sub(atan(y, x.neg())).high
	}
	return atan(y, x).high
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	height, width := math.Abs(y), math.Abs(x)
	switch {
	case !isPositiveFinite(height) || !isPositiveFinite(width):
		return math.Atan2(y, x)
	case x > 0 && height/width < 0x1p-60:
		return y / x
	case !isModerate(max(height, width)):
		power := math.Ilogb(max(height, width))
		height = math.Ldexp(height, -power)
		x = math.Ldexp(x, -power)
	}
	return math.Copysign(upperAngle(single(height), single(x)), y)
}

// Atan returns the inverse tangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the inverse sine of x.
func Asin(x float64) float64 {
	if math.Abs(x) <= 1 {
		return math.Copysign(upperAngle(single(math.Abs(x)), otherLeg(x)), x)
	}
	return math.NaN()
}

// Acos returns the inverse cosine of x.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return upperAngle(otherLeg(x), single(x))
	}
	return math.NaN()
}

// otherLeg returns √(1 - x²).
func otherLeg(x float64) pair { return single(1).sub(product(x, x)).sqrt() }
