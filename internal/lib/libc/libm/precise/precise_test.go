package precise

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/irrun/irrun/internal/lib/libc/libm/wide"
)

const trials = 1500

// argument returns any finite number, or one below limit, or one near 1.
func argument(random *rand.Rand, limit float64) float64 {
	x := 2*random.Float64() - 1
	switch random.IntN(4) {
	case 0:
		return math.Ldexp(x, random.IntN(2098)-1074)
	case 1:
		return 1 + math.Ldexp(x, -random.IntN(53))
	}
	return x * limit
}

// unitsOff returns how many float64 values lie from got to the one nearest to exact.
func unitsOff(got float64, exact *big.Float) uint64 {
	if exact == nil || math.IsNaN(got) {
		if exact == nil && math.IsNaN(got) {
			return 0
		}
		return math.MaxUint64
	}
	want, _ := exact.Float64()
	a, b := math.Float64bits(got), math.Float64bits(want)
	return max(a, b) - min(a, b)
}

func TestAgreesWithWideEvaluation(t *testing.T) {
	tests := []struct {
		name      string
		double    func(float64) float64
		wide      func(*big.Float) *big.Float
		limit     float64
		tolerance uint64
	}{
		{"Exp", Exp, wide.Exp, 760, 0},
		{"Exp2", Exp2, wide.Exp2, 1100, 0},
		{"Exp10", Exp10, wide.Exp10, 330, 0},
		{"Log", Log, wide.Log, 10, 0},
		{"Log2", Log2, wide.Log2, 10, 0},
		{"Sin", Sin, wide.Sin, 10, 0},
		{"Sin far out", Sin, wide.Sin, hugeAngle, 0},
		{"Cos", Cos, wide.Cos, 1000, 0},
		{"Tan", Tan, wide.Tan, 10, 0},
		{"Asin", Asin, wide.Asin, 1, 0},
		{"Acos", Acos, wide.Acos, 1, 0},
		{"Atan", Atan, wide.Atan, 5, 0},
		{"Gamma", Gamma, wide.Gamma, 190, 1},
		{"Log10", Log10, wide.Log10, 1000, 2},
		{"Sinh", Sinh, wide.Sinh, 711, 2},
		{"Cosh", Cosh, wide.Cosh, 30, 2},
		{"Tanh", Tanh, wide.Tanh, 5, 2},
		{"Asinh", Asinh, wide.Asinh, 5, 2},
		{"Acosh", Acosh, wide.Acosh, 5, 2},
		{"Lgamma", Lgamma, wide.Lgamma, 20, 4},
	}
	for _, test := range tests {
		random := rand.New(rand.NewPCG(1, 2))
		for range trials {
			x := argument(random, test.limit)
			if got, want := test.double(x), test.wide(big.NewFloat(x)); unitsOff(got, want) > test.tolerance {
				t.Errorf("%s(%x) = %x, want %x", test.name, x, got, want)
			}
		}
	}
}

func TestFunctionsOfTwoAreCorrectlyRounded(t *testing.T) {
	tests := []struct {
		name   string
		double func(x, y float64) float64
		wide   func(x, y *big.Float) *big.Float
	}{
		{"Pow", Pow, wide.Pow},
		{"Atan2", Atan2, wide.Atan2},
		{"Hypot", Hypot, wide.Hypot},
	}
	for _, test := range tests {
		random := rand.New(rand.NewPCG(3, 4))
		for range 4 * trials {
			x, y := argument(random, 100), argument(random, 200)
			if got, want := test.double(x, y), test.wide(big.NewFloat(x), big.NewFloat(y)); unitsOff(got, want) > 0 {
				t.Errorf("%s(%x, %x) = %x, want %x", test.name, x, y, got, want)
			}
		}
	}
}

func TestExactCases(t *testing.T) {
	power, factorial := 1.0, 1.0
	for n := 0.0; n <= 22; n++ {
		got := [...]float64{Pow(10, n), Exp10(n), Log10(power), Log2(Exp2(-48 * n)), Gamma(n + 1), Hypot(3*n, 4*n)}
		if want := [...]float64{power, power, n, -48 * n, factorial, 5 * n}; got != want {
			t.Errorf("at %v: got %v, want %v", n, got, want)
		}
		power, factorial = power*10, factorial*(n+1)
	}
}
