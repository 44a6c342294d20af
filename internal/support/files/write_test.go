//go:build unix

package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if text, err := os.ReadFile(path); err != nil || string(text) != want {
		t.Errorf("%s holds %.40q (%v), want %q", path, text, err, want)
	}
}

const nobody = 65534

// asOrdinaryUser moves to a folder of that user's, since no permission stops root.
func asOrdinaryUser(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	t.Cleanup(func() { must(t, os.Chmod(folder, 0o700)) })
	if os.Geteuid() == 0 {
		must(t, os.Chmod(filepath.Dir(folder), 0o755))
		must(t, os.Chown(folder, nobody, nobody))
		must(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
}

func TestReplacingInAReadOnlyFolder(t *testing.T) {
	asOrdinaryUser(t)
	must(t, write("file", []byte("old and long")))
	must(t, os.Chmod(".", 0o500))
	must(t, write("file", []byte("new")))
	wantText(t, "file", "new")
}

func TestAReadOnlyFileIsKept(t *testing.T) {
	asOrdinaryUser(t)
	must(t, os.WriteFile("file", []byte("old"), 0o400))
	if err := write("file", []byte("new")); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("the error is %v", err)
	}
	wantText(t, "file", "old")
}

func TestReplacingTheLongestName(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("n", 255)
	must(t, write(name, []byte("old")))
	must(t, write(name, []byte("new")))
	wantText(t, name, "new")
}

func TestReplacingKeepsHardLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, write("one", []byte("old and long")))
	must(t, os.Link("one", "two"))
	must(t, Output{"one", Report}.Write([]byte("new")))
	wantText(t, "two", "new")
}

func TestReplacingKeepsTheOwner(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, write("file", []byte("old")))
	owner := os.Geteuid()
	if owner == 0 {
		owner = nobody
		must(t, os.Chown("file", nobody, nobody))
	}
	must(t, write("file", []byte("new")))
	info, err := os.Stat("file")
	must(t, err)
	if got := int(info.Sys().(*syscall.Stat_t).Uid); got != owner {
		t.Errorf("the owner is %d, want %d", got, owner)
	}
}

func TestReplacingKeepsLinkAndMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", []byte("old"), 0o640))
	must(t, os.Symlink("real", "link"))
	must(t, write("link", []byte("new")))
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
	must(t, write("earlier", []byte("whole")))
	must(t, write("linked", []byte("whole")))
	must(t, os.Link("linked", "link"))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	overwriting, creating := write("earlier", make([]byte, 2<<20)), write("fresh", make([]byte, 2<<20))
	inPlace := write("linked", make([]byte, 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if overwriting == nil || creating == nil || inPlace == nil {
		t.Errorf("the errors are %v, %v and %v", overwriting, creating, inPlace)
	}
	wantText(t, "earlier", "whole")
	wantText(t, "linked", "whole")
	if left, _ := filepath.Glob("*"); len(left) != 3 {
		t.Errorf("the folder has %q", left)
	}
}
