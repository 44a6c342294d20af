package shape

import (
	"math"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

func TestFormatValue(t *testing.T) {
	const allOnes = math.MaxUint64
	layout := parse(t, "").Layout()
	for _, test := range []struct {
		typ   string
		words []uint64
		want  string
	}{
		{"i1", []uint64{1}, "true"},
		{"i3", []uint64{7}, "-1"},
		{"i128", []uint64{0, 1}, "18446744073709551616"},
		{"i129", []uint64{allOnes, allOnes, 1}, "-1"},
		{"half", []uint64{0x3e00}, "1.5"},
		{"double", []uint64{math.Float64bits(math.Inf(1))}, "+inf"},
		{"double", []uint64{math.Float64bits(math.NaN())}, "nan"},
		{"x86_fp80", []uint64{0xc000 << 48, 0x3fff}, "1.5"},
		{"ptr", []uint64{0}, "null"},
		{"{ i8, ptr }", []uint64{5, 0x20}, "{ 5, 0x20 }"},
		{"<{ i8, [2 x i16] }>", []uint64{0x0003_0002_01}, "{ 1, [2, 3] }"},
		{"[2 x i8]", []uint64{'i'<<8 | 'h'}, "[104, 105]"},
		{"<3 x i1>", []uint64{0b101}, "<true, false, true>"},
		{"<2 x i12>", []uint64{0xfff_002}, "<2, -1>"},
		{"[201 x i8]", make([]uint64, 26), "[" + strings.Repeat("0, ", maxValueMembers) + "...]"},
	} {
		typ := parse(t, "@v = external global "+test.typ).Global("v").ValueType()
		if got := FormatValue(layout, typ, memory.Numbers(test.words...), SpellAddress); got != test.want {
			t.Errorf("%s: got %s, want %s", test.typ, got, test.want)
		}
	}
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	module, err := ir.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return module
}
