package numeral

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

func newProcess(t *testing.T) *guest.Process {
	t.Helper()
	return libctest.NewProcess(t, "x86_64-pc-linux-gnu", host.New(host.Config{}))
}

func whole(t Type, n int64) Value { return Value{Type: t, Whole: uint64(n)} }

func floating(t Type, format softfloat.Format, x float64) Value {
	return Value{Type: t, Float: softfloat.FromFloat64(format, x)}
}

func double(x float64) Value { return floating(Double, softfloat.Double, x) }

func grouped(grouping string) *Punctuation {
	if grouping == "" {
		return Classic(chartype.Narrow)
	}
	return &Punctuation{Char: chartype.Narrow, DecimalPoint: ',', ThousandsSep: '.', Grouping: grouping}
}

func TestPut(t *testing.T) {
	p := newProcess(t)
	for _, test := range []struct {
		value            Value
		flags            Flags
		width, precision int64
		grouping, want   string
	}{
		{whole(Long, math.MinInt64), Dec, 0, 6, "", "-9223372036854775808"},
		{whole(UnsignedLong, -1), Dec | ShowPos, 0, 6, "", "18446744073709551615"},
		{whole(Int, 0), ShowPos, 0, 6, "", "+0"},
		{whole(Short, -1), Hex, 0, 6, "", "ffff"},
		{whole(Int, -8), Oct | ShowBase, 0, 6, "", "037777777770"},
		{whole(Int, 0), Hex | ShowBase, 0, 6, "", "0"},
		{whole(Int, 255), Hex | Oct, 0, 6, "", "255"},
		{whole(Int, 255), Hex | ShowBase | Uppercase | Internal, 6, 6, "", "0X**FF"},
		{whole(Int, 8), Oct | ShowBase | Internal, 5, 6, "", "**010"},
		{whole(Int, -5), Internal, 4, 6, "", "-**5"},
		{whole(Int, -5), Left, 4, 6, "", "-5**"},
		{whole(Int, 5), 0, 3000, 6, "", strings.Repeat("*", 2999) + "5"},
		{whole(Int, -1234567), 0, 0, 6, "\x03", "-1.234.567"},
		{whole(Int, 123456789), 0, 0, 6, "\x03\x02", "12.34.56.789"},
		{whole(Int, 123456), 0, 0, 6, "\x02\x7f", "1234.56"},
		{whole(Bool, 1), ShowPos, 0, 6, "", "+1"},
		{whole(Bool, 0), BoolAlpha | Internal, 7, 6, "", "**false"},
		{whole(Pointer, 0xbeef), Dec | Uppercase, 0, 6, "", "0xbeef"},
		{whole(Pointer, 0), 0, 0, 6, "", "0"},
		{double(1234567), 0, 0, 6, "", "1.23457e+06"},
		{double(1234567), 0, 0, -1, "\x03", "1,23457e+06"},
		{double(25), 0, 0, 0, "", "2e+01"},
		{double(0.5), 0, 0, math.MaxInt32, "", "0.5"},
		{double(2), ShowPoint | ShowPos | Internal, 8, 3, "", "+***2.00"},
		{double(-12345.678), Fixed, 0, 2, "\x03", "-12.345,68"},
		{double(1.5), Scientific | Uppercase, 0, 1, "", "1.5E+00"},
		{double(1.5), FloatField | Internal, 10, 3, "", "0x**1.8p+0"},
		{double(math.Inf(-1)), Uppercase, 0, 6, "\x01", "-INF"},
		{floating(LongDouble, softfloat.X87, 0.1), 0, 0, 20, "", "0.10000000000000000555"},
	} {
		var got bytes.Buffer
		style := Style{Flags: test.flags, Width: test.width, Precision: test.precision, Fill: '*'}
		if !Put(p, &got, test.value, style, grouped(test.grouping)) || got.String() != test.want {
			t.Errorf("%+v in %+v is %q, want %q", test.value, style, &got, test.want)
		}
	}
}

func TestPutWide(t *testing.T) {
	var got bytes.Buffer
	Put(newProcess(t), &got, whole(Int, -1), Style{Flags: Internal, Width: 3, Fill: 0x2007}, Classic(chartype.Wide))
	if want := "-\x00\x00\x00\x07\x20\x00\x001\x00\x00\x00"; got.String() != want {
		t.Errorf("got %q, want %q", &got, want)
	}
}

type text string

func (s *text) Skip() { *s = (*s)[1:] }

func (s *text) Peek() rune {
	if *s == "" {
		return chartype.EOF
	}
	return rune((*s)[0])
}

func TestGet(t *testing.T) {
	p, zeros := newProcess(t), text(strings.Repeat("0", 20000))
	for _, test := range []struct {
		input    text
		flags    Flags
		grouping string
		want     Value
		state    State
		rest     text
	}{
		{"", Dec, "", whole(Int, 0), Failed | AtEnd, ""},
		{"-x", Dec, "", whole(Int, 0), Failed, "x"},
		{"+012,5", Dec, "", whole(Int, 12), 0, ",5"},
		{"0x1f", Dec, "", whole(Int, 0), 0, "x1f"},
		{"0x1fg", 0, "", whole(Int, 31), 0, "g"},
		{"0178", 0, "", whole(Int, 15), 0, "8"},
		{"0X", Hex, "", whole(Int, 0), Failed | AtEnd, ""},
		{"-2147483648", Dec, "", whole(Int, math.MinInt32), AtEnd, ""},
		{"-2147483649 ", Dec, "", whole(Int, math.MinInt32), Failed, " "},
		{"99999999999999999999", Dec, "", whole(Long, math.MaxInt64), Failed | AtEnd, ""},
		{"-1", Dec, "", whole(UnsignedShort, 65535), AtEnd, ""},
		{"65536", Dec, "", whole(UnsignedShort, 65535), Failed | AtEnd, ""},
		{"1.234,5", Dec, "\x03", whole(Int, 1234), 0, ",5"},
		{"1234.567", Dec, "\x03", whole(Int, 1234567), Failed | AtEnd, ""},
		{"1..2", Dec, "\x03", whole(Int, 0), Failed, ".2"},
		{"beef", Dec, "", whole(Pointer, 0xbeef), AtEnd, ""},
		{"2", Dec, "", whole(Bool, 1), Failed | AtEnd, ""},
		{"true", BoolAlpha, "", whole(Bool, 1), 0, ""},
		{"falsetto", BoolAlpha, "", whole(Bool, 0), 0, "tto"},
		{"tr", BoolAlpha, "", whole(Bool, 0), Failed | AtEnd, ""},
		{"-.5e+1.", 0, "", double(-5), 0, "."},
		{"-0", 0, "", double(math.Copysign(0, -1)), AtEnd, ""},
		{"1ex", 0, "", double(0), Failed, "x"},
		{".", 0, "", double(0), Failed | AtEnd, ""},
		{"inf", 0, "", double(0), Failed, "inf"},
		{"-1e999", 0, "", double(-math.MaxFloat64), Failed | AtEnd, ""},
		{"1e-99999999999999999999", 0, "", double(0), AtEnd, ""},
		{"1.234,5", 0, "\x03", double(1234.5), AtEnd, ""},
		{"0.1", 0, "", floating(Float, softfloat.Single, 0.1), AtEnd, ""},
		{"9007199254740993." + zeros, 0, "", double(9007199254740992), AtEnd, ""},
		{"9007199254740993." + zeros + "1", 0, "", double(9007199254740994), AtEnd, ""},
	} {
		rest := test.input
		got, state := Get(p, &rest, test.want.Type, test.flags, grouped(test.grouping))
		if got != test.want || state != test.state || rest != test.rest {
			t.Errorf("%.30q gives %+v in state %d and leaves %q, want %+v, %d and %q",
				test.input, got, state, rest, test.want, test.state, test.rest)
		}
	}
}

func TestIntegersAllocateNothing(t *testing.T) {
	t.Run("libstdc++", func(t *testing.T) { checkIntegersAllocateNothing(t, abi.Libstdcxx) })
	t.Run("libc++", func(t *testing.T) { checkIntegersAllocateNothing(t, abi.Libcxx) })
}

func checkIntegersAllocateNothing(t *testing.T, of abi.CxxLibrary) {
	p, classic, output, input := newProcess(t), Classic(chartype.Narrow), new(bytes.Buffer), new(text)
	p.Target.Cxx = of
	if count := testing.AllocsPerRun(10, func() {
		output.Reset()
		*input = "12345"
		value, _ := Get(p, input, Int, Dec, classic)
		Put(p, output, value, Style{Width: 8, Fill: ' '}, classic)
	}); count != 0 {
		t.Errorf("reading and writing an int allocates %v times", count)
	}
}
