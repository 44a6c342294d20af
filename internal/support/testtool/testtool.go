// Package testtool finds the outside programs that some tests need, and mutates IR for fuzzing.
package testtool

import (
	"os"
	"os/exec"
	"testing"
)

// Need returns the path of a program, and skips the test if it is not installed.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Missing skips the test for want of a program. With IRRUN_NO_SKIP set, as in CI, it fails instead.
func Missing(t testing.TB, program string) {
	t.Helper()
	if os.Getenv("IRRUN_NO_SKIP") != "" {
		t.Fatalf("this test needs %s, and IRRUN_NO_SKIP forbids skipping it", program)
	}
	t.Skipf("this test needs %s, which is not installed", program)
}
