package precise

import (
	"math"
	"slices"

	"github.com/irrun/irrun/internal/lib/libc/libm/wide"
)

const (
	stirlingStart = 12      // from here on, Stirling's series gives 70 bits
	nearPole      = 0x1p-70 // below it, Γ(x) is 1/x
	gammaLimit    = 200     // past ±gammaLimit, Γ(x) is out of range
)

// Gamma returns Γ(x).
func Gamma(x float64) float64 {
	switch {
	case x < 0 && x == math.Trunc(x), math.IsNaN(x):
		return math.NaN()
	case math.Abs(x) < nearPole:
		return 1 / x
	case x > gammaLimit:
		return math.Inf(1)
	case x > 0:
		fraction, power := gamma(single(x))
		return fraction.scaled(power)
	}
	sign := sinPi(x).high
	if x < -gammaLimit {
		return math.Copysign(0, sign)
	}
	fraction, power := reflectedGamma(x)
	return math.Copysign(fraction.scaled(power), sign)
}

// Lgamma returns log |Γ(x)|.
func Lgamma(x float64) float64 {
	switch {
	case math.IsInf(x, 0):
		return math.Inf(1)
	case math.Abs(x) < nearPole:
		return -Log(math.Abs(x))
	case -gammaLimit < x && x < 0 && x != math.Trunc(x): // it crosses zero here, where math.Lgamma cancels
		return logOfScaled(reflectedGamma(x))
	case 0.19 < x && x < 0.24, 1.19 < x && x < 1.24: // math.Lgamma stretches a polynomial too far here
		return logOfScaled(gamma(single(x)))
	}
	result, _ := math.Lgamma(x)
	return result
}

func logOfScaled(fraction pair, power int) float64 {
	return ln2.times(float64(power)).add(logOfPair(fraction)).high
}

func logOfPair(x pair) pair { return log(x.high).add(single(x.low / x.high)) }

// reflectedGamma returns |Γ(x)| as gamma does, for a negative x: Γ(x) Γ(1-x) = π / sin πx.
func reflectedGamma(x float64) (fraction pair, power int) {
	sine := sinPi(x)
	fraction, power = gamma(sum(1, -x))
	return pi.div(sine.times(math.Copysign(1, sine.high)).mul(fraction)), -power
}

// gamma returns Γ(x) as fraction × 2^power, for a positive x.
func gamma(x pair) (fraction pair, power int) {
	const halfLogTwoPiHigh = 0x1.d67f1c864beb5p-1
	halfLogTwoPi := pair{halfLogTwoPiHigh, 0.918938533204672741780329736405617639861 - halfLogTwoPiHigh}
	// Raise x to where Stirling's series holds, by Γ(x) = Γ(x+1) / x.
	skipped := single(1)
	for ; x.high < stirlingStart; x = x.add(single(1)) {
		skipped = skipped.mul(x)
	}
	inverseSquare, tail := 1/(x.high*x.high), 0.0
	for _, c := range slices.Backward(wide.Stirling[1:]) {
		tail = (tail + float64(c.Numerator)/float64(c.Denominator)) * inverseSquare
	}
	correction := single(1).div(x.times(12)).add(single(tail / x.high))
	fraction, power = exp(x.sub(single(0.5)).mul(logOfPair(x)).sub(x).add(halfLogTwoPi).add(correction))
	return orderedSum(fraction.high, fraction.low).div(skipped), power
}

// sinPi returns sin πx.
func sinPi(x float64) pair {
	n := math.Round(x)
	turn := pi.times(x - n)
	a := reduce(turn.high)
	sine := a.sin(0).add(single(turn.low * a.sin(quarterTurn).high))
	if math.Mod(n, 2) != 0 {
		return sine.neg()
	}
	return sine
}
