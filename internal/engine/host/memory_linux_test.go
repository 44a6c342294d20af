package host

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"
)

var sequences = flag.Int("sequences", 100, "how many random sequences of calls to compare with the real disk")

// TestMemoryDiskAgreesWithLinux makes the same random calls on a real folder and on a sandbox that starts out like it.
func TestMemoryDiskAgreesWithLinux(t *testing.T) {
	const callsEach = 300
	giveUpRoot(t)
	defer syscall.Umask(syscall.Umask(creationMask))
	fixtures, scratch := t.TempDir(), must(filepath.EvalSymlinks(t.TempDir()))
	plantFixtures(t, fixtures)
	before := treeOf(New(Config{System: true}), fixtures)
	outcomes := map[string]bool{}
	for seed := range uint64(*sequences) {
		top := filepath.Join(scratch, fmt.Sprint(seed))
		plantFixtures(t, top)
		onDisk := &side{Host: New(Config{System: true}), top: top}
		inMemory := &side{Host: New(Config{Files: os.DirFS(fixtures)}), top: "/" + workingFolderName}
		maker := callMaker{Rand: rand.New(rand.NewPCG(seed, 0)), top: must(os.Open(top))}
		var history []string
		for range callsEach {
			name, call := maker.next()
			want, got := onDisk.answer(call), inMemory.answer(call)
			history = append(history, name+" = "+want)
			if got != want {
				t.Fatalf("seed %d:\n%s\nbut in memory it is %s", seed, strings.Join(history, "\n"), got)
			}
			outcomes[want[strings.LastIndex(want, " ")+1:]] = true
		}
		if diff := cmp.Diff(onDisk.finish(), inMemory.finish()); diff != "" {
			t.Fatalf("seed %d: the trees differ (-disk +memory):\n%s", seed, diff)
		}
		if disk := inMemory.Host.(*world).Paths.(*memoryDisk); disk.blocks != 0 {
			t.Fatalf("seed %d: %d blocks are in use with no file left", seed, disk.blocks)
		}
		must(0, maker.top.Close())
	}
	if diff := cmp.Diff(before, treeOf(New(Config{System: true}), fixtures)); diff != "" {
		t.Errorf("the fixtures have changed (-before +after):\n%s", diff)
	}
	const names = "EACCES EAGAIN EBADF EBUSY EEXIST EINVAL EISDIR ELOOP ENOENT ENOTDIR ENOTEMPTY"
	for name := range strings.FieldsSeq(names) {
		if !outcomes[name] {
			t.Errorf("no call gave %s", name)
		}
	}
}

// giveUpRoot makes permissions count for the test's own thread, which ends with the test.
func giveUpRoot(t *testing.T) {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return
	}
	runtime.LockOSThread()
	if _, _, errno := syscall.RawSyscall(syscall.SYS_SETRESUID, nobody, nobody, nobody); errno != 0 {
		t.Fatal(errno)
	}
}

func plantFixtures(t *testing.T, top string) {
	long := make([]byte, 3*blockSize+100)
	_, _ = rand.NewChaCha8([32]byte{}).Read(long) // it cannot fail
	err := errors.Join(
		os.MkdirAll(top+"/a/a", 0o755), os.Chmod(top, 0o755),
		os.WriteFile(top+"/b", long, 0o644), os.WriteFile(top+"/a/b", []byte("short"), 0o444),
		os.Symlink("a", top+"/c"), os.Symlink("../b", top+"/a/c"),
	)
	if err != nil {
		t.Fatal(err)
	}
}

// A side is one of the two hosts that are compared.
type side struct {
	Host
	top    string
	opened [3]Handle // zero if closed
}

type call func(*side) (any, error)

func (s *side) answer(c call) string {
	must(0, s.ChangeDirectory(s.top))
	value, err := c(s)
	if err == nil {
		return fmt.Sprint(value)
	}
	if code, isCode := errors.AsType[syscall.Errno](err); isCode {
		return unix.ErrnoName(code)
	}
	return err.Error()
}

// finish closes and removes every file, and returns the tree that there was.
func (s *side) finish() []string {
	for _, file := range s.opened {
		must(0, s.Close(file))
	}
	return walkTree(s, s.top, func(path string) { must(0, s.Chmod(path, 0o700)) }, func(path string, info Info) {
		if !info.Mode.IsDir() {
			must(0, s.Unlink(path))
		}
	})
}

func treeOf(h Host, top string) []string {
	return walkTree(h, top, func(string) {}, func(string, Info) {})
}

// walkTree describes all under a folder. It calls unlock before it reads a file, and leave after.
func walkTree(h Host, folder string, unlock func(path string), leave func(path string, info Info)) (lines []string) {
	for _, entry := range must(h.ReadDirectory(folder)) {
		path := folder + "/" + entry.Name
		info := must(h.Stat(path, false))
		lines = append(lines, entry.Name+" "+portable(info))
		switch {
		case info.Mode.IsDir():
			unlock(path)
			lines = append(append(lines, walkTree(h, path, unlock, leave)...), "end")
		case info.Mode.IsRegular():
			unlock(path)
			file := must(h.Open(nil, path, os.O_RDONLY, 0))
			lines = append(lines, checksum(readText(h, nil, file, int(info.Size))))
			must(0, h.Close(file))
		default:
			lines = append(lines, must(h.ReadLink(path)))
		}
		leave(path, info)
	}
	return lines
}

func checksum(data string) string { return fmt.Sprint(len(data), crc32.ChecksumIEEE([]byte(data))) }

// portable leaves out what differs between Linux's file systems.
func portable(info Info) string {
	if info.Mode.IsDir() {
		return info.Mode.String()
	}
	return fmt.Sprint(info.Mode, info.Size, info.Links)
}

type callMaker struct {
	*rand.Rand
	top *os.File // of the real folder
}

func pick[T any](m callMaker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m callMaker) anyPath() string {
	names := make([]string, pick(m, 1, 1, 1, 2, 2, 3))
	for i := range names {
		names[i] = pick(m, "a", "a", "a", "b", "b", "b", "c", "c", "d", "d", "e", ".", "..")
	}
	return strings.Join(names, pick(m, "/", "/", "/", "//")) + pick(m, "", "", "", "", "", "", "", "/")
}

// path returns one that stays under the real folder, by the kernel's own word, and is not the folder itself.
func (m callMaker) path() string {
	for {
		path := m.anyPath()
		how := &unix.OpenHow{Flags: unix.O_PATH, Resolve: unix.RESOLVE_BENEATH}
		found, err := unix.Openat2(int(m.top.Fd()), path, how)
		switch {
		case err == nil:
			file := os.NewFile(uintptr(found), path)
			isTop := os.SameFile(must(file.Stat()), must(m.top.Stat()))
			if must(0, file.Close()); !isTop {
				return path
			}
		case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.EACCES),
			errors.Is(err, unix.ELOOP):
			return path
		case !errors.Is(err, unix.EXDEV) && !errors.Is(err, unix.EAGAIN):
			panic(err)
		}
	}
}

func (m callMaker) permissions() fs.FileMode {
	return pick[fs.FileMode](m, 0o777, 0o755, 0o755, 0o700, 0o700, 0o700, 0o666, 0o500, 0o300, 0)
}

func (m callMaker) next() (name string, _ call) {
	if m.IntN(2) == 0 {
		return m.onHandle()
	}
	path, other, target, permissions := m.path(), m.path(), m.anyPath(), m.permissions()
	follows, rights := m.IntN(2) == 0, m.Uint32N(8)
	calls := []struct {
		name string
		call call
	}{
		{fmt.Sprint("stat following ", follows), func(s *side) (any, error) {
			info, err := s.Stat(path, follows)
			return portable(info), err
		}},
		{fmt.Sprint("access ", rights), func(s *side) (any, error) { return nil, s.Access(path, rights) }},
		{fmt.Sprint("chmod ", permissions), func(s *side) (any, error) { return nil, s.Chmod(path, permissions) }},
		{fmt.Sprint("mkdir ", permissions), func(s *side) (any, error) {
			return nil, s.MakeDirectory(path, permissions)
		}},
		{"unlink", func(s *side) (any, error) { return nil, s.Unlink(path) }},
		{"rmdir", func(s *side) (any, error) { return nil, s.RemoveDirectory(path) }},
		{"rename " + other, func(s *side) (any, error) { return nil, s.rename(other, path) }},
		{"link " + other, func(s *side) (any, error) { return nil, s.Link(other, path) }},
		{"symlink " + target, func(s *side) (any, error) { return nil, s.Symlink(target, path) }},
		{"readlink", func(s *side) (any, error) { return s.ReadLink(path) }},
		{"readdir", func(s *side) (any, error) { return s.ReadDirectory(path) }},
		{"realpath", func(s *side) (any, error) { return s.realPath(path) }},
		{"chdir", func(s *side) (any, error) {
			if err := s.ChangeDirectory(path); err != nil {
				return nil, err
			}
			return s.realPath("..")
		}},
	}
	chosen := pick(m, calls...)
	return chosen.name + " " + path, chosen.call
}

// rename allows for kernels that differ in which of two faults they report: a slash after a name
// that is no directory's, or a target that holds the source.
func (s *side) rename(from, to string) error {
	err := s.Rename(from, to)
	if errors.Is(err, syscall.ENOTEMPTY) && (strings.HasSuffix(from, "/") || strings.HasSuffix(to, "/")) {
		return syscall.ENOTDIR
	}
	return err
}

func (s *side) realPath(path string) (string, error) {
	resolved, err := s.RealPath(path)
	return strings.TrimPrefix(resolved, s.top), err
}

func (m callMaker) onHandle() (name string, _ call) {
	slot, path, permissions := m.IntN(len(side{}.opened)), m.path(), m.permissions()
	size := pick(m, 0, 1, m.IntN(100), blockSize, m.IntN(5*blockSize))
	data := []byte(strings.Repeat(string(rune('a'+m.IntN(26))), size))
	whence, sign, lock := m.IntN(3), pick(m, 1, 1, -1), Lock{Owner: OfOpenFile, Kind: LockKind(m.IntN(3))}
	flags := pick(m, os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_RDWR) | pick(m, 0, 0, 0, os.O_APPEND) |
		pick(m, 0, 0, os.O_CREATE, os.O_CREATE, os.O_CREATE|os.O_EXCL) | pick(m, 0, 0, 0, os.O_TRUNC)
	open := func(s *side) (any, error) {
		file, err := s.Open(nil, path, flags, permissions)
		if err == nil {
			must(0, s.Close(s.opened[slot]))
			s.opened[slot] = file
		}
		return nil, err
	}
	calls := []struct {
		name string
		call func(s *side, file Handle) (any, error)
	}{
		{fmt.Sprintf("open %s %#x %v", path, flags, permissions), func(s *side, _ Handle) (any, error) {
			return open(s)
		}},
		{fmt.Sprint("read ", size), func(s *side, file Handle) (any, error) {
			buffer := []byte(string(data))
			count, err := s.Read(nil, file, buffer)
			return checksum(string(buffer[:count])), err
		}},
		{fmt.Sprint("write ", size), func(s *side, file Handle) (any, error) { return s.Write(nil, file, data) }},
		{fmt.Sprint("seek ", sign*size, whence), func(s *side, file Handle) (any, error) {
			if must(s.Describe(file)).Mode.IsDir() { // where each file system has its own offsets
				return nil, nil
			}
			return s.Seek(file, int64(sign*size), whence)
		}},
		{fmt.Sprint("truncate ", size), func(s *side, file Handle) (any, error) {
			return nil, s.Truncate(file, int64(size))
		}},
		{"fstat", func(s *side, file Handle) (any, error) { return portable(must(s.Describe(file))), nil }},
		{fmt.Sprint("flock ", lock.Kind), func(s *side, file Handle) (any, error) { return nil, s.Lock(file, lock) }},
	}
	chosen := pick(m, calls...)
	return fmt.Sprintf("[%d] %s (or else %s)", slot, chosen.name, calls[0].name), func(s *side) (any, error) {
		if s.opened[slot] == 0 {
			return open(s)
		}
		return chosen.call(s, s.opened[slot])
	}
}
