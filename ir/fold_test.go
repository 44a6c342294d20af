package ir_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestPrintFoldsRetiredExpressions(t *testing.T) {
	const (
		beforeNull = "ptr getelementptr (i8, ptr null, i32 -1)"
		unchanged  = ""
	)
	tests := []struct{ name, layout, expression, want string }{
		{"signed division", "", "i8 sdiv (i8 -7, i8 2)", "i8 -3"},
		{"ordered comparison", "", "i1 fcmp olt (double 1.0, double 2.0)", "i1 true"},
		{"comparison with a NaN", "", "i1 fcmp one (double 1.0, double 0x7FF8000000000000)", "i1 false"},
		{"signed comparison", "", "i1 icmp sle (i65 -1, i65 0)", "i1 true"},
		{"a global is not null", "", "i1 icmp eq (ptr @g, ptr null)", "i1 false"},
		{"selection", "", "i8 select (i1 false, i8 1, i8 2)", "i8 2"},
		{"several words", "", "i128 mul (i128 18446744073709551616, i128 -3)", "i128 -55340232221128654848"},
		{"a wider format", "", "x86_fp80 fpext (float -1.0 to x86_fp80)", "x86_fp80 0xKBFFF8000000000000000"},
		{"a quotient that overflows wraps", "", "i8 sdiv (i8 -128, i8 -1)", "i8 -128"},
		{"and its remainder is zero", "", "i8 srem (i8 -128, i8 -1)", "i8 0"},
		{"a conversion out of range wraps", "", "i8 fptosi (double 300.0 to i8)", "i8 44"},
		{"division by zero", "", "i8 udiv (i8 1, i8 0)", unchanged},
		{"a shift by the width", "", "i8 shl (i8 1, i8 8)", unchanged},
		{"an address is unsigned", "", "i128 lshr (i128 ptrtoint (" + beforeNull + " to i128), i128 60)", "i128 15"},
		{
			"an address wraps at its own width", "e-p:32:32",
			"i64 lshr (i64 ptrtoint (" + beforeNull + " to i64), i64 28)", "i64 15",
		},
		{"a pair of doubles holds more than one", "", "ppc_fp128 uitofp (i64 -1 to ppc_fp128)", unchanged},
	}
	for _, test := range tests {
		text := fmt.Sprintf("target datalayout = %q\n@g = global %s", test.layout, test.expression)
		printed := soundModule(t, test.name, text).String()
		want := cmp.Or(test.want, test.expression)
		if !strings.Contains(printed, "@g = global "+want+"\n") {
			t.Errorf("%s: want %s, but got\n%s", test.name, want, printed)
		}
	}
}
