package link_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/ir"
)

// evaluate returns the value that the linker gives to the global of a module, or its refusal.
func evaluate(t *testing.T, text string) (words []uint64, refusal string) {
	t.Helper()
	module := parse(t, text)
	image, err := link.New(module, lib.Catalog{})
	if err != nil {
		t.Fatal(err)
	}
	refusal = link.Try(func() { words = image.Evaluate(module.Global("g").(*ir.Variable).Initializer()) })
	return words, refusal
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	module, err := ir.Parse("test.ll", []byte(text))
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// Each expression must have its value both as it is written and as the printer folds it.
func TestExpressions(t *testing.T) {
	for expression, want := range map[string][]uint64{
		"i8 srem (i8 -7, i8 2)":                         {0xff},
		"i65 ashr (i65 -4, i65 1)":                      {math.MaxUint64 - 1, 1},
		"i1 icmp sge (i8 1, i8 -1)":                     {1},
		"i1 fcmp ugt (float 1.0, float 2.0)":            {0},
		"i16 sext (i8 -2 to i16)":                       {0xfffe},
		"i8 fptoui (half 200.0 to i8)":                  {200},
		"double sitofp (i8 -3 to double)":               {math.Float64bits(-3)},
		"double fneg (double 2.0)":                      {math.Float64bits(-2)},
		"i8 select (i1 true, i8 1, i8 2)":               {1},
		"i64 ptrtoint (ptr " + secondField + " to i64)": {3*8 + 4},

		"<2 x i8> mul (<2 x i8> <i8 2, i8 3>, <2 x i8> splat (i8 5))": {10, 15},
	} {
		written := "@g = global " + expression
		for _, text := range []string{written, parse(t, written).String()} {
			if got, refusal := evaluate(t, text); refusal != "" || !slices.Equal(got, want) {
				t.Errorf("%s: got %#x and %q, want %#x", text, got, refusal, want)
			}
		}
	}
}

const secondField = "getelementptr ({ i8, i32 }, ptr null, i32 3, i32 1)"

func TestExpressionsWithoutValue(t *testing.T) {
	for expression, want := range map[string]string{
		"i8 udiv (i8 1, i8 0)":                 "division by zero",
		"i8 sdiv (i8 -128, i8 -1)":             "overflows",
		"ppc_fp128 sitofp (i8 1 to ppc_fp128)": "arithmetic on ppc_fp128 is not supported",
	} {
		if _, refusal := evaluate(t, "@g = global "+expression); !strings.Contains(refusal, want) {
			t.Errorf("%s: got %q, want %q", expression, refusal, want)
		}
	}
}
