// Package harness has what the packages that test the irrun command share.
package harness

import (
	"cmp"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/irrun/irrun/internal/cli"
	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/toolchain"
)

// Main runs the tests, with their own binary on PATH as irrun.
func Main(m *testing.M) {
	// Under -race, each of the thousands of runs would otherwise sleep for a second as it exits.
	if err := os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0"); err != nil {
		log.Fatal(err)
	}
	// The tests leave the user's cache alone. A script's commands come through here too, and may have named another.
	if err := os.Setenv("IRRUN_CACHE", cmp.Or(os.Getenv("IRRUN_CACHE"), "off")); err != nil {
		log.Fatal(err)
	}
	if name := filepath.Base(os.Args[0]); name == "gcc" || name == "clang" { // a link that a script has made
		cli.Exec()
	}
	testscript.Main(m, map[string]func(){
		"irrun":  cli.Exec,
		"lli-99": cli.Exec, // as a link would, under a version that hides no real lli
	})
}

// findClang returns a recent clang for x86-64 Linux, which the expected outputs assume, or "" if there is none.
var findClang = sync.OnceValue(func() string {
	const oldest = 19
	for clang := range toolchain.Installed("clang") {
		version, _ := exec.Command(clang, "-dumpversion").Output()
		machine, _ := exec.Command(clang, "-dumpmachine").Output()
		major, _ := strconv.Atoi(strings.Split(string(version), ".")[0])
		triple := string(machine)
		if major >= oldest && strings.HasPrefix(triple, "x86_64") && strings.Contains(triple, "linux-gnu") {
			return clang
		}
	}
	return ""
})

// NeedClang returns that clang, or skips the test.
func NeedClang(t testing.TB) string {
	t.Helper()
	if findClang() == "" {
		testtool.Missing(t, "clang 19 or later for x86-64 Linux")
	}
	return findClang()
}
