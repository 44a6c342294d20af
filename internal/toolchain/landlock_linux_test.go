package toolchain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
)

func TestTheKernelLimitsAJobAndNothingElse(t *testing.T) {
	cat := testtool.Need(t, "cat")
	allowed, secret := filepath.Join(t.TempDir(), "allowed"), filepath.Join(t.TempDir(), "secret")
	for _, path := range []string{allowed, secret} {
		if err := os.WriteFile(path, []byte("text"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	limited := job{command: []string{cat, allowed, secret}, readable: append(systemLibraries(), cat, allowed)}
	_, said, err := limited.run(t.Context())
	if unsupported := withReadsLimited(nil, func() error { return nil }); unsupported != nil {
		if err == nil {
			t.Errorf("the job ran with no limits, after %v", unsupported)
		}
	} else if !strings.Contains(said, secret) || strings.Contains(said, allowed) {
		t.Errorf("cat says %q (%v)", said, err)
	}
	if _, _, err := (job{command: []string{cat, secret}}).run(t.Context()); err != nil {
		t.Errorf("a later job is limited too: %v", err)
	}
}
