// Package tests runs the irrun command on programs that carry their own expectations. See README.md.
package tests

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/tests/internal/harness"
)

var update = flag.Bool("update", false, "rewrite the expected reports in scripts/")

func TestMain(m *testing.M) { harness.Main(m) }

// testKey is the key under which a script's commands find its test.
type testKey struct{}

// compilerKey is that under which they find what stands in for clang, if anything does.
type compilerKey struct{}

func TestScripts(t *testing.T) {
	runScripts(t, testscript.Params{Dir: "scripts", UpdateScripts: *update}, "")
}

func runScripts(t *testing.T, params testscript.Params, compiler string) {
	examples, err := filepath.Abs("../examples")
	if err != nil {
		t.Fatal(err)
	}
	stored := filepath.Join(examples, "../tests/testdata/stored")
	goCache, _ := exec.Command("go", "env", "GOCACHE").Output()
	params.Setup = func(env *testscript.Env) error {
		env.Values[testKey{}], env.Values[compilerKey{}] = env.T(), compiler
		env.Setenv("EXAMPLES", examples)
		env.Setenv("STORED", stored)
		env.Setenv("GORACE", os.Getenv("GORACE"))
		env.Setenv("GOCACHE", strings.TrimSpace(string(goCache))) // or go tool would build pprof anew
		env.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(os.Getenv("HOME"), ".rustup")))
		return nil
	}
	params.Condition = isRace
	params.Cmds = map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus, "need": need}
	testscript.Run(t, params)
}

// isRace implements the scripts' condition [race]. A script that tests the use of memory needs it,
// since the race detector reserves terabytes of address space.
func isRace(condition string) (bool, error) {
	if condition != "race" {
		return false, fmt.Errorf("there is no condition %q", condition)
	}
	return hasRaceDetector(), nil
}

func hasRaceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// fastIrrun returns a command without the race detector, which slows the machine's loop many times over.
func fastIrrun(t *testing.T) string {
	t.Helper()
	if !hasRaceDetector() {
		return "irrun"
	}
	folder := t.TempDir()
	build := exec.Command(testtool.Need(t, "go"), "build", "-race=false", "-o", folder, "../cmd/irrun")
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return filepath.Join(folder, "irrun")
}

// wantStatus implements the scripts' command "status N ARG...". It runs irrun, which must exit with N.
func wantStatus(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := script.Exec("irrun", args[1:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap
		if !ok {
			script.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// need implements the scripts' command "need TOOL". It skips the script if the tool is missing.
// For clang it sets $CLANG.
func need(script *testscript.TestScript, _ bool, args []string) {
	t := script.Value(testKey{}).(testing.TB)
	if args[0] == "clang" {
		script.Setenv("CLANG", cmp.Or(script.Value(compilerKey{}).(string), harness.NeedClang(t)))
	} else {
		testtool.Need(t, args[0])
	}
}
