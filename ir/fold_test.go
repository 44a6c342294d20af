package ir_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestPrintFoldsRetiredExpressions(t *testing.T) {
	const beforeNull = "ptr getelementptr (i8, ptr null, i32 -1)"
	tests := []struct{ name, layout, expression, want string }{
		{"signed division", "", "i8 sdiv (i8 -7, i8 2)", "i8 -3"},
		{"ordered comparison", "", "i1 fcmp olt (double 1.0, double 2.0)", "i1 true"},
		{"comparison with a NaN", "", "i1 fcmp one (double 1.0, double 0x7FF8000000000000)", "i1 false"},
		{"an address is unsigned", "", "i128 lshr (i128 ptrtoint (" + beforeNull + " to i128), i128 60)", "i128 15"},
		{"an address wraps at its own width", "e-p:32:32", "i64 lshr (i64 ptrtoint (" + beforeNull + " to i64), i64 28)", "i64 15"},
		{"a pair of doubles holds more than one", "", "ppc_fp128 uitofp (i64 -1 to ppc_fp128)", "ppc_fp128 uitofp (i64 -1 to ppc_fp128)"},
	}
	for _, test := range tests {
		text := fmt.Sprintf("target datalayout = %q\n@g = global %s", test.layout, test.expression)
		if printed := soundModule(t, test.name, text).String(); !strings.Contains(printed, "@g = global "+test.want+"\n") {
			t.Errorf("%s: want %s, but got\n%s", test.name, test.want, printed)
		}
	}
}
