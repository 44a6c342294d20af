package ir_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/support/testtool"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/syntax")

// syntaxSamples returns a module in the syntax of each age of LLVM.
func syntaxSamples(t testing.TB) []section {
	t.Helper()
	paths, err := filepath.Glob("testdata/syntax/*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no samples: %v", err)
	}
	var samples []section
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, section{path, string(text)})
	}
	return samples
}

func TestPrintUpgradesEachSyntax(t *testing.T) {
	for _, sample := range syntaxSamples(t) {
		t.Run(filepath.Base(sample.name), func(t *testing.T) {
			printed := soundModule(t, sample.name, sample.text).String()
			golden := strings.TrimSuffix(sample.name, ".ll") + ".printed"
			if *update {
				if err := os.WriteFile(golden, []byte(printed), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), printed); diff != "" {
				t.Error(diff)
			}
			checkReadsBack(t, printed)
		})
	}
}

func checkReadsBack(t *testing.T, printed string) {
	t.Helper()
	if diff := cmp.Diff(printed, soundModule(t, "printed", printed).String()); diff != "" {
		t.Errorf("the printed text reads back differently:\n%s", diff)
	}
}

// filter passes text through a program, which must not even warn.
func filter(t *testing.T, text, program string, args ...string) string {
	t.Helper()
	var warnings strings.Builder
	command := exec.CommandContext(t.Context(), testtool.Need(t, program), args...)
	command.Stdin, command.Stderr = strings.NewReader(text), &warnings
	output, err := command.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &warnings)
	}
	return string(output)
}

// asLLVMReadsIt returns LLVM's own rendering of a module.
func asLLVMReadsIt(t *testing.T, text string) string {
	t.Helper()
	return filter(t, filter(t, text, "llvm-as-22"), "llvm-dis-22")
}

func TestLLVMAcceptsPrintedSamples(t *testing.T) {
	for _, sample := range syntaxSamples(t) {
		t.Run(filepath.Base(sample.name), func(t *testing.T) {
			filter(t, soundModule(t, sample.name, sample.text).String(), "llvm-as-22")
		})
	}
}

func TestPrintLosesNothingOfClangsOutput(t *testing.T) {
	const program = `
struct Shape { virtual ~Shape(); virtual long double area() const = 0; };
struct Square : Shape { float side = 0.1f; long double area() const override { return side * side; } };
template <int *P> struct Tally { static void add(int n) { __atomic_fetch_add(P, n, __ATOMIC_SEQ_CST); } };
int total;
void visit(Shape &);
int run(int n) {
	try { for (int i = 0; i < n; i++) { Square s; visit(s); Tally<&total>::add(i); } }
	catch (int code) { return code; }
	catch (...) { throw; }
	return total;
}`
	for _, target := range []string{"x86_64-linux-gnu", "arm64-apple-macos", "x86_64-pc-windows-msvc"} {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(target+level, func(t *testing.T) {
				original := filter(t, program, "clang-22", "-xc++", "-", "--target="+target, level,
					"-g", "-S", "-emit-llvm", "-o", "-")
				printed := soundModule(t, "clang", original).String()
				checkReadsBack(t, printed)
				if diff := cmp.Diff(asLLVMReadsIt(t, original), asLLVMReadsIt(t, printed)); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestPrintLongChainOfMetadata(t *testing.T) {
	const length = 200_000
	printed := soundModule(t, "input", "!list = !{!0}\n"+numberedLines(length, "!%d = !{!%d}")).String()
	if want := "!199998 = !{!199999}\n!199999 = !{null}\n"; !strings.HasSuffix(printed, want) {
		t.Errorf("the text ends in %q, want %q", printed[len(printed)-len(want):], want)
	}
}
