package opt

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
)

// A stretch allocates as unoptimised code does. Its block is too large for the stack, so every pass looks at it.
const stretch = `
b%[1]d:
  store ptr null, ptr %%slot%[1]d
  %%p%[1]d = call ptr @malloc(i64 4096)
  store ptr %%p%[1]d, ptr %%slot%[1]d
  %%q%[1]d = load ptr, ptr %%slot%[1]d
  load i8, ptr %%q%[1]d
  call void @free(ptr %%q%[1]d)
`

// hugeFunction joins stretches by a branch, and ends with another.
func hugeFunction(t testing.TB, stretches int, branch, last string) *ir.Module {
	var text strings.Builder
	text.WriteString("declare ptr @malloc(i64)\ndeclare void @free(ptr)\ndefine void @f(i1 %again) {\n")
	for i := range stretches {
		fmt.Fprintf(&text, "  %%slot%d = alloca ptr\n", i)
	}
	text.WriteString("  br label %b0")
	for i := range stretches {
		fmt.Fprintf(&text, stretch+branch, i, i+1)
	}
	fmt.Fprintf(&text, "\nb%d:\n  %s\nend:\n  ret void\n}", stretches, last)
	module, err := ir.Parse("huge.ll", []byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// Work is counted in allocations, which each tree and each walk makes in proportion to its size.
func TestWorkGrowsInStepWithAFunction(t *testing.T) {
	for name, branches := range map[string][2]string{
		"no loop":    {"br label %%b%[2]d", "br label %end"},
		"one loop":   {"br label %%b%[2]d", "br i1 %again, label %b0, label %end"},
		"many loops": {"br i1 %%again, label %%b%[1]d, label %%b%[2]d", "br label %end"},
	} {
		work := func(stretches int) float64 {
			return testing.AllocsPerRun(1, func() {
				if _, err := Run(hugeFunction(t, stretches, branches[0], branches[1]), Passes(), DefaultStackLimit); err != nil {
					t.Fatal(err)
				}
			})
		}
		if small, large := work(25), work(200); large > 10*small {
			t.Errorf("%s: 8 times the code takes %.0f times the work", name, large/small)
		}
	}
}
