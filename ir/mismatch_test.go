package ir_test

import (
	"testing"

	"github.com/irrun/irrun/ir"
)

func TestMismatch(t *testing.T) {
	const callees = "define i32 @twice(i32 %n) { ret i32 %n }\ndefine i32 @sum(i32 %n, ...) { ret i32 %n }\n" +
		"declare i32 @declared(i32)\n!llvm.ident = !{!0}\n"
	tests := []struct{ producer, call, want string }{
		{"tiger 0.1", "call i32 @twice()", "@twice takes 1 argument, but this call passes 0"},
		{"tiger 0.1", "call i32 @twice(i32 1, i32 2)", "@twice takes 1 argument, but this call passes 2"},
		{"tiger 0.1", "call i32 @twice(i64 1)", "@twice takes i32 as argument 1, but 1 is i64"},
		{"tiger 0.1", "call i64 @twice(i32 1)", "@twice returns i32, but this call expects i64"},
		{"tiger 0.1", "call i32 @sum()", "@sum takes at least 1 argument, but this call passes 0"},
		{"tiger 0.1", "call i32 @sum(i32 1, i32 2)", ""},
		{"tiger 0.1", "call void @twice(i32 1)", ""},
		{"tiger 0.1", "call i32 @declared()", ""},
		{"tiger 0.1", "add i32 1, 2", ""},
		{"Debian clang version 22.1.0", "call i32 @twice()", ""},
	}
	for _, test := range tests {
		text := callees + `!0 = !{!"` + test.producer + "\"}\ndefine void @f() {\n" + test.call + "\nret void\n}"
		caller := soundModule(t, "calls.ll", text).Global("f").(*ir.Function)
		got := ""
		if mismatch := caller.Blocks()[0].Instructions()[0].Mismatch(); mismatch != nil {
			got = mismatch.Message
		}
		if got != test.want {
			t.Errorf("%s from %s: got %q, want %q", test.call, test.producer, got, test.want)
		}
	}
}
