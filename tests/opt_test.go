package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/irrun/irrun/internal/support/testtool"
)

var rewritten = regexp.MustCompile(`(?m): (removed|moved|allocated once)`)

// checkAfterOpt wants irrun opt to keep a correct program's output, with no fault and no higher peak.
func (p program) checkAfterOpt(level, ir string, before outcome) {
	better, counts := filepath.Join(p.TempDir(), "better.ll"), p.directive("allocations")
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
	if got := fmt.Sprintf("%d -> %d", before.Heap.Allocations, after.Heap.Allocations); level == "-O0" && got != counts {
		p.Errorf("allocations: %s, want %s\n%s", got, counts, said)
	}
	if said, err := exec.Command(testtool.Need(p, "llvm-as-22"), "--disable-output", better).CombinedOutput(); err != nil || len(said) > 0 {
		p.Errorf("%s: LLVM refuses the result of irrun opt: %v\n%s", level, err, said)
	}
}
