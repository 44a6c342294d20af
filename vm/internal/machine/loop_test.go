package machine

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/irrun/irrun/internal/testtool"
)

func TestTheInnerLoopCallsNothing(t *testing.T) {
	goTool, archive := testtool.Need(t, "go"), filepath.Join(t.TempDir(), "machine.a")
	if output, err := exec.Command(goTool, "build", "-o", archive, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	listing, err := exec.Command(goTool, "tool", "objdump", "-s", `machine\.loop$`, archive).Output()
	if err != nil || len(listing) == 0 {
		t.Fatalf("there is no code for the loop on %s: %v", runtime.GOARCH, err)
	}
	for _, call := range regexp.MustCompile(`R_CALL\w*:github\S+`).FindAll(listing, -1) {
		t.Errorf("the loop has a call that is not inlined: %s", call)
	}
}
