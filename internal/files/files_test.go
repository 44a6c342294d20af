//go:build unix

package files

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestReplacingKeepsLinkAndMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", []byte("old"), 0o640))
	must(t, os.Symlink("real", "link"))
	must(t, Write("link", []byte("new")))
	text, _ := os.ReadFile("real")
	info, err := os.Stat("real")
	must(t, err)
	if string(text) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("the link's target holds %q with mode %v", text, info.Mode())
	}
}

// A limit on the size of files fails a write partway, as a full disk does.
func TestFailedWriteLeavesWhatWasThere(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("earlier", []byte("whole")))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	overwriting, creating := Write("earlier", make([]byte, 2<<20)), Write("fresh", make([]byte, 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if overwriting == nil || creating == nil {
		t.Errorf("the errors are %v and %v", overwriting, creating)
	}
	text, _ := os.ReadFile("earlier")
	if left, _ := filepath.Glob("*"); string(text) != "whole" || len(left) != 1 {
		t.Errorf("the earlier file has %d bytes, and the folder %q", len(text), left)
	}
}
