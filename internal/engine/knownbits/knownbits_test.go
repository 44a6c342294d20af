package knownbits

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// randomValue has a few unknown bits, at either end of the word.
func randomValue(random *rand.Rand) Value {
	v := Value{Bits: random.Uint64N(64) - random.Uint64N(2)*32}
	for range random.IntN(4) {
		v.Unknown |= 1 << ((random.IntN(8) + 62) % 64)
	}
	return v
}

func possibilities(v Value) (all []uint64) {
	for part := v.Unknown; ; part = (part - 1) & v.Unknown {
		all = append(all, v.least()|part)
		if part == 0 {
			return all
		}
	}
}

func flag(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func TestRulesAgainstEveryPossibility(t *testing.T) {
	var first, span, divisor uint64
	unknownOf := func(rule func(a, b Value) Value) func(a, b Value) uint64 {
		return func(a, b Value) uint64 { return rule(a, b).Unknown }
	}
	rules := map[string]struct {
		rule    func(a, b Value) uint64
		compute func(a, b uint64) uint64
		isExact bool
	}{
		"and": {unknownOf(And), func(a, b uint64) uint64 { return a & b }, true},
		"or":  {unknownOf(Or), func(a, b uint64) uint64 { return a | b }, true},
		"xor": {unknownOf(Xor), func(a, b uint64) uint64 { return a ^ b }, true},
		"add": {unknownOf(Add), func(a, b uint64) uint64 { return a + b }, true},
		"sub": {unknownOf(Sub), func(a, b uint64) uint64 { return a - b }, true},
		"mul": {unknownOf(Mul), func(a, b uint64) uint64 { return a * b }, false},
		"equal": {
			func(a, b Value) uint64 { return flag(!Equal(a, b).IsKnown) },
			func(a, b uint64) uint64 { return flag(a == b) }, true,
		},
		"less": {
			func(a, b Value) uint64 { return flag(!Less(a, b).IsKnown) },
			func(a, b uint64) uint64 { return flag(a < b) }, true,
		},
		"in range": {
			func(a, _ Value) uint64 { return flag(!InRange(a, first, span).IsKnown) },
			func(a, _ uint64) uint64 { return flag(a-first <= span) }, true,
		},
		"quotient": {
			func(a, _ Value) uint64 { return Quotient(a, divisor) },
			func(a, _ uint64) uint64 { return a / divisor }, false,
		},
		"remainder": {
			func(a, _ Value) uint64 { return Remainder(a, divisor) },
			func(a, _ uint64) uint64 { return a % divisor }, false,
		},
		"trailing zeros": {
			func(a, _ Value) uint64 { return TrailingZeros(a, 64) },
			func(a, _ uint64) uint64 { return uint64(bits.TrailingZeros64(a)) }, false,
		},
		"leading zeros": {
			func(a, _ Value) uint64 { return LeadingZeros(a, 64) },
			func(a, _ uint64) uint64 { return uint64(bits.LeadingZeros64(a)) }, false,
		},
		"ones": {
			func(a, _ Value) uint64 { return Ones(a, 64) },
			func(a, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) }, false,
		},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		a, b := randomValue(random), randomValue(random)
		first, span, divisor = randomValue(random).Bits, randomValue(random).Bits, 1+random.Uint64N(20)
		for name, each := range rules {
			var varies uint64
			for _, x := range possibilities(a) {
				for _, y := range possibilities(b) {
					varies |= each.compute(x, y) ^ each.compute(a.Bits, b.Bits)
				}
			}
			got := each.rule(a, b)
			if varies&^got != 0 || (each.isExact || varies == 0 && a.Unknown|b.Unknown == 0) && got != varies {
				t.Fatalf("%s of %x and %x: %x are unknown, but %x vary", name, a, b, got, varies)
			}
		}
	}
}
