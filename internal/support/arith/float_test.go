package arith

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/support/softfloat"
)

func double(x float64) []uint64 { return []uint64{math.Float64bits(x)} }

func TestDoublesAgreeWithGo(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), 1, -2.5, 0.1, 1e300, 5e-324, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range values {
		for _, y := range values {
			for op, want := range map[FloatOp]float64{
				FAdd: x + y, FSub: x - y, FMul: x * y, FDiv: x / y, FRem: math.Mod(x, y),
				Minimum: min(x, y), Maximum: max(x, y), FusedMulAdd: math.FMA(x, y, x), Sqrt: math.Sqrt(x),
			} {
				got := double(x)
				op.Apply(got, got, double(y), got, softfloat.Double, 0)
				bothNaN := math.IsNaN(want) && math.IsNaN(math.Float64frombits(got[0]))
				if !bothNaN && got[0] != math.Float64bits(want) {
					t.Errorf("operation %d on %v and %v: got %v, want %v", op, x, y, math.Float64frombits(got[0]), want)
				}
			}
		}
	}
}

func TestIntegersRoundToTheNearestDouble(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, width := range widths {
		for range 100 {
			a := randomInteger(random, width)
			for op, value := range map[FloatOp]*big.Int{FromUnsigned: a, FromSigned: signedOf(a, width)} {
				got := double(0)
				op.Apply(got, wordsOf(a, width), nil, nil, softfloat.Double, uint64(width))
				if want, _ := value.Float64(); got[0] != math.Float64bits(want) {
					t.Fatalf("the i%d %v: got %v, want %v", width, value, math.Float64frombits(got[0]), want)
				}
			}
		}
	}
}

func TestConversionsToIntegersSaturate(t *testing.T) {
	for _, test := range []struct {
		op    FloatOp
		x     float64
		width int
		want  []uint64
	}{
		{ToSigned, -128.9, 8, []uint64{0x80}},
		{ToSigned, -129, 8, []uint64{0x80}},
		{ToSigned, 128, 8, []uint64{0x7f}},
		{ToSigned, math.NaN(), 8, []uint64{0}},
		{ToSigned, -1.5, 65, []uint64{math.MaxUint64, 1}},
		{ToSigned, math.Inf(-1), 65, []uint64{0, 1}},
		{ToUnsigned, -3, 8, []uint64{0}},
		{ToUnsigned, 0x1p100, 128, []uint64{0, 1 << 36}},
		{ToUnsigned, math.Inf(1), 65, []uint64{math.MaxUint64, 1}},
	} {
		got := make([]uint64, Words(test.width))
		test.op.Apply(got, double(test.x), nil, nil, softfloat.Double, uint64(test.width))
		if !slices.Equal(got, test.want) {
			t.Errorf("operation %d from %v to i%d: got %#x, want %#x", test.op, test.x, test.width, got, test.want)
		}
	}
}
