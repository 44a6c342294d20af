package vm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func runText(t *testing.T, text string) (*vm.Result, error) {
	t.Helper()
	return compileText(t, text).Run(t.Context(), vm.Options{FindLeaks: true})
}

func compileText(t *testing.T, text string) *vm.Program {
	t.Helper()
	module, err := ir.Parse("oversized.ll", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// Each alias names the one before it three times, so evaluating it afresh at each mention would never end.
func TestAliasesAreEvaluatedOnce(t *testing.T) {
	const depth = 100
	var text strings.Builder
	text.WriteString("@a0 = global i32 42\n")
	for i := range depth {
		fmt.Fprintf(
			&text,
			"@a%d = alias i32, getelementptr (i8, ptr @a%d, "+
				"i64 sub (i64 ptrtoint (ptr @a%[2]d to i64), i64 ptrtoint (ptr @a%[2]d to i64)))\n",
			i+1,
			i,
		)
	}
	fmt.Fprintf(&text, "define i32 @main() {\n  %%value = load i32, ptr @a%d\n  ret i32 %%value\n}\n", depth)
	if result, err := runText(t, text.String()); err != nil || result.ExitStatus != 42 {
		t.Errorf("got %+v and %v, want the exit status 42", result, err)
	}
}

// Each function is well within the limit of one, but together they would take gigabytes.
func TestLongVectorsCannotFillTheHost(t *testing.T) {
	var functions, calls strings.Builder
	for i := range 1000 {
		fmt.Fprintf(
			&functions,
			"define void @f%d(<65536 x i8> %%v) {\n%s  ret void\n}\n",
			i,
			strings.Repeat("  udiv <65536 x i8> %v, %v\n", 2),
		)
		fmt.Fprintf(&calls, "  call void @f%d(<65536 x i8> %%ones)\n", i)
	}
	_, err := runText(
		t,
		functions.String()+"define i32 @main() {\n  %ones = freeze <65536 x i8> splat (i8 1)\n"+
			calls.String()+"  ret i32 0\n}",
	)
	unsupported, ok := errors.AsType[*vm.UnsupportedError](err)
	if !ok || !strings.Contains(unsupported.Error(), "very long vectors") {
		t.Errorf("got %v, want the program to be refused", err)
	}
}

func TestLeaksFromCountlessStacksAreGrouped(t *testing.T) {
	const depth = 15
	var text strings.Builder
	text.WriteString("declare ptr @malloc(i64)\ndefine void @f0() {\n  call ptr @malloc(i64 1)\n  ret void\n}\n")
	for i := range depth {
		fmt.Fprintf(&text, "define void @f%d() {\n  call void @f%d()\n  call void @f%[2]d()\n  ret void\n}\n", i+1, i)
	}
	result, err := runText(
		t,
		text.String()+fmt.Sprintf("define void @main() {\n  call void @f%d()\n  ret void\n}", depth),
	)
	if err != nil {
		t.Fatal(err)
	}
	rest := result.Leaks[0]
	if len(result.Leaks) != 10_001 || rest.Blocks != 1<<depth-10_000 || len(rest.Stack) != 2 ||
		rest.Stack[1].Function != "f0" {
		t.Errorf("got %d leaks, the largest of them %+v", len(result.Leaks), rest)
	}
}

func TestResultWithCountlessPartsIsCutShort(t *testing.T) {
	const huge = "[200 x [200 x [200 x [200 x [200 x {}]]]]]"
	result, err := compileText(
		t,
		"define "+huge+" @f() {\n  ret "+huge+" zeroinitializer\n}",
	).Run(t.Context(), vm.Options{Entry: "f"})
	if err != nil || len(result.Value) > 100_000 || !strings.HasSuffix(result.Value, ", ...]") {
		t.Errorf("got %v and %d bytes", err, len(result.Value))
	}
}

func TestArgumentsBeyondAnyFrameAreRefused(t *testing.T) {
	_, err := runText(t, `
define void @ignore(...) {
  ret void
}
define i32 @main() {
  %large = freeze [1000000 x i64] poison
  call void (...) @ignore(i32 0`+strings.Repeat(", [1000000 x i64] %large", 4300)+`)
  ret i32 0
}`)
	unsupported, ok := errors.AsType[*vm.UnsupportedError](err)
	if !ok || !strings.Contains(unsupported.Error(), "arguments of this call") {
		t.Errorf("got %v, want the call to be refused", err)
	}
}
