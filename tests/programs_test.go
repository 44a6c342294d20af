package tests

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/engine/native"
)

// The exit statuses that are irrun's own.
const (
	faultStatus     = 123
	cannotRunStatus = 125
)

// variants returns the sets of flags under which the program must behave the same.
// The first is the default, and the second is --unoptimized.
func (p program) variants() [][]string {
	all := [][]string{nil, {"--unoptimized"}}
	if p.isIn("threads") {
		all = append(all, []string{"--seed=1"}, []string{"--seed=2"}, []string{"--seed=3"})
	}
	choosesHeapOrItsSize := strings.Contains(p.directive("flags"), "heap")
	if choosesHeapOrItsSize {
		return all
	}
	all = append(all, []string{"--heap=arena"})
	if p.directive("leaks") == "" { // a collector would free the leaks that the directive counts
		all = append(all, []string{"--heap=gc", "--gc-stress"})
	}
	return all
}

// eachEngine returns those that this processor has, beside the default.
func eachEngine() []string {
	if native.Host == nil {
		return []string{"interpreter"}
	}
	return []string{"interpreter", "native"}
}

// checkEngines checks that each engine gives just what the default one has given, to the step.
func (p program) checkEngines(how, ir string, byDefault outcome) {
	for _, engine := range eachEngine() {
		want, got := byDefault, p.run(ir, "--engine="+engine)
		if strings.Contains(p.directive("flags"), "--timeout") {
			got.Figures = want.Figures
		}
		// The host's clock and randomness may change a run's course, though not its result. A sandbox fixes both.
		hasSameResult := gocmp.Equal([]any{want.Stdout, want.Exit, want.Fault}, []any{got.Stdout, got.Exit, got.Fault})
		if hasSameResult && !gocmp.Equal(want, got) {
			want, got = p.run(ir, "--sandbox"), p.run(ir, "--sandbox", "--engine="+engine)
		}
		if diff := gocmp.Diff(want, got); diff != "" {
			p.Errorf("%s: --engine=%s changes the outcome (-without +with):\n%s", how, engine, diff)
		}
	}
}

func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("*/*")
	if err != nil {
		t.Fatal(err)
	}
	fast := fastIrrun(t)
	for _, path := range append(paths, "../examples/runtime/missing_root.c") {
		if !slices.Contains([]string{".ll", ".c", ".cpp", ".rs"}, filepath.Ext(path)) {
			continue
		}
		t.Run(filepath.ToSlash(path), func(t *testing.T) {
			t.Parallel()
			p := load(t, path)
			p.fast = fast
			if p.directive("only") == libcxx {
				p.useLibcxx()
			}
			if !p.checkMistake() {
				p.checkCorrect()
			}
		})
	}
}

// checkMistake reports whether the program marks a mistake, and if so checks that irrun finds it.
func (p program) checkMistake() (hasOne bool) {
	if line, kind := p.marker("fault"); line > 0 {
		p.checkFault(line, kind)
	} else if line, text := p.marker("error"); line > 0 {
		p.checkError(line, text)
	} else if warnings := p.markers("warning"); warnings != nil {
		p.checkWarnings(warnings)
	} else {
		return false
	}
	return true
}

func (p program) checkCorrect() {
	levels := []string{"-O0", "-O2"}
	if p.isIR() || p.isRust() || p.directive("leaks") != "" { // an optimiser deletes allocations
		levels = levels[:1]
	} else if p.isIn("quiet") {
		levels = append(levels, "-O1", "-O3", "-Os")
	}
	for _, level := range levels {
		ir := p.build(level)
		var outcomes []outcome
		for _, flags := range p.variants() {
			got := p.run(ir, flags...)
			p.checkRun(fmt.Sprint(level, flags), got)
			outcomes = append(outcomes, got)
		}
		byDefault, unoptimized := outcomes[0], outcomes[1]
		p.checkEngines(level, ir, byDefault)
		if p.directive("leaks") != "" {
			p.checkSameReport(byDefault, unoptimized)
		}
		if !p.isRust() {
			p.checkAfterOpt(level, ir, byDefault)
		}
	}
}

func (p program) checkSameReport(optimized, unoptimized outcome) {
	if diff := gocmp.Diff(unoptimized.Stderr, optimized.Stderr); diff != "" {
		p.Errorf("optimising changes the report (-without +with):\n%s", diff)
	}
}

func (p program) checkRun(how string, got outcome) {
	if want := cmp.Or(p.directive("exit"), "0"); strconv.Itoa(got.Exit) != want {
		p.Fatalf("%s: exit status %d, want %s\n%s", how, got.Exit, want, got.Stderr)
	}
	if want := p.beside(p.output); want != nil {
		if diff := gocmp.Diff(string(want), got.Stdout); diff != "" {
			p.Errorf("%s: standard output (-want +got):\n%s", how, diff)
		}
	}
	if len(got.Warnings) > 0 {
		p.Errorf("%s: false warning:\n%s", how, got.Stderr)
	}
	if len(got.Unjoined) > 0 {
		p.Errorf("%s: a thread is taken for one that is never joined:\n%s", how, got.Stderr)
	}
	if want := p.directive(p.leaks); want == "" && !p.isIR() {
		p.checkNothingLost(how, got)
	} else if want != "" && got.leakTotals() != want {
		p.Errorf("%s: leaks %s, want %s", how, got.leakTotals(), want)
	}
}

func (p program) checkNothingLost(how string, got outcome) {
	if !strings.HasPrefix(got.leakTotals(), "lost=0/0 indirect=0/0") {
		p.Errorf("%s: false leak:\n%s", how, got.Stderr)
	}
}

// flagsForBug returns how clang is to compile a program that has a mistake.
func (p program) flagsForBug(kind string) []string {
	if kind == "use-after-scope" || p.directive("source") != "" { // as irrun itself compiles a source
		return []string{"-O0", "-Xclang", "-fsanitize-address-use-after-scope"}
	}
	return []string{"-O0"}
}

// checkWarnings checks that the program runs to its end under every variant, and warns of the marked lines alone.
func (p program) checkWarnings(want []mark) {
	cflags := p.flagsForBug("")
	ir := p.build(cflags...)
	for _, flags := range p.variants() {
		got := p.run(ir, flags...)
		if flags == nil {
			p.checkEngines("-O0", ir, got)
		}
		var warned []mark
		for _, warning := range got.Warnings {
			at := mark{p.ownLine(warning.Stack), warning.Kind}
			if warning.Other != nil && !slices.Contains(want, at) { // either side of a race may come second
				at.Line = p.ownLine(warning.Other)
			}
			warned = append(warned, at)
		}
		slices.SortFunc(warned, func(a, b mark) int { return a.Line - b.Line })
		if diff := gocmp.Diff(want, warned); diff != "" {
			p.Errorf("%v: warnings (-want +got):\n%s\n%s", flags, diff, got.Stderr)
		}
		got.Warnings = nil
		p.checkRun(fmt.Sprint(flags), got)
	}
	p.checkFixed(cflags)
}

// checkFault checks that the program faults at a line, with the same stack and output under every variant.
func (p program) checkFault(line int, kind string) {
	cflags := p.flagsForBug(kind)
	ir := p.build(cflags...)
	first := p.run(ir)
	if first.Exit != faultStatus || first.Fault == nil || first.Fault.Kind != kind {
		p.Fatalf("exit status %d, want the fault %s\n%s", first.Exit, kind, first.Stderr)
	}
	if p.ownLine(first.Fault.Stack) != line {
		p.Errorf("want the fault at line %d\n%s", line, first.Stderr)
	}
	if origin, _ := p.marker("origin"); origin > 0 && p.ownLine(first.Fault.Object.Allocated) != origin {
		p.Errorf("want the object made at line %d\n%s", origin, first.Stderr)
	}
	p.checkEngines("-O0", ir, first)
	for _, flags := range p.variants()[1:] {
		got := p.run(ir, flags...)
		if diff := gocmp.Diff([]any{first.Fault, first.Stdout}, []any{got.Fault, got.Stdout}); diff != "" {
			p.Errorf("%v changes the outcome:\n%s", flags, diff)
		}
		// Unoptimized frames are of another size, so a stack overflows at another depth.
		if flags[0] == "--unoptimized" && kind != "stack-overflow" {
			p.checkSameReport(first, got)
		}
	}
	p.checkFixed(cflags)
}

// checkFixed checks that the mended form of a program, if it has one, has no fault, warning or leak.
func (p program) checkFixed(cflags []string) {
	if !strings.Contains(p.text, "FIXED") {
		return
	}
	ir := p.build(append(cflags, "-DFIXED")...)
	for _, flags := range p.variants() {
		got := p.run(ir, flags...)
		p.checkNothingLost(fmt.Sprint("fixed", flags), got)
		if got.Exit != 0 || len(got.Warnings) > 0 {
			p.Errorf("fixed %v: exit status %d\n%s", flags, got.Exit, got.Stderr)
		}
	}
}

// checkError checks that irrun refuses the program, with a message at a line.
func (p program) checkError(line int, text string) {
	got := p.run(p.build("-O0"))
	place := fmt.Sprintf("%s:%d:", filepath.Base(p.path), line)
	for row := range strings.Lines(got.Stderr) {
		_, message, isAtPlace := strings.Cut(row, place)
		if isAtPlace && strings.Contains(message, text) && got.Exit == cannotRunStatus {
			return
		}
	}
	p.Errorf("exit status %d, want %d and a message at line %d that has %q\n%s",
		got.Exit, cannotRunStatus, line, text, got.Stderr)
}
