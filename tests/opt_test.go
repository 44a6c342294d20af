package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/irrun/irrun/internal/support/testtool"
)

// rewritten matches what irrun opt says when it has changed an allocation.
var rewritten = regexp.MustCompile(`(?m): (removed|moved|allocated once)`)

// checkAfterOpt checks that irrun opt keeps a correct program's output and status, and does not raise its peak heap.
func (p program) checkAfterOpt(level, ir string, before outcome) {
	better := filepath.Join(p.TempDir(), "better.ll")
	counts := p.directive("allocations")
	said, err := exec.Command("irrun", "opt", "-o", better, ir).CombinedOutput()
	if err != nil {
		p.Fatalf("%s: irrun opt: %v\n%s", level, err, said)
	}
	if !rewritten.Match(said) && counts == "" {
		return
	}
	after := p.run(better)
	if after.Exit != before.Exit || after.Stdout != before.Stdout || after.Heap.PeakBytes > before.Heap.PeakBytes {
		p.Errorf("%s: irrun opt changes\n%+v\ninto\n%+v\nby\n%s", level, before, after, said)
	}
	if counts == "" {
		return
	}
	p.checkNothingLost(level+" after irrun opt", after)
	got := fmt.Sprintf("%d -> %d", before.Heap.Allocations, after.Heap.Allocations)
	if level == "-O0" && got != counts {
		p.Errorf("allocations: %s, want %s\n%s", got, counts, said)
	}
	said, err = exec.Command(testtool.Need(p, "llvm-as-22"), "--disable-output", better).CombinedOutput()
	if err != nil || len(said) > 0 {
		p.Errorf("%s: LLVM refuses the result of irrun opt: %v\n%s", level, err, said)
	}
}
