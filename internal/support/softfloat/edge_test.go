package softfloat

import (
	"errors"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	zeros := strings.Repeat("0", 100000)
	tests := []struct {
		format     Format
		text, want string
		err        error
	}{
		{X87, "0.1", "3ffbcccccccccccccccd", nil},
		{Quad, "-0.1", "bffb999999999999999999999999999a", nil},
		{BFloat, "+3.14159", "4049", nil},
		{Half, "65519.999", "7bff", nil},
		{Half, "65520", "7c00", ErrRange},
		{Half, "2049", "6800", nil},
		{Half, "2049." + zeros + "1", "6801", nil},
		{Half, "0." + zeros + "1e100001", "3c00", nil},
		{Half, "1" + zeros + "E-100000", "3c00", nil},
		{Half, "0X.8P-23", "1", nil},
		{Half, "0x1p-25", "0", ErrRange},
		{Half, "0x1.0001p-25", "1", ErrRange},
		{Half, "0x1e", "4f80", nil},
		{X87, "1.18973149535723176502e4932", "7ffeffffffffffffffff", nil},
		{X87, "3.6e-4951", "1", ErrRange},
		{Quad, "6.5e-4966", "1", ErrRange},
		{Single, "1e99999999999999999999999", "7f800000", ErrRange},
		{Single, "-0x1p-99999999999999999999999", "80000000", ErrRange},
		{Single, "-0e99999999999999999999999", "80000000", nil},
	}
	for _, test := range tests {
		got, err := Parse(test.format, test.text)
		if got != fromHex(test.format, test.want) || !errors.Is(err, test.err) {
			t.Errorf("Parse(%.40q) = %x, %v; want %s, %v", test.text, got, err, test.want, test.err)
		}
	}
}

func TestParseRejects(t *testing.T) {
	for _, text := range []string{
		"", ".", "-", "+-1", "-+1", "0x", "1e", "1e+", "e1", "1.2.3", "1_0", "1p3", " 1", "inf",
		"1e99999999999999999999x",
	} {
		if _, err := Parse(Double, text); !errors.Is(err, ErrSyntax) {
			t.Errorf("Parse(%q) has error %v, want %v", text, err, ErrSyntax)
		}
	}
}

func TestClass(t *testing.T) {
	for i, encoding := range []string{"7c01", "fe00", "fc00", "8400", "83ff", "8000", "0", "1", "7bff", "7c00"} {
		if got, want := fromHex(Half, encoding).Class(), Class(1)<<i; got != want {
			t.Errorf("Class of %s = %d, want %d", encoding, got, want)
		}
	}
}

func TestNaNs(t *testing.T) {
	signaling, nought := fromHex(Single, "7f800001"), zero(Double, false)
	unnormal := fromHex(X87, "3fff4000000000000000")
	tests := []struct {
		name string
		got  Float
		want string
	}{
		{"default", NaN(X87), "7fffc000000000000000"},
		{"invalid", nought.Div(nought), "fff8000000000000"},
		{"widened", signaling.Convert(Double), "7ff8000020000000"},
		{"narrowed", signaling.Convert(Half), "7e00"},
		{"subtracted", zero(Single, false).Sub(signaling), "7fc00001"},
		{"negated", signaling.Neg(), "ff800001"},
		{"unnormal", unnormal.Add(unnormal), "ffffc000000000000000"},
		{"passed over by Min", NaN(Double).Min(nought), "0"},
		{"passed over by Max", nought.Max(NaN(Double)), "0"},
		{"made quiet by Min", signaling.Min(signaling), "7fc00001"},
	}
	for _, test := range tests {
		if test.got != fromHex(test.got.Format, test.want) {
			t.Errorf("%s: got %x, want %s", test.name, test.got, test.want)
		}
	}
}

func BenchmarkX87(b *testing.B) {
	x, y := FromFloat64(X87, 1.1), FromFloat64(X87, 3)
	for b.Loop() {
		x.Add(y).Mul(y).Div(x).Compare(y)
	}
}
