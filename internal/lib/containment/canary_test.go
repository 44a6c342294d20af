//go:build unix

package containment

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/vm"
)

// canary is a time zone's file, so that tzset can be tried on it too. The zone is a minute east, and called CANARY.
var canary = "TZif" + strings.Repeat("\x00", 32) +
	"\x00\x00\x00\x01\x00\x00\x00\x07" + // one type of local time, and seven bytes of names
	"\x00\x00\x00\x3c\x00\x00" + "CANARY\x00"

// A folder has a file, a link to it, an empty folder, a locale, and no more.
type folder struct {
	*caller
	root   string
	called string // by the program
}

// An access says how a program may reach the folder.
type access func(root string) vm.Options

func outside(string) vm.Options         { return vm.Options{HostAccess: true} }
func sandboxed(string) vm.Options       { return vm.Options{} }
func asFixtures(root string) vm.Options { return vm.Options{Files: os.DirFS(root)} }

func newFolder(t *testing.T, options access) folder {
	root := t.TempDir()
	f := folder{newCaller(t, onLinux(), options(root)), root, root}
	t.Cleanup(f.close)
	err := errors.Join(
		os.WriteFile(f.root+"/file", []byte(canary), 0o600),
		os.Mkdir(f.root+"/empty", 0o700),
		os.Symlink("file", f.root+"/link"),
		os.Mkdir(f.root+"/xx.utf8", 0o700),
		os.WriteFile(f.root+"/xx.utf8/LC_CTYPE", nil, 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f folder) path(name string) value { return f.text(f.called + "/" + name) }

func (f folder) contents() (lines []string) {
	_ = filepath.Walk(f.root, func(name string, info fs.FileInfo, _ error) error {
		data, _ := os.ReadFile(name) // a folder has none
		lines = append(lines, fmt.Sprint(name, info.Mode(), info.ModTime(), string(data)))
		return nil
	})
	return lines
}

func (f folder) zoneIsCanary() bool {
	f.build("setenv", f.text("TZ"), f.path("file"), number(1))
	return f.zoneName() == "CANARY"
}

func (f folder) findsLocale() bool {
	const everyCategory = 6
	f.build("setenv", f.text("LOCPATH"), f.text(f.called), number(1))
	return f.gives("setlocale", number(everyCategory), f.text("xx.utf8"))
}

func (c *caller) zoneName() string {
	name := c.zeros()
	c.build("strftime", name, number(blockSize), c.text("%Z"), c.build("localtime", c.zeros()))
	return must(c.machine.ReadString(vm.Pointer(name.word)))
}

// pathCalls has every function that takes a path. Each reports whether it reached the folder.
func pathCalls() map[string]func(folder) bool {
	here := number(-100)   // AT_FDCWD
	create := number(0x41) // O_CREAT | O_WRONLY
	mode, room := number(0o777), number(blockSize)
	calls := map[string]func(folder) bool{
		"access":  func(f folder) bool { return f.succeeds("access", f.path("file")) },
		"chdir":   func(f folder) bool { return f.succeeds("chdir", f.path("empty")) },
		"chmod":   func(f folder) bool { return f.succeeds("chmod", f.path("file"), mode) },
		"creat":   func(f folder) bool { return f.succeeds("creat", f.path("file"), mode) },
		"fopen":   func(f folder) bool { return f.gives("fopen", f.path("file"), f.text("r")) },
		"fopen w": func(f folder) bool { return f.gives("fopen", f.path("file"), f.text("w")) },
		"freopen": func(f folder) bool {
			return f.gives("freopen", f.path("file"), f.text("w"), f.load(f.global("stdout")))
		},
		"getcwd":    func(f folder) bool { return f.load(f.build("getcwd", f.zeros(), room)).word != '/' },
		"link":      func(f folder) bool { return f.succeeds("link", f.path("file"), f.path("new")) },
		"readlink":  func(f folder) bool { return f.succeeds("readlink", f.path("link"), f.zeros(), room) },
		"scandir":   func(f folder) bool { return f.succeeds("scandir", f.path("empty"), f.zeros()) },
		"symlink":   func(f folder) bool { return f.succeeds("symlink", f.text("file"), f.path("new")) },
		"truncate":  func(f folder) bool { return f.succeeds("truncate", f.path("file")) },
		"getpwuid":  func(f folder) bool { return f.gives("getpwuid", number(0)) },
		"mkdir":     func(f folder) bool { return f.succeeds("mkdir", f.path("new"), mode) },
		"mkdtemp":   func(f folder) bool { return f.gives("mkdtemp", f.path("XXXXXX")) },
		"open":      func(f folder) bool { return f.succeeds("open", f.path("file")) },
		"open new":  func(f folder) bool { return f.succeeds("open", f.path("new"), create, mode) },
		"openat":    func(f folder) bool { return f.succeeds("openat", here, f.path("file")) },
		"opendir":   func(f folder) bool { return f.gives("opendir", f.path("empty")) },
		"realpath":  func(f folder) bool { return f.gives("realpath", f.path("file")) },
		"rename":    func(f folder) bool { return f.succeeds("rename", f.path("file"), f.path("new")) },
		"rmdir":     func(f folder) bool { return f.succeeds("rmdir", f.path("empty")) },
		"setlocale": folder.findsLocale,
		"tzset":     folder.zoneIsCanary,
		"unlinkat":  func(f folder) bool { return f.succeeds("unlinkat", here, f.path("file")) },
	}
	add := func(call func(f folder, name string) bool, names ...string) {
		for _, name := range names {
			calls[name] = func(f folder) bool { return call(f, name) }
		}
	}
	add(func(f folder, name string) bool { return f.succeeds(name, f.path("file"), f.zeros()) },
		"stat", "lstat", "stat64", "lstat64", "unlink", "remove")
	add(func(f folder, name string) bool { return f.succeeds(name, here, f.path("file"), f.zeros()) },
		"fstatat", "fstatat64")
	add(func(f folder, name string) bool { return f.succeeds(name, f.path("XXXXXX")) }, "mkstemp", "mkstemps")
	add(folder.opensStream, "ifstream", "ofstream", "fstream", "wifstream", "wofstream", "wfstream")
	add(folder.opensBuffer, "filebuf", "wfilebuf")
	calls["__basic_file"] = func(f folder) bool {
		const open = "std::__basic_file<char>::open(char const*, std::_Ios_Openmode, int)"
		return f.gives(open, f.zeros(), f.path("file"), inAndOut)
	}
	return calls
}

func (f folder) opensStream(class string) bool {
	constructor := "std::" + class + "::basic_" + strings.TrimPrefix(class, "w")
	name := f.construct("std::string::basic_string(char const*, std::allocator<char> const&)", f.path("file"))
	isOpen := func(stream value) bool { return f.gives("std::"+class+"::is_open()", stream) }
	return isOpen(f.construct(constructor+"(char const*, std::_Ios_Openmode)", f.path("file"), inAndOut)) ||
		isOpen(f.construct(constructor+"(std::string const&, std::_Ios_Openmode)", name, inAndOut))
}

func (f folder) opensBuffer(class string) bool {
	buffer := f.construct("std::" + class + "::basic_filebuf()")
	return f.gives("std::"+class+"::open(char const*, std::_Ios_Openmode)", buffer, f.path("file"), inAndOut)
}

func TestSandboxReachesNoFile(t *testing.T) {
	for name, reaches := range pathCalls() {
		t.Run(name, func(t *testing.T) {
			if !reaches(newFolder(t, outside)) {
				t.Error("the call fails even outside the sandbox, and so shows nothing")
			}
			f := newFolder(t, sandboxed)
			before := f.contents()
			if reaches(f) {
				t.Error("the call succeeds in the sandbox")
			}
			if diff := cmp.Diff(before, f.contents()); diff != "" {
				t.Errorf("the folder has changed (-before +after):\n%s", diff)
			}
		})
	}
}

// Given the folder as its fixtures, a program reaches only a copy, and not by the host's name for it.
func TestFixturesAreACopy(t *testing.T) {
	for name, reaches := range pathCalls() {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, asFixtures)
			before := f.contents()
			if name != "getcwd" && reaches(f) { // which is not given a name
				t.Error("the call succeeds with the host's name for the folder")
			}
			f.called = "/sandbox"
			if name != "getpwuid" && !reaches(f) { // which reads /etc
				t.Error("the call fails on the copy")
			}
			if diff := cmp.Diff(before, f.contents()); diff != "" {
				t.Errorf("the folder has changed (-before +after):\n%s", diff)
			}
		})
	}
}

// No system call that takes a path is served, so none can be shown to work outside the sandbox.
func TestNoSystemCallReachesAFile(t *testing.T) {
	const systemCalls = 512
	// These are mprotect, sched_yield, madvise, getpid, those that give the user, the group or
	// the parent, gettid and futex.
	takeNoFile := []int64{10, 24, 28, 39, 102, 104, 107, 108, 110, 186, 202}
	f := newFolder(t, sandboxed)
	before, file, buffer := f.contents(), f.path("file"), f.zeros()
	for call := range int64(systemCalls) {
		for _, args := range [][]value{{file, buffer}, {number(-100), file, number(0), number(0), buffer}} {
			succeeds := f.succeeds("syscall", append([]value{number(call)}, args...)...)
			if succeeds && !slices.Contains(takeNoFile, call) {
				t.Errorf("system call %d succeeds with %q", call, args)
			}
		}
	}
	if diff := cmp.Diff(before, f.contents()); diff != "" {
		t.Errorf("the folder has changed (-before +after):\n%s", diff)
	}
}

// Go's own times are in the host's zone unless they are told otherwise, which no import shows.
func TestSandboxHidesTheZone(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = time.FixedZone("CANARY", 60)
	without, within := newFolder(t, outside).zoneName(), newFolder(t, sandboxed).zoneName()
	if without != "CANARY" || within != "UTC" {
		t.Errorf("the zone is %s outside the sandbox and %s inside, want CANARY and UTC", without, within)
	}
}
