package printf

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

type example struct {
	format string
	values []any
	want   string
}

func check(t *testing.T, p *guest.Process, examples []example) {
	t.Helper()
	for _, e := range examples {
		var got strings.Builder
		count := Print(p, &got, []byte(e.format), &libctest.Arguments{Process: p, Values: e.values})
		if got.String() != e.want || int(count) != len(e.want) {
			t.Errorf("%q of %v gives %q and %d, want %q", e.format, e.values, got.String(), count, e.want)
		}
	}
}

func parse(t *testing.T, format softfloat.Format, text string) softfloat.Float {
	t.Helper()
	value, err := softfloat.Parse(format, text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestIntegersAndText(t *testing.T) {
	null, sixteen := guest.Null, guest.Untagged(16)
	check(t, libctest.NewProcess(t, "", nil), []example{
		{"%d|%+d|% d|%+ d", []any{-1, 0, 5, 5}, "-1|+0| 5|+5"},
		{"%05d|%-05d|%05.2d|%.0d|%+.0d", []any{-42, 42, 7, 0, 0}, "-0042|42   |   07||+"},
		{"%#o|%#.0o|%#.3o|%#x|%#06X|%#b", []any{0, 0, 8, 0, 255, 5}, "0|0|010|0|0X00FF|0b101"},
		{"%hhd|%hhu|%hd|%u|%lu", []any{200, -1, 40000, -1, -1}, "-56|255|-25536|4294967295|18446744073709551615"},
		{
			"%lld|%w8d|%wf16x|%'d", []any{math.MinInt64, 255, -1, 1234567},
			"-9223372036854775808|-1|ffffffffffffffff|1234567",
		},
		{"%*d|%*d|%.*d|%.*d", []any{3, 1, -3, 2, 3, 3, -3, 4}, "  1|2  |003|4"},
		{"%p|%8p|%+p|%.4p", []any{null, null, sixteen, sixteen}, "(nil)|   (nil)|+0x10|0x0010"},
		{"%s|%.5s|%.6s|%05s|%-3.1s|", []any{null, null, null, "ab", "ab"}, "(null)||(null)|   ab|a  |"},
		{"%c%3c%5%", []any{0x141, 0}, "A  \x00%"},
		{"%2$s %1$*3$d %2$.*3$s", []any{1, "four", 2}, "four  1 fo"},
		{"$%d", []any{5}, "$5"},
		{"%1$p %1$x", []any{guest.Untagged(1<<32 + 1)}, "0x100000001 1"},
		{"%y|%0-+5.2ly|%Iy", nil, "%y|%+-5.2y|%Iy"},
		{"%9000d|", []any{1}, strings.Repeat(" ", 8999) + "1|"},
	})
}

func TestDoubles(t *testing.T) {
	check(t, libctest.NewProcess(t, "", nil), []example{
		{"%.0f %.0f %.0f %.2f %.2f", []any{0.5, 1.5, 2.5, 0.125, 2.675}, "0 2 2 0.12 2.67"},
		{"%#.0f %#.0e %#.0a %#g", []any{1.0, 1.0, 1.0, 0.0}, "1. 1.e+00 0x1.p+0 0.00000"},
		{
			"%g %g %g %g %.0g", []any{100000.0, 999999.5, 0.0001, 0.00009999999, 25.0},
			"100000 1e+06 0.0001 0.0001 2e+01",
		},
		{"%#g", []any{999999.5}, "1.00000e+06"}, // as C has it; glibc 2.36 drops the zeros
		{"%08.2f|%-8.1E|% g", []any{-1.5, 1e100, math.Copysign(0, -1)}, "-0001.50|1.0E+100|-0"},
		{"%06f|%+F|%#e", []any{math.Inf(-1), math.NaN(), math.Copysign(math.NaN(), -1)}, "  -inf|+NAN|-nan"},
		{
			"%a %a %a %A", []any{0.0, 1.0, math.SmallestNonzeroFloat64, 255.5},
			"0x0p+0 0x1p+0 0x0.0000000000001p-1022 0X1.FFP+7",
		},
		{
			"%.0a %.1a %.1a %.15a %012a", []any{1.5, 1.03125, 1.09375, 1.0, 1.0},
			"0x2p+0 0x1.0p+0 0x1.2p+0 0x1.000000000000000p+0 0x0000001p+0",
		},
		{"%.2000f", []any{0.5}, "0.5" + strings.Repeat("0", 1999)},
		{"%.2000e %.2000g", []any{2.0, 2.0}, "2." + strings.Repeat("0", 2000) + "e+00 2"},
	})
}

func TestLongDoubles(t *testing.T) {
	x87 := func(text string) softfloat.Float { return parse(t, softfloat.X87, text) }
	check(t, libctest.NewProcess(t, "", nil), []example{
		{"%.25Lf %Lg %.0Lf", []any{x87("0.1"), x87("1e-4000"), x87("2.5")}, "0.1000000000000000000013553 1e-4000 2"},
		{"%La %.0La %La", []any{x87("1"), x87("15.9"), x87("0x1p-16445")}, "0x8p-3 0x1p+4 0x0.000000000000001p-16385"},
	})
	tenth := parse(t, softfloat.Quad, "0.1")
	check(t, libctest.NewProcess(t, "aarch64-linux-gnu", nil), []example{
		{
			"%.36Lg %La", []any{tenth, tenth},
			"0.100000000000000000000000000000000005 0x1.999999999999999999999999999ap-4",
		},
	})
}

func TestWindowsSizes(t *testing.T) {
	check(t, libctest.NewProcess(t, "x86_64-pc-windows-msvc", nil), []example{
		{"%lx %I64x %I32x %Ix", []any{-1, -1, -1, -1}, "ffffffff ffffffffffffffff ffffffff ffffffffffffffff"},
	})
}

func TestWideCharacters(t *testing.T) {
	const wide = "a\x00\x00\x00\xe9\x00\x00\x00\x00\x00\x00" // aé
	p := libctest.NewProcess(t, "", nil)
	charset.Of(p).UTF8 = true
	check(t, p, []example{{"%4ls|%.2ls|%.3ls|%lc", []any{wide, wide, wide, 0x20ac}, " aé|a|aé|€"}})

	var got strings.Builder
	put := func(character rune) error {
		_, err := got.WriteRune(character)
		return err
	}
	format := libctest.NewWideString(p, "é%4ls%.1s%€")
	count := PrintWide(p, put, format, &libctest.Arguments{Process: p, Values: []any{wide, "€€"}})
	if want := "é  aé€%€"; got.String() != want || count != 8 {
		t.Errorf("got %q and %d, want %q and 8", got.String(), count, want)
	}
}

func TestFailures(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	for _, test := range []struct {
		format string
		value  any
		want   errno.Code
	}{
		{"%2147483648d", 1, errno.EOVERFLOW},
		{"%.99999999999999999999f", 1.0, errno.EOVERFLOW},
		{"%1$*1$d", math.MinInt32, errno.EOVERFLOW},
		{"%5000$d", 1, errno.EINVAL},
		{"text%", nil, errno.EINVAL},
		{"%lc", 0xe9, errno.EILSEQ},
	} {
		count := Print(p, io.Discard, []byte(test.format), &libctest.Arguments{Values: []any{test.value}})
		if got := errno.Get(p); count != -1 || got != test.want {
			t.Errorf("%q gives %d and %q, want -1 and %q", test.format, count, got, test.want)
		}
	}
}

func TestArgumentOfTwoKinds(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	end := libctest.Ending(func() {
		Print(p, io.Discard, []byte("%1$d %1$f"), &libctest.Arguments{Values: []any{1}})
	})
	if got, _ := end.(ending.Fault); got.Kind != fault.BadCall {
		t.Errorf("the call ends with %v, want a bad call", end)
	}
}

func TestHugeFieldsPoll(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	for _, format := range []string{
		"%2000000000f", "%.2000000000f", "%#.2000000000g", "%-2000000000a", strings.Repeat("%1$.0s", 1000),
	} {
		libctest.Limit(p, 10)
		one := Value{Float: softfloat.FromFloat64(softfloat.Double, 1)}
		if got := libctest.Ending(func() { PrintValues(p, io.Discard, format, one) }); got != any(libctest.ErrTimeUp) {
			t.Errorf("%.20q ends with %v, want %v", format, got, libctest.ErrTimeUp)
		}
	}
}

func TestCommonPathAllocatesNothing(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	format, values := []byte("%+d %5s %.2f%% %c\n"), []any{42, p.NewCString("a string", "text"), 2.5, 65}
	arguments := &libctest.Arguments{}
	if got := testing.AllocsPerRun(10, func() {
		arguments.Values = values
		Print(p, io.Discard, format, arguments)
	}); got != 0 {
		t.Errorf("a call allocates %v times", got)
	}
}
