package machine

import (
	"go/version"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
)

func disassembleLoop(t *testing.T) []byte {
	t.Helper()
	goTool, archive := testtool.Need(t, "go"), filepath.Join(t.TempDir(), "machine.a")
	if output, err := exec.Command(goTool, "build", "-o", archive, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	listing, err := exec.Command(goTool, "tool", "objdump", "-s", `machine\.loop$`, archive).Output()
	if err != nil || len(listing) == 0 {
		t.Fatalf("there is no code for the loop on %s: %v", runtime.GOARCH, err)
	}
	return listing
}

func TestTheInnerLoopCallsNothing(t *testing.T) {
	for _, call := range regexp.MustCompile(`R_CALL\w*:github\S+`).FindAll(disassembleLoop(t), -1) {
		t.Errorf("the loop has a call that is not inlined: %s", call)
	}
}

// Otherwise the speed of every program depends on where the linker happens to put the loop.
func TestTheDispatchCannotStraddleCacheLines(t *testing.T) {
	if runtime.GOARCH != "amd64" || version.Lang(runtime.Version()) != "go1.26" {
		t.Skip("the loop is tuned for Go 1.26 on amd64")
	}
	const functionAlign = 32
	const line = `\s+\S+\s+(0x\w+)\s+\w+\s+` // a position, an address and the bytes
	const dispatch = `MOVZX.*\n.*CMP.*\n.*JA.*\n.*LEAQ.*\n.*JMP 0\(.*\n`
	pattern := regexp.MustCompile(`\n` + line + `(?s:.*?)\n` + line + dispatch + line)
	found := pattern.FindSubmatch(disassembleLoop(t))
	if found == nil {
		t.Fatal("the loop has no dispatch of the expected shape")
	}
	address := func(group int) uint64 {
		value, _ := strconv.ParseUint(string(found[group]), 0, 64)
		return value
	}
	if first, last := address(2)-address(1), address(3)-1-address(1); first/functionAlign != last/functionAlign {
		t.Errorf("the dispatch lies from byte %d to byte %d of the loop", first, last)
	}
}
