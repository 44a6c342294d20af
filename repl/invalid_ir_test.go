package repl

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/vm"
)

func TestTypedFunctionsObeyInvalidIR(t *testing.T) {
	const script = `define i32 @pick(i1 %computes) {
  br i1 %computes, label %compute, label %done
compute:
  %n = add i32 40, 2
  br label %done
done:
  ret i32 %n
}
:reset
call i32 @pick(i1 true)
call i32 @pick(i1 false)
`
	for _, test := range []struct {
		level      vm.Level
		runs       bool
		complaints int
	}{{vm.Deny, false, 1}, {vm.Warn, true, 1}, {vm.Allow, true, 0}} {
		var out strings.Builder
		machine := vm.Options{Checks: map[string]vm.Level{"invalid-ir": test.level}}
		err := Run(Options{In: strings.NewReader(script), Out: &out, Err: &out, Machine: machine})
		hasRun := err == nil && strings.HasSuffix(out.String(), "i32 42\ni32 ?\n")
		if hasRun != test.runs || strings.Count(out.String(), "<input>:7:") != test.complaints {
			t.Errorf("level %d gives %v and:\n%s", test.level, err, &out)
		}
	}
}
