package softfloat

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

const trials = 20000

// randomFloat returns a Single or a Double, often an extreme one or one with
// few bits, so that ties, cancellation and underflow all occur.
func randomFloat(random *rand.Rand, f Format) Float {
	fraction := random.Uint64() << random.UintN(64) >> (random.UintN(2) * random.UintN(64))
	if random.IntN(4) == 0 {
		fraction = -uint64(random.IntN(3))
	}
	top := f.specialExponent()
	exponents := []int{0, 1, top - 1, top, random.IntN(top), top/2 + random.IntN(4), top/2 - 30 + random.IntN(90)}
	return encode(f, random.IntN(2) == 0, exponents[random.IntN(len(exponents))], uint128{low: fraction})
}

// expect allows any NaN for a NaN, since hosts differ in which they make.
func expect(t *testing.T, operation string, got, want Float, operands ...Float) {
	t.Helper()
	if got != want && (!got.IsNaN() || !want.IsNaN()) {
		t.Fatalf("%s of %x = %x, want %x", operation, operands, got, want)
	}
}

func TestDoubleAgreesWithHardware(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range trials {
		x, y, z := randomFloat(random, Double), randomFloat(random, Double), randomFloat(random, Double)
		a, b, c := x.double(), y.double(), z.double()
		scale := random.IntN(4400) - 2200
		check := func(operation string, got Float, want float64) { expect(t, operation, got, double(want), x, y, z) }
		check("Add", x.add(y, false), a+b)
		check("Sub", x.add(y, true), a-b)
		check("Mul", x.mul(y), a*b)
		check("Div", x.div(y), a/b)
		onHost := x.Add(y).Mul(z).Sub(x).Div(y).FMA(y, z).Sqrt()
		check("short cuts", onHost, math.Sqrt(math.FMA((float64((a+b)*c)-a)/b, b, c)))
		check("Mod", x.Mod(y), math.Mod(a, b))
		check("FMA", x.fma(y, z), math.FMA(a, b, c))
		check("FMA that cancels", x.fma(y, x.Mul(y).Neg()), math.FMA(a, b, -float64(a*b)))
		check("Sqrt", x.sqrt(), math.Sqrt(a))
		check("CopySign", x.CopySign(y), math.Copysign(a, b))
		check("Round toward zero", x.Round(TowardZero), math.Trunc(a))
		check("Round down", x.Round(Down), math.Floor(a))
		check("Round up", x.Round(Up), math.Ceil(a))
		check("Round to even", x.Round(NearestEven), math.RoundToEven(a))
		check("Round away", x.Round(NearestAway), math.Round(a))
		check("Ldexp", x.Ldexp(scale), math.Ldexp(a, scale))
		check("Convert and back", x.Convert(X87).Convert(Quad).Convert(Double), a)
		expect(t, "Convert", x.Convert(Single), single(float32(a)), x)

		fraction, exponent := x.Frexp()
		wantFraction, wantExponent := math.Frexp(a)
		check("Frexp", fraction, wantFraction)
		if exponent != wantExponent {
			t.Fatalf("Frexp of %x has exponent %d, want %d", a, exponent, wantExponent)
		}
		if got := x.Compare(y); (got == Less) != (a < b) || (got == Equal) != (a == b) || (got == Greater) != (a > b) {
			t.Fatalf("Compare of %x and %x = %d", a, b, got)
		}
		if a != b {
			check("NextAfter", x.NextAfter(y), math.Nextafter(a, b))
		}
		if !x.IsNaN() && !y.IsNaN() {
			check("Min", x.Min(y), min(a, b))
			check("Max", x.Max(y), max(a, b))
			check("Big and back", FromBig(Double, x.Big()), a)
		}
		if n := x.Int(); n != nil {
			check("Int and back", FromInt(Double, n), math.Trunc(a)+0)
		}
	}
}

func TestSingleAgreesWithHardware(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range trials {
		x, y := randomFloat(random, Single), randomFloat(random, Single)
		a, b := x.single(), y.single()
		expect(t, "Add", x.Add(y), single(a+b), x, y)
		expect(t, "Sub", x.Sub(y), single(a-b), x, y)
		expect(t, "Mul", x.Mul(y), single(a*b), x, y)
		expect(t, "Div", x.Div(y), single(a/b), x, y)
		expect(t, "Sqrt", x.sqrt(), single(float32(math.Sqrt(float64(a)))), x)
		expect(t, "Convert", x.Convert(Double), double(float64(a)), x)
	}
}

func TestParseAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range trials {
		x := randomFloat(random, Double)
		if x.IsNaN() || x.IsInf() {
			continue
		}
		text := strconv.FormatFloat(x.Float64(), "efgx"[random.IntN(4)], random.IntN(25), 64)
		for _, f := range []Format{Single, Double} {
			want, _ := strconv.ParseFloat(text, f.Bits())
			got, _ := Parse(f, text)
			expect(t, "Parse "+text, got, FromFloat64(f, want))
		}
	}
}
