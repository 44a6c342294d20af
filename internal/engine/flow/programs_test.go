package flow_test

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var moreModules = flag.String("modules", "", "a `pattern` of further .ll files whose graphs are to be checked")

const root = "../../../"

// checkGraphsOf compiles every function of a module, with and without optimising, and runs the
// checker all along. It returns the count of checks by pass, which is empty if irrun rejects the module.
func checkGraphsOf(t *testing.T, name string, text []byte) map[string]int {
	checks := flow.CheckEveryGraph(t)
	module, err := ir.Parse(name, text)
	if err != nil {
		return checks
	}
	for _, unoptimized := range []bool{false, true} {
		program, err := vm.Compile(module, vm.CompileOptions{Unoptimized: unoptimized})
		if err != nil {
			return checks
		}
		if err := program.Dump(io.Discard); err != nil {
			t.Error(err)
		}
	}
	return checks
}

func TestGraphsOfModules(t *testing.T) {
	total := map[string]int{}
	for _, pattern := range []string{
		root + "tests/*/*.ll",
		root + "examples/lessons/*.ll",
		root + "ir/testdata/syntax/*.ll",
		root + "internal/engine/compile/testdata/*.ll",
		*moreModules,
	} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 && pattern != "" {
			t.Fatalf("no module matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				text, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				for pass, count := range checkGraphsOf(t, path, text) {
					total[pass] += count
				}
			})
		}
	}
	if total["building"] == 0 || total["splitAllocas"] == 0 {
		t.Error("the checker has not run")
	}
	t.Log("checks:", total)
}

// These programs have between them exceptions, setjmp, computed gotos, vectors, byval and variadic
// arguments, and the small C++ methods whose inlining lets allocas be split.
var sources = []string{
	"c/setjmp_and_longjmp.c",
	"c/structs_by_value.c",
	"c/switch_and_computed_goto.c",
	"c/variable_length_arrays.c",
	"c/variadic_functions.c",
	"c/vector_extensions.c",
	"c/vectorised_loops.c",
	"c/wide_integers.c",
	"cpp/exception_unwinding.cpp",
	"cpp/smart_pointers.cpp",
}

func TestGraphsOfClangsOutput(t *testing.T) {
	clang := testtool.Need(t, "clang-22")
	for _, source := range sources {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(source+level, func(t *testing.T) {
				path := root + "tests/" + source
				text, err := exec.Command(clang, "-w", "-S", "-emit-llvm", level, "-o", "-", path).Output()
				if err != nil {
					t.Fatal(err)
				}
				if checks := checkGraphsOf(t, source, text); checks["building"] == 0 || checks["simplify"] == 0 {
					t.Errorf("only these checks have run: %v", checks)
				}
			})
		}
	}
}
