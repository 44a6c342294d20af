package precise

import (
	"math"
	"sync"
)

// The high parts of some constants: the nearest float64. Go's exact constant arithmetic gives the low parts.
const (
	ln2High   = 0x1.62e42fefa39efp-1
	ln10High  = 0x1.26bb1bbb55516p+1
	log2EHigh = 0x1.71547652b82fep+0
)

var (
	ln2   = pair{ln2High, math.Ln2 - ln2High}
	ln10  = pair{ln10High, math.Ln10 - ln10High}
	log2E = pair{log2EHigh, math.Log2E - log2EHigh}
)

const (
	expBits    = 7
	expEntries = 1 << expBits
	expLimit   = 800 // past ±expLimit, e^x is out of range
)

// powersOfTwo holds 2^(i/expEntries).
var powersOfTwo = sync.OnceValue(func() *[expEntries]pair {
	var table [expEntries]pair
	for i := range table {
		table[i] = series(single(1), ln2.times(float64(i)/expEntries), func(n float64) float64 { return n })
	}
	return &table
})

// exp returns e^x as fraction × 2^power.
func exp(x pair) (fraction pair, power int) {
	k, index := nearest(x.high * (expEntries / math.Ln2))
	rest := sum(math.FMA(k, -ln2High/expEntries, x.high), x.low-k*((math.Ln2-ln2High)/expEntries))
	r := rest.high
	tail := rest.low + r*r*(1./2+r*(1./6+r*(1./24+r*(1./120+r*(1./720)))))
	base := powersOfTwo()[index&(expEntries-1)]
	linear := base.times(r)
	head := orderedSum(base.high, linear.high)
	return pair{head.high, head.low + linear.low + base.low + base.high*tail}, index >> expBits
}

func roundedExp(x pair) float64 {
	switch {
	case x.high > expLimit:
		return math.Inf(1)
	case x.high < -expLimit:
		return 0
	case math.IsNaN(x.high):
		return x.high
	}
	fraction, power := exp(x)
	return fraction.scaled(power)
}

// Exp returns e^x.
func Exp(x float64) float64 { return roundedExp(single(x)) }

// Exp2 returns 2^x.
func Exp2(x float64) float64 { return roundedExp(ln2.times(x)) }

// Exp10 returns 10^x.
func Exp10(x float64) float64 { return roundedExp(ln10.times(x)) }

const (
	logEntries = 256
	firstLog   = logEntries * 2 / 3
	lastLog    = logEntries*4/3 + 1
)

// logarithms holds log(i/logEntries), for quotients between ⅔ and 1⅓.
var logarithms = sync.OnceValue(func() *[lastLog + 1]pair {
	var table [lastLog + 1]pair
	for i := firstLog; i <= lastLog; i++ {
		table[i] = oddSeries(single(float64(i-logEntries)).div(single(float64(i+logEntries))), +1).times(2)
	}
	return &table
})

// log returns the logarithm of a positive and finite x.
func log(x float64) pair {
	power := 0
	if x < smallestNormal {
		x *= 0x1p52
		power = -52
	}
	// Bring x between ¾ and 1½, so that nothing cancels when it is near 1.
	excess := int64(math.Float64bits(x)-math.Float64bits(0.75)) >> 52
	x = math.Float64frombits(math.Float64bits(x) - uint64(excess<<52))
	power += int(excess)

	inverse, i := nearest(logEntries / x)
	r := math.FMA(x, inverse/logEntries, -1) // exact, as the inverse has few bits
	square := product(r, r)
	s := square.high
	tail := r * s * ((1./3 - r*(1./4)) + s*((1./5-r*(1./6))+s*(1./7-r*(1./8)+s*(1./9))))
	near := orderedSum(r, -s/2)
	near.low += tail - square.low/2
	return ln2.times(float64(power)).sub(logarithms()[i]).add(near)
}

func isPositiveFinite(x float64) bool { return 0 < x && x <= math.MaxFloat64 }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	return log(x).high
}

// Log2 returns the logarithm of x to base 2.
func Log2(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	return log(x).mul(log2E).rounded()
}

// Pow returns x^y.
func Pow(x, y float64) float64 {
	switch {
	case !isPositiveFinite(math.Abs(x)) || !isPositiveFinite(math.Abs(y)):
		return math.Pow(x, y)
	case y == 2:
		return x * x
	case x > 0:
		return roundedExp(log(x).times(y))
	case y != math.Trunc(y):
		return math.NaN()
	case y/2 != math.Trunc(y/2):
		return -Pow(-x, y)
	}
	return Pow(-x, y)
}

// Hypot returns √(x² + y²).
func Hypot(x, y float64) float64 {
	larger := max(math.Abs(x), math.Abs(y))
	if !isPositiveFinite(larger) {
		return math.Hypot(x, y)
	}
	power := 0
	if !isModerate(larger) {
		power = math.Ilogb(larger)
		x, y = math.Ldexp(x, -power), math.Ldexp(y, -power)
	}
	return product(x, x).add(product(y, y)).sqrt().scaled(power)
}

// isModerate reports whether x ≥ 0 can be squared as a pair with neither overflow nor underflow.
func isModerate(x float64) bool { return 0x1p-400 < x && x < 0x1p400 }
