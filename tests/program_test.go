package tests

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/tests/internal/harness"
)

// A program is a test file, and the expectations that it carries.
type program struct {
	*testing.T
	path string
	text string
	// fast is the irrun command for runs with extra flags. It has no race detector, which would make them too slow.
	fast string
	// compiler is the command that makes its IR, if that is not plain clang.
	compiler []string
	// output is the extension of the file that has its expected output.
	output string
	// leaks is the directive that has its expected leaks.
	leaks string
}

func load(t *testing.T, path string) program {
	absolute, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return program{T: t, path: absolute, text: string(text), fast: "irrun", output: ".out", leaks: "leaks"}
}

func (p program) isIR() bool { return filepath.Ext(p.path) == ".ll" }

func (p program) isIn(folder string) bool { return filepath.Base(filepath.Dir(p.path)) == folder }

func (p program) isRust() bool { return filepath.Ext(p.path) == ".rs" }

// directive returns the text of a line "// name: text".
func (p program) directive(name string) string {
	pattern := regexp.MustCompile(`(?m)^(?://|;) ` + regexp.QuoteMeta(name) + `: (.*)$`)
	if found := pattern.FindStringSubmatch(p.text); found != nil {
		return strings.TrimSpace(found[1])
	}
	return ""
}

// words returns a directive's text, split as a shell would split it.
func (p program) words(name string) []string {
	words, err := shlex.Split(p.directive(name))
	if err != nil {
		p.Fatal(err)
	}
	return words
}

// marker returns the number of the line of code that ends in "// name: text", and the text. It returns 0 if none does.
func (p program) marker(name string) (int, string) {
	if all := p.markers(name); all != nil {
		return all[0].Line, all[0].Text
	}
	return 0, ""
}

type mark struct {
	Line int
	Text string
}

func (p program) markers(name string) (all []mark) {
	pattern := regexp.MustCompile(`\S.*(?://|;) ` + name + `: (.*)$`)
	for i, line := range strings.Split(p.text, "\n") {
		if found := pattern.FindStringSubmatch(line); found != nil {
			all = append(all, mark{i + 1, strings.TrimSpace(found[1])})
		}
	}
	return all
}

// ownLine returns the innermost line of a stack that is in the program's file, or 0.
func (p program) ownLine(stack []frame) int {
	for _, each := range stack {
		if filepath.Base(each.File) == filepath.Base(p.path) {
			return each.Line
		}
	}
	return 0
}

// beside returns the file of the same name with another extension, or nil.
func (p program) beside(extension string) []byte {
	data, err := os.ReadFile(strings.TrimSuffix(p.path, filepath.Ext(p.path)) + extension)
	if err != nil && !os.IsNotExist(err) {
		p.Fatal(err)
	}
	return data
}

// build compiles the program, unless it is IR already, and returns the path of the IR. The flags are for clang.
func (p program) build(flags ...string) string {
	if p.isIR() {
		return p.path
	}
	output := filepath.Join(p.TempDir(), "program.ll")
	if p.isRust() {
		testtool.Need(p, "rustc")
		text, err := toolchain.Toolchain{}.ToIR(p.Context(), p.path)
		if err := errors.Join(err, os.WriteFile(output, text, 0o666)); err != nil {
			p.Fatal(err)
		}
		return output
	}
	args := append([]string{"-S", "-emit-llvm", "-g", "-w", filepath.Base(p.path), "-o", output}, flags...)
	command := p.compiler
	if command == nil {
		command = []string{harness.NeedClang(p)}
	}
	compiler := exec.Command(command[0], slices.Concat(command[1:], args, p.words("cflags"))...)
	compiler.Dir = filepath.Dir(p.path)
	if said, err := compiler.CombinedOutput(); err != nil {
		p.Fatalf("%v: %s", err, said)
	}
	return output
}

// An outcome is the output of a run, and the parts of its JSON report that the tests compare.
type outcome struct {
	Stdout string
	Stderr string `json:"-"`
	// Figures are those of --stats, but for the ones that depend on the engine. Report is the JSON as it was written.
	Figures, Report string `json:"-"`

	Exit  int
	Fault *struct {
		Kind   string
		Stack  []frame
		Object struct{ Allocated []frame }
	}
	Warnings []struct {
		Kind         string
		Stack, Other []frame
	}
	Unjoined []struct{}
	Heap     struct{ Allocations, PeakBytes int }
	Leaks    []struct {
		Kind          string
		Blocks, Bytes int
	}
}

type frame struct {
	Function, File string
	Line           int
}

var dependsOnEngine = regexp.MustCompile(`(?m)^(tiers|time|pauses) .*\n`)

// run runs the IR with the flags of the program's directive, followed by the given ones.
func (p program) run(ir string, flags ...string) outcome {
	scratch := p.TempDir()
	report := filepath.Join(scratch, "report.json")
	args := slices.Concat(p.words("flags"), flags, []string{"--stats", "--report=" + report, ir}, p.words("args"))
	irrun := "irrun"
	if len(flags) > 0 {
		irrun = p.fast
	}
	command := exec.Command(irrun, args...)
	command.Dir = scratch
	if p.isIR() {
		command.Dir = filepath.Dir(p.path)
	}
	var stdout, stderr bytes.Buffer
	command.Stdin = bytes.NewReader(p.beside(".in"))
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	if command.ProcessState == nil { // it did not start
		p.Fatal(err)
	}
	result := outcome{Stdout: stdout.String(), Stderr: stderr.String()}
	if at := strings.LastIndex(result.Stderr, "steps          "); at >= 0 {
		result.Stderr, result.Figures = result.Stderr[:at], dependsOnEngine.ReplaceAllString(result.Stderr[at:], "")
	}
	text, err := os.ReadFile(report)
	if result.Report = string(text); err == nil {
		err = json.Unmarshal(text, &result)
	}
	if status := command.ProcessState.ExitCode(); err != nil || result.Exit != status {
		p.Fatalf("%v: exit status %d, but the report says %d (%v)\n%s", flags, status, result.Exit, err, result.Stderr)
	}
	return result
}

// leakTotals returns the leaks in the form of the "leaks" directive.
func (o outcome) leakTotals() string {
	blocks, bytes := map[string]int{}, map[string]int{}
	for _, leak := range o.Leaks {
		blocks[leak.Kind] += leak.Blocks
		bytes[leak.Kind] += leak.Bytes
	}
	var totals []string
	for _, kind := range []string{"lost", "indirect", "reachable"} {
		totals = append(totals, fmt.Sprintf("%s=%d/%d", kind, blocks[kind], bytes[kind]))
	}
	return strings.Join(totals, " ")
}
