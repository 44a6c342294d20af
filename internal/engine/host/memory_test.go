package host

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func writeFile(h Host, path, text string) error {
	file, err := h.Open(nil, path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(failure(h.Write(nil, file, []byte(text))), h.Close(file))
}

func readFile(h Host, path string) string {
	file := must(h.Open(nil, path, os.O_RDONLY, 0))
	defer func() { must(0, h.Close(file)) }()
	return readText(h, nil, file, 100)
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s gives %v, want %v", what, got, want)
	}
}

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

// A watchedFS notes each name that is opened.
type watchedFS struct {
	files  fstest.MapFS
	opened []string
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	w.opened = append(w.opened, name)
	return w.files.Open(name)
}

func TestFixturesAreReadOnlyWhenUsed(t *testing.T) {
	fixtures := &watchedFS{files: fstest.MapFS{
		"used/a": {Data: []byte("a")}, "used/b": {Data: []byte("b")}, "unused/c": {}, "replaced": {Data: []byte("old")},
	}}
	h := New(Config{Files: fixtures})
	must(h.Open(nil, "replaced", os.O_WRONLY|os.O_TRUNC, 0))
	if got := readFile(h, "/tmp/../../sandbox/used/a"); got != "a" {
		t.Errorf("read %q, want a", got)
	}
	if diff := cmp.Diff([]string{".", "used", "used/a"}, fixtures.opened); diff != "" {
		t.Errorf("opened (-want +got):\n%s", diff)
	}
}

func TestFixturesThatCannotSeek(t *testing.T) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	must(io.WriteString(must(writer.Create("a")), "zipped"))
	must(0, writer.Close())
	h := New(Config{Files: must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))})
	must(0, writeFile(h, "a", " and more"))
	if got := readFile(h, "a"); got != "zipped and more" {
		t.Errorf("read %q", got)
	}
}

func TestFixturesLeadNowhere(t *testing.T) {
	h := New(Config{Files: fstest.MapFS{
		"file": {Data: []byte("inside")}, "absolute": link("/etc/passwd"), "up": link("../../.."),
		"fifo": {Mode: fs.ModeNamedPipe}, "device": {Mode: fs.ModeDevice}, "socket": {Mode: fs.ModeSocket},
	}})
	for _, name := range []string{"absolute", "up/etc", "fifo", "device", "socket"} {
		wantError(t, name, failure(h.Open(nil, name, os.O_RDONLY, 0)), syscall.ENOENT)
	}
	if got := must(h.RealPath("up")) + " " + readFile(h, "up/sandbox/file"); got != "/ inside" {
		t.Errorf("got %q", got)
	}
	wantError(t, "a file in the root", writeFile(h, "up/new", ""), syscall.EACCES)
	wantError(t, "chmod of the root", h.Chmod("/", 0o777), syscall.EPERM)
	wantError(t, "moving the working folder", h.Rename("/sandbox", "/tmp/moved"), syscall.EACCES)
}

func TestShrunkenFixtureIsAnError(t *testing.T) {
	fixtures := fstest.MapFS{"a": {Data: []byte("long")}}
	h := New(Config{Files: fixtures})
	file := must(h.Open(nil, "a", os.O_RDONLY, 0))
	fixtures["a"].Data = []byte("l")
	wantError(t, "a read", failure(h.Read(nil, file, make([]byte, 4))), syscall.EIO)
}

func TestOnlyChangesCountAgainstTheDisk(t *testing.T) {
	const size = maxDiskBytes + 1
	h := New(Config{Files: fstest.MapFS{"big": {Data: make([]byte, size)}}})
	must(0, writeFile(h, "big", "end"))
	file := must(h.Open(nil, "/tmp/filler", os.O_WRONLY|os.O_CREATE, 0o600))
	count, err := h.Write(nil, file, make([]byte, maxDiskBytes))
	if count != maxDiskBytes-blockSize || !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("wrote %d bytes (%v), want all but the block that was copied", count, err)
	}
	big := must(h.Open(nil, "big", os.O_RDWR, 0))
	wantError(t, "changing another block", failure(h.Write(nil, big, []byte("x"))), syscall.ENOSPC)
	wantError(t, "a huge size", h.Truncate(big, math.MaxInt64), syscall.ENOSPC)
	must(0, h.Unlink("/tmp/filler"))
	wantError(t, "a write while the filler is open", writeFile(h, "new", "x"), syscall.ENOSPC)
	must(0, h.Close(file))
	wantError(t, "a write once it is closed", writeFile(h, "new", "x"), nil)
}

func TestNamesAreBounded(t *testing.T) {
	h := New(Config{Files: fstest.MapFS{"fixture": {}}})
	for range maxDiskNames {
		must(0, errors.Join(h.MakeDirectory("deeper", 0o700), h.ChangeDirectory("deeper")))
	}
	wantError(t, "mkdir", h.MakeDirectory("new", 0o700), syscall.ENOSPC)
	wantError(t, "open", writeFile(h, "/tmp/new", ""), syscall.ENOSPC)
	wantError(t, "link", h.Link("/sandbox/fixture", "new"), syscall.ENOSPC)
	wantError(t, "symlink", h.Symlink("x", "new"), syscall.ENOSPC)
	wantError(t, "getcwd", failure(h.RealPath(".")), syscall.ENAMETOOLONG)
	wantError(t, "a long name", writeFile(h, strings.Repeat("x", maxNameBytes+1), ""), syscall.ENAMETOOLONG)
	wantError(t, "rename", h.Rename("/sandbox/fixture", "moved"), nil)
	wantError(t, "mkdir after unlink", errors.Join(h.Unlink("moved"), h.MakeDirectory("new", 0o700)), nil)
}

func TestWorkingDirectoryCanBeMovedAndRemoved(t *testing.T) {
	h := New(Config{Files: fstest.MapFS{"old/inner": {Mode: fs.ModeDir}}})
	must(0, errors.Join(h.ChangeDirectory("old/inner"), h.Rename("/sandbox/old", "/tmp/new")))
	if got := must(h.RealPath(".")); got != "/tmp/new/inner" {
		t.Errorf("it is %s after the move", got)
	}
	must(0, h.RemoveDirectory("../inner"))
	wantError(t, "getcwd", failure(h.RealPath(".")), syscall.ENOENT)
	wantError(t, "a new file", writeFile(h, "file", ""), syscall.ENOENT)
	wantError(t, "going up", h.ChangeDirectory(".."), nil)
}

func TestDescriptionsOweNothingToTheHost(t *testing.T) {
	h := New(Config{Files: fstest.MapFS{"b": {ModTime: time.Now()}, "a/sub/c": {}}})
	h.Sleep(nil, time.Minute)
	must(0, writeFile(h, "new", "x"))
	var got []string
	for _, entry := range must(h.ReadDirectory(".")) {
		info := must(h.Stat(entry.Name, false))
		got = append(got, fmt.Sprint(entry.Name, " ", info.Mode, info.Inode, info.Links, info.Size, info.Modified))
	}
	want := []string{
		"a drwxr-xr-x 4 3 4096 1999-12-31 00:00:00 +0000 UTC",
		"b -rw-r--r-- 5 1 0 1999-12-31 00:00:00 +0000 UTC",
		"new -rw-r--r-- 6 1 1 2000-01-01 00:01:00 +0000 UTC",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWorkingFolderIsAFileSystem(t *testing.T) {
	if WorkingFolderOf(New(Config{})) != nil ||
		WorkingFolderOf(New(Config{System: true, Files: fstest.MapFS{}})) != nil {
		t.Error("there is a working folder without fixtures")
	}
	h := New(Config{Files: fstest.MapFS{"kept/a": {Data: []byte("a")}, "gone": {}}})
	must(0, errors.Join(
		h.Unlink("gone"), writeFile(h, "kept/a", "b"), writeFile(h, "/tmp/unseen", ""), h.Symlink("../..", "kept/out"),
		h.Symlink("kept/a", "in"), h.Chmod("kept/a", fs.ModeSetuid), h.Chmod("kept", 0), h.ChangeDirectory("/tmp"),
	))
	folder := WorkingFolderOf(h)
	if err := fstest.TestFS(folder, "kept/a", "kept/out", "in"); err != nil {
		t.Error(err)
	}
	text, mode := must(fs.ReadFile(folder, "in")), must(fs.Stat(folder, "in")).Mode()
	entries := must(fs.ReadDir(folder, "."))
	if string(text) != "ab" || mode != 0 || len(entries) != 2 {
		t.Errorf("the file holds %q and has mode %v, and the folder has %v", text, mode, entries)
	}
}

func TestWorkingFolderHasNoLinkThatLeadsOut(t *testing.T) {
	const replaced = ""
	for target, want := range map[string]string{
		"file": "file", "../dangling/": "../dangling/", "./..": "./..",
		"/sandbox": "../.", "/sandbox/sub/file": "../sub/file",
		"../../expected": replaced, "/etc/passwd": replaced, "/tmp/x": replaced, "/sandboxes": replaced,
		"/sandbox/../x": replaced, "top/../x": replaced, ".//.././..": replaced,
	} {
		folder := WorkingFolderOf(New(Config{Files: fstest.MapFS{"sub/link": link(target), "sub/top": link("..")}}))
		got, _ := fs.ReadLink(folder, "sub/top/sub/link") // which fails for a file
		if got != want {
			t.Errorf("a link to %s leads to %q, want %q", target, got, want)
		}
		if want != replaced {
			continue
		}
		if text := must(fs.ReadFile(folder, "sub/link")); string(text) != "a symbolic link to "+target+"\n" {
			t.Errorf("in place of a link to %s is %q", target, text)
		}
	}
}
