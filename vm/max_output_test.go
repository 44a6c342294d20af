package vm_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func TestMaxOutput(t *testing.T) {
	module, err := ir.Parse("hello.ll", []byte(`
		@text = constant [6 x i8] c"hello\00"
		declare i32 @puts(ptr)
		define i32 @main() {
			call i32 @puts(ptr @text)
			ret i32 0
		}`))
	if err != nil {
		t.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		limit   uint64
		output  string
		outcome vm.Outcome
	}{{0, "hello\n", "exited"}, {6, "hello\n", "exited"}, {5, "hello", "limit"}, {1, "h", "limit"}} {
		var out strings.Builder
		_, err := program.Run(t.Context(), vm.Options{Stdout: &out, MaxOutput: test.limit})
		if out.String() != test.output || vm.OutcomeOf(err) != test.outcome {
			t.Errorf("under %d: got %q and %v, want %q and %s", test.limit, &out, err, test.output, test.outcome)
		}
	}
}
