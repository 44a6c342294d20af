package number_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

func stopsAt(length int) number.Scan { return number.Scan{Length: length} }

func seesEnd(length int) number.Scan { return number.Scan{Length: length, SawEnd: true} }

func saturates(length int) number.Scan { return number.Scan{Length: length, OutOfRange: true} }

func TestInteger(t *testing.T) {
	long, unsignedLong := number.Integer{Bits: 64, Signed: true}, number.Integer{Bits: 64}
	for _, test := range []struct {
		syntax number.Integer
		text   string
		want   int64
		scan   number.Scan
	}{
		{long, " \t-42x", -42, stopsAt(5)},
		{long, "42", 42, seesEnd(2)},
		{long, "0X1f;", 31, stopsAt(4)},
		{long, "0xg", 0, stopsAt(1)},
		{long, "0x", 0, seesEnd(1)},
		{long, "0178", 15, stopsAt(3)},
		{long, "0b11", 0, stopsAt(1)},
		{long, "+-1", 0, stopsAt(0)},
		{long, "  -", 0, seesEnd(0)},
		{long, "-9223372036854775808;", math.MinInt64, stopsAt(20)},
		{long, "9223372036854775808;", math.MaxInt64, saturates(19)},
		{long, "-99999999999999999999;", math.MinInt64, saturates(21)},
		{unsignedLong, "-2;", -2, stopsAt(2)},
		{unsignedLong, "-18446744073709551616;", -1, saturates(21)},
		{number.Integer{Bits: 32}, "-1;", math.MaxUint32, stopsAt(2)},
		{number.Integer{Bits: 32, Signed: true}, "-2147483649;", math.MinInt32, saturates(11)},
		{number.Integer{Bits: 64, BinaryPrefix: true}, "0b112", 3, stopsAt(4)},
		{number.Integer{Bits: 64, Base: 16, BinaryPrefix: true}, "0b1;", 0xb1, stopsAt(3)},
		{number.Integer{Bits: 64, Base: 36}, "zZ{", 1295, stopsAt(2)},
	} {
		got, scan := test.syntax.Parse([]byte(test.text))
		if diff := cmp.Diff(test.scan, scan); diff != "" || int64(got) != test.want {
			t.Errorf("%+v reads %q as %d, want %d\n%s", test.syntax, test.text, int64(got), test.want, diff)
		}
	}
}

func TestFloat(t *testing.T) {
	for _, test := range []struct {
		text string
		want float64
		scan number.Scan
	}{
		{" -1.5e3x", -1500, stopsAt(7)},
		{"1.", 1, seesEnd(2)},
		{"1e+;", 1, stopsAt(1)},
		{"1e+", 1, seesEnd(1)},
		{"-.e1", 0, stopsAt(0)},
		{"-0;", math.Copysign(0, -1), stopsAt(2)},
		{"0x1.8;", 1.5, stopsAt(5)},
		{"0X.8P2;", 2, stopsAt(6)},
		{"0x.p1", 0, stopsAt(1)},
		{"1_0", 1, stopsAt(1)},
		{"1e999;", math.Inf(1), saturates(5)},
		{"5e-324;", 5e-324, saturates(6)},
		{"0x1p-1074;", 5e-324, stopsAt(9)},
		{"-INFINITY", math.Inf(-1), stopsAt(9)},
		{"infin", math.Inf(1), seesEnd(3)},
		{"nan(0x12)", math.Float64frombits(0x7ff8000000000012), stopsAt(9)},
		{"-nan(a_1)", math.Float64frombits(0xfff8000000000000), stopsAt(9)},
		{"nan(1;", math.Float64frombits(0x7ff8000000000000), stopsAt(3)},
	} {
		got, scan := number.Float([]byte(test.text), softfloat.Double)
		if diff := cmp.Diff(test.scan, scan); diff != "" || got.Low != math.Float64bits(test.want) {
			t.Errorf("%q reads as %#x, want %#x\n%s", test.text, got.Low, math.Float64bits(test.want), diff)
		}
	}
}

func TestFloatRoundsOnceToItsFormat(t *testing.T) {
	got, _ := number.Float([]byte("1.00000005960464477539062500000001"), softfloat.Single)
	if want := uint64(math.Float32bits(1) + 1); got.Low != want {
		t.Errorf("got %#x, want %#x", got.Low, want)
	}
}
