package vm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// repeat formats a text once for each number below n, with that number and the next.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// BenchmarkScaling loads and runs modules that are large in one way each.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range []struct {
		name string
		text func(n int) string
	}{
		{"functions", func(n int) string {
			return repeat(n, "define i32 @f%d(i32 %%x) {\n %%y = add i32 %%x, %d\n ret i32 %%y\n}\n") +
				"define void @main() {\n" + repeat(n, " call i32 @f%d(i32 %d)\n") + " ret void\n}"
		}},
		{"blocks", func(n int) string {
			return "define void @main() {\n %v = alloca i32\n store i32 0, ptr %v\n br label %b0\n" + repeat(n,
				"b%[1]d:\n %%x%[1]d = load i32, ptr %%v\n %%y%[1]d = add i32 %%x%[1]d, 1\n"+
					" store i32 %%y%[1]d, ptr %%v\n"+
					" %%t%[1]d = icmp eq i32 %%y%[1]d, 0\n br i1 %%t%[1]d, label %%b%[1]d, label %%b%[2]d\n") +
				fmt.Sprintf("b%d:\n ret void\n}", n)
		}},
		{"globals", func(n int) string {
			return repeat(n, "@g%d = global ptr @g%d\n") +
				fmt.Sprintf("@g%d = global ptr null\ndefine void @main() {\n ret void\n}", n)
		}},
		{"depth", func(n int) string {
			return fmt.Sprintf(`
				declare ptr @malloc(i64)
				declare void @free(ptr)
				define void @down(i32 %%n) {
				  %%local = alloca ptr
				  %%block = call ptr @malloc(i64 8)
				  store ptr %%local, ptr %%block
				  %%less = sub i32 %%n, 1
				  switch i32 %%n, label %%more [i32 0, label %%done]
				more:
				  call void @down(i32 %%less)
				  br label %%done
				done:
				  call void @free(ptr %%block)
				  ret void
				}
				define void @main() {
				  call void @down(i32 %d)
				  ret void
				}`, n)
		}},
	} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s=%d", shape.name, n), func(b *testing.B) { loadAndRun(b, []byte(shape.text(n))) })
		}
	}
}

func loadAndRun(b *testing.B, text []byte) {
	b.ReportAllocs()
	for b.Loop() {
		module, err := ir.Parse("large.ll", text)
		if err != nil {
			b.Fatal(err)
		}
		program, err := vm.Compile(module, vm.CompileOptions{})
		if err != nil {
			b.Fatal(err)
		}
		if _, err := program.Run(b.Context(), vm.Options{FindLeaks: true}); err != nil {
			b.Fatal(err)
		}
	}
}
