package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// A file is what a handle names.
type file interface {
	read(done <-chan struct{}, buffer []byte) (int, error)
	write(done <-chan struct{}, data []byte) (int, error)
	// These two are true only if the transfer is sure not to wait.
	readsAtOnce() bool
	writesAtOnce(size int) bool
	seek(offset int64, whence int) (int64, error)
	truncate(size int64) error
	setPermissions(permissions fs.FileMode) error
	sync() error
	readiness() Readiness
	describe() (Info, error)
	isTerminal() bool
	// systemFile returns the operating system's file, or nil if there is none or a sandbox hides it.
	systemFile() *os.File
	close() error
}

// A storage is where files come from.
type storage interface {
	open(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (file, error)
	temporary() (file, error)
}

// handles implements [Files].
type handles struct {
	storage storage
	open    map[Handle]file
	last    Handle
}

func newHandles(config Config, storage storage) *handles {
	return &handles{storage: storage, last: Stderr, open: map[Handle]file{
		Stdin:  borrow(config.Stdin, nil, config.System),
		Stdout: borrow(nil, config.Stdout, config.System),
		Stderr: borrow(nil, config.Stderr, config.System),
	}}
}

func (h *handles) add(opened file, err error) (Handle, error) {
	if err != nil {
		return -1, err
	}
	h.last++
	h.open[h.last] = opened
	return h.last, nil
}

func (h *handles) file(handle Handle) file {
	if found, ok := h.open[handle]; ok {
		return found
	}
	return closedFile{}
}

func (h *handles) Open(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (Handle, error) {
	if path == "/dev/null" { // every host has one, since it reaches nothing
		return h.add(&stream{}, nil)
	}
	return h.add(h.storage.open(done, path, flags, permissions))
}

func (h *handles) Temporary() (Handle, error) { return h.add(h.storage.temporary()) }

func (h *handles) Read(done <-chan struct{}, handle Handle, buffer []byte) (int, error) {
	if len(buffer) == 0 {
		return 0, nil
	}
	count, err := h.file(handle).read(done, buffer)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return count, err
}

func (h *handles) Write(done <-chan struct{}, handle Handle, data []byte) (int, error) {
	return h.file(handle).write(done, data)
}

func (h *handles) Seek(handle Handle, offset int64, whence int) (int64, error) {
	return h.file(handle).seek(offset, whence)
}

func (h *handles) SetPermissions(handle Handle, permissions fs.FileMode) error {
	return h.file(handle).setPermissions(permissions)
}

// SetOwner can only confirm the owner of a file that is not the system's.
func (h *handles) SetOwner(handle Handle, user, group int) error {
	if opened := h.file(handle).systemFile(); opened != nil {
		return opened.Chown(user, group)
	}
	info, err := h.file(handle).describe()
	changesUser := user != -1 && user != int(info.User)
	changesGroup := group != -1 && group != int(info.Group)
	if err == nil && (changesUser || changesGroup) {
		return syscall.EPERM
	}
	return err
}

func (h *handles) Readiness(handle Handle) Readiness        { return h.file(handle).readiness() }
func (h *handles) Truncate(handle Handle, size int64) error { return h.file(handle).truncate(size) }
func (h *handles) Sync(handle Handle) error                 { return h.file(handle).sync() }
func (h *handles) Describe(handle Handle) (Info, error)     { return h.file(handle).describe() }
func (h *handles) IsTerminal(handle Handle) bool            { return h.file(handle).isTerminal() }

func (h *handles) Close(handle Handle) error {
	if Stdin <= handle && handle <= Stderr {
		return nil
	}
	defer delete(h.open, handle)
	return h.file(handle).close()
}

// A closedFile stands for a handle that is not open.
type closedFile struct{}

func (closedFile) read(<-chan struct{}, []byte) (int, error)  { return 0, syscall.EBADF }
func (closedFile) write(<-chan struct{}, []byte) (int, error) { return 0, syscall.EBADF }
func (closedFile) readsAtOnce() bool                          { return true }
func (closedFile) writesAtOnce(int) bool                      { return true }
func (closedFile) systemFile() *os.File                       { return nil }
func (closedFile) seek(int64, int) (int64, error)             { return 0, syscall.EBADF }
func (closedFile) truncate(int64) error                       { return syscall.EBADF }
func (closedFile) setPermissions(fs.FileMode) error           { return syscall.EBADF }
func (closedFile) readiness() Readiness                       { return alwaysReady }
func (closedFile) sync() error                                { return syscall.EBADF }
func (closedFile) describe() (Info, error)                    { return Info{}, syscall.EBADF }
func (closedFile) isTerminal() bool                           { return false }
func (closedFile) close() error                               { return syscall.EBADF }
