package ir_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
)

// Each line of the tables in testdata/check is a module, with \n for a line break. What follows
// "BODY:" is set in bodyHead's function, "DEBUG UNIT" stands for debugUnit, and every module
// gets commonDefinitions.
// "; error: TEXT" or "; remark: TEXT" announces a message at its line.
const (
	bodyHead = "define void @f(i1 %c, i8 %b, i32 %i, i64 %l, float %x, double %d, ptr %p, <4 x i32> %v, <4 x i1> %m) " +
		"personality ptr @personality {\n"
	commonDefinitions = "\n@g = global i32 0\ndeclare void @void()\n" +
		"declare i32 @personality(...)\n%opaque = type opaque\n"
	debugUnit = `!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!llvm.dbg.cu = !{!8}
!8 = distinct !DICompileUnit(language: DW_LANG_C99, file: !7)
!7 = !DIFile(filename: "a.c", directory: "/")
!6 = distinct !DISubprogram(name: "a", unit: !8)`
)

// The groups of cases that LLVM 22 does not simply accept, though they have no error.
const (
	otherReleases      = "other releases"
	discardedDebugInfo = "debug info that is discarded"
)

func checkCases(t testing.TB) []section {
	t.Helper()
	paths, err := filepath.Glob("testdata/check/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	var cases []section
	for _, path := range paths {
		for _, group := range readSections(t, path) {
			for line := range strings.Lines(group.text) {
				text := strings.NewReplacer(`\n`, "\n", "DEBUG UNIT", debugUnit).Replace(line)
				if before, body, ok := strings.Cut(text, "BODY:"); ok {
					text = before + "\n" + bodyHead + body + "ret void\n}"
				}
				cases = append(cases, section{group.name, text + commonDefinitions})
			}
		}
	}
	return cases
}

func TestCheck(t *testing.T) {
	for _, file := range checkCases(t) {
		t.Run(file.name, func(t *testing.T) {
			remarks, err := ir.Check(file.name, []byte(file.text))
			switch wantsError := strings.Contains(file.text, "; error: "); {
			case wantsError != (err != nil):
				t.Errorf("got the error %v", err)
			case wantsError:
				matchMarkers(t, err, file)
			default:
				matchMarkers(t, remarks, section{file.name, strings.ReplaceAll(file.text, "; remark: ", "; error: ")})
			}
			if t.Failed() {
				t.Log(strings.TrimSuffix(file.text, commonDefinitions))
			}
		})
	}
}

func TestCheckAgreesWithLLVM(t *testing.T) {
	assembler := testtool.Need(t, "llvm-as-22")
	for _, file := range checkCases(t) {
		t.Run(file.name, func(t *testing.T) {
			t.Parallel()
			command := exec.Command(assembler, "--disable-output")
			command.Stdin = strings.NewReader(file.text)
			output, err := command.CombinedOutput()
			wantsError := strings.Contains(file.text, "; error: ") || file.name == otherReleases
			wantsWarning := file.name == discardedDebugInfo && strings.Contains(file.text, "; remark: ")
			if (err != nil) != wantsError || wantsWarning && len(output) == 0 {
				t.Errorf("LLVM disagrees about\n%s%.300s", strings.TrimSuffix(file.text, commonDefinitions), output)
			}
		})
	}
}

// The programs that irrun is tested on span the releases of LLVM.
func TestCheckAcceptsTheIRThatIsRun(t *testing.T) {
	for _, pattern := range []string{"../examples/*.ll", "../tests/ir/llvm*.ll", "../tests/ir/*_style.ll"} {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			text, readErr := os.ReadFile(path)
			remarks, err := ir.Check(path, text)
			if err := errors.Join(readErr, err); err != nil || len(remarks) > 0 {
				t.Errorf("%v\n%v", err, remarks)
			}
		}
	}
}

func TestCheckAcceptsWhatCompilersWrite(t *testing.T) {
	for _, arguments := range []string{
		"clang-22 -O0 --target=x86_64-linux-gnu", "clang-22 -O2 --target=aarch64-apple-darwin",
		"clang-22 -O2 --target=x86_64-pc-windows-msvc", "clang-22 -O2 --target=wasm32 -fwasm-exceptions",
		"clang-14 -O0 --target=i686-pc-windows-msvc", "clang-14 -O2 --target=riscv64-linux-gnu",
	} {
		t.Run(arguments, func(t *testing.T) {
			words := append(strings.Fields(arguments), "-g", "-S", "-emit-llvm", "-o-", "testdata/check/features.cpp")
			text, err := exec.Command(testtool.Need(t, words[0]), words[1:]...).Output()
			if err != nil {
				t.Fatal(err)
			}
			if remarks, err := ir.Check("features.ll", text); err != nil || len(remarks) > 0 {
				t.Errorf("%v\n%v", err, remarks)
			}
		})
	}
}
