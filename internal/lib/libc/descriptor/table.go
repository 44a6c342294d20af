// Package descriptor is a process's table of file descriptors, which stdio and
// the POSIX calls share.
package descriptor

import (
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// Limit is one more than the highest descriptor.
const Limit = 1024

// lastStandard is the descriptor of stderr.
const lastStandard = 2

// IsStandard reports whether a descriptor is 0, 1 or 2, which no program needs to close.
func IsStandard(descriptor int32) bool { return 0 <= descriptor && descriptor <= lastStandard }

// A Table maps descriptors to open files.
type Table struct {
	process *guest.Process
	slots   []slot
}

type slot struct {
	file        *File // nil if free
	closeOnExec bool
	opening     guest.Opening // none for a standard descriptor, or one that is claimed
}

var tables = guest.NewState(func(p *guest.Process) *Table {
	t := &Table{process: p}
	t.place(0, t.hostFile("<stdin>", host.Stdin, os.O_RDONLY))
	t.place(1, t.hostFile("<stdout>", host.Stdout, os.O_WRONLY))
	t.place(2, t.hostFile("<stderr>", host.Stderr, os.O_WRONLY))
	return t
})

// Of returns a process's table.
func Of(p *guest.Process) *Table { return tables.Of(p) }

// File returns what a descriptor names.
func (t *Table) File(descriptor int32) (*File, error) {
	if descriptor < 0 || int(descriptor) >= len(t.slots) || t.slots[descriptor].file == nil {
		return nil, errno.EBADF
	}
	return t.slots[descriptor].file, nil
}

// IsShown reports whether a file is standard output or standard error.
func (t *Table) IsShown(file *File) bool {
	const stdout, stderr = 1, 2
	return t.slots[stdout].file == file || t.slots[stderr].file == file
}

// CloseOnExec returns where an open descriptor keeps its FD_CLOEXEC.
func (t *Table) CloseOnExec(descriptor int32) *bool { return &t.slots[descriptor].closeOnExec }

// Claim leaves the closing of an open descriptor to a stream or a directory, which is listed in its place.
// It returns the name of the file, for reports.
func (t *Table) Claim(descriptor int32) (name string) {
	claimed := &t.slots[descriptor]
	t.process.NoteClosed(claimed.opening)
	claimed.opening = 0
	return claimed.file.name
}

func (t *Table) firstFree(from int32) (int32, error) {
	for descriptor := from; descriptor < Limit; descriptor++ {
		if _, err := t.File(descriptor); err != nil {
			return descriptor, nil
		}
	}
	return -1, errno.EMFILE
}

func (t *Table) place(descriptor int32, file *File) {
	for int(descriptor) >= len(t.slots) {
		t.slots = append(t.slots, slot{})
	}
	t.slots[descriptor] = slot{file: file}
	if !IsStandard(descriptor) {
		t.slots[descriptor].opening = t.process.NoteOpened(file.name)
	}
	file.references++
	file.mirrors = mirrorSets.Of(t.process)
}

// adopt opens a file only once there is a descriptor for it.
func (t *Table) adopt(name string, flags int, open func() (host.Handle, error)) (int32, error) {
	descriptor, err := t.firstFree(0)
	if err != nil {
		return -1, err
	}
	handle, err := open()
	if err != nil {
		return -1, err
	}
	t.place(descriptor, t.hostFile(name, handle, flags))
	return descriptor, nil
}

// descriptorNamed returns the descriptor that a path such as /dev/fd/3 stands for.
// The host cannot be asked, since it numbers its descriptors differently from the program.
func descriptorNamed(path string) (descriptor int32, isDescriptor bool) {
	if standard := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, path); standard >= 0 {
		return int32(standard), true
	}
	for _, folder := range []string{"/dev/fd/", "/proc/self/fd/"} {
		if digits, isInFolder := strings.CutPrefix(path, folder); isInFolder {
			number, err := strconv.ParseInt(digits, 10, 32)
			return int32(number), err == nil
		}
	}
	return 0, false
}

// Open opens a file with the flags of [os.OpenFile].
func (t *Table) Open(path string, flags int, permissions fs.FileMode) (int32, error) {
	if named, isDescriptor := descriptorNamed(path); isDescriptor {
		// Any other is left to the host: irrun may have inherited it, as from a shell's <(command).
		if _, err := t.File(named); err == nil || named <= lastStandard {
			return t.Duplicate(named, 0)
		}
	}
	p := t.process
	descriptor, err := signals.Restarting(p, func() (int32, error) {
		open := func() (host.Handle, error) { return p.Host.Open(p.Done(), path, flags, permissions) }
		return t.adopt(path, flags, open)
	})
	if err != nil {
		return -1, err
	}
	file := t.slots[descriptor].file
	file.Path, _ = p.Host.RealPath(path) // absolute, so that it is still right after a chdir
	if flags&os.O_TRUNC != 0 {
		_ = file.mirrors.followSize(file) // there is nothing to read, and so nothing to fail
	}
	return descriptor, nil
}

// Temporary opens an empty file that has no name.
func (t *Table) Temporary() (int32, error) {
	return t.adopt("<temporary file>", os.O_RDWR, t.process.Host.Temporary)
}

// Duplicate gives a file one more descriptor: the first free one from lowest up.
func (t *Table) Duplicate(original, lowest int32) (int32, error) {
	if _, err := t.File(original); err != nil {
		return -1, err
	}
	if lowest < 0 || lowest >= Limit {
		return -1, errno.EINVAL
	}
	descriptor, err := t.firstFree(lowest)
	if err != nil {
		return -1, err
	}
	return descriptor, t.Replace(original, descriptor)
}

// Replace makes a descriptor name the same file as the original, as dup2 does.
func (t *Table) Replace(original, descriptor int32) error {
	file, err := t.File(original)
	switch {
	case err != nil || descriptor < 0 || descriptor >= Limit:
		return errno.EBADF
	case descriptor != original:
		_, notOpen := t.File(descriptor)
		wasClaimed := notOpen == nil && t.slots[descriptor].opening == 0
		_ = t.Release(descriptor) // it need not be open
		t.place(descriptor, file)
		if wasClaimed { // its stream goes on with the new file
			t.Claim(descriptor)
		}
	}
	return nil
}

// Release frees a descriptor, and closes its file if no other names it.
func (t *Table) Release(descriptor int32) error {
	file, err := t.File(descriptor)
	if err != nil {
		return err
	}
	t.process.NoteClosed(t.slots[descriptor].opening)
	t.slots[descriptor] = slot{}
	return file.release()
}

// Close implements [guest.Closer].
func (t *Table) Close(*guest.Process) {
	for descriptor := range t.slots {
		_ = t.Release(int32(descriptor)) // the program is no longer there to be told
	}
}
