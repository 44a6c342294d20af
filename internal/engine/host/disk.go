package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A disk is the real file system, with a working directory of its own.
type disk struct {
	directory string // empty while it is the Go process's
}

// resolve does not clean the path: ".." after a link means the parent of its target.
func (d *disk) resolve(path string) string {
	if d.directory == "" || path == "" || filepath.IsAbs(path) {
		return path
	}
	return d.directory + string(filepath.Separator) + path
}

// A diskFile is a file that the program opened.
type diskFile struct {
	stream
	removeOnClose bool
}

func newDiskFile(opened *os.File) *diskFile {
	f := &diskFile{stream: stream{reader: opened, writer: opened}}
	f.reveal(opened)
	return f
}

func (f *diskFile) close() error {
	err := f.backing.Close()
	if err == nil && f.removeOnClose {
		return os.Remove(f.backing.Name())
	}
	return err
}

func (d *disk) open(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (file, error) {
	opened, err := openOrGiveUp(done, d.resolve(path), flags, permissions)
	if err != nil {
		return nil, err
	}
	return newDiskFile(opened), nil
}

// openOrGiveUp exists because opening a FIFO waits for its other end.
func openOrGiveUp(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (*os.File, error) {
	if done == nil {
		return os.OpenFile(path, flags, permissions)
	}
	var opened *os.File
	result := make(chan error)
	go func() {
		var err error
		opened, err = os.OpenFile(path, flags, permissions)
		select {
		case result <- err:
		case <-done:
			_ = opened.Close() // nobody is left to tell
		}
	}()
	select {
	case err := <-result:
		return opened, err
	case <-done:
		return nil, syscall.EINTR
	}
}

func (*disk) temporary() (file, error) {
	opened, err := os.CreateTemp("", "irrun")
	if err != nil {
		return nil, err
	}
	f := newDiskFile(opened)
	if err := os.Remove(opened.Name()); err != nil { // Windows keeps the name of an open file
		f.removeOnClose = true
	}
	return f, nil
}

func infoOrError(file fs.FileInfo, err error) (Info, error) {
	if err != nil {
		return Info{}, err
	}
	return infoOf(file), nil
}

func (d *disk) Stat(path string, followLink bool) (Info, error) {
	if followLink {
		return infoOrError(os.Stat(d.resolve(path)))
	}
	return infoOrError(os.Lstat(d.resolve(path)))
}

func (d *disk) Access(path string, rights uint32) error { return access(d.resolve(path), rights) }
func (d *disk) Unlink(path string) error                { return syscall.Unlink(d.resolve(path)) }
func (d *disk) Rename(from, to string) error            { return rename(d.resolve(from), d.resolve(to)) }
func (d *disk) RemoveDirectory(path string) error       { return syscall.Rmdir(d.resolve(path)) }

func (d *disk) Link(existing, path string) error {
	return os.Link(d.resolve(existing), d.resolve(path))
}

func (d *disk) Symlink(target, path string) error    { return os.Symlink(target, d.resolve(path)) }
func (d *disk) ReadLink(path string) (string, error) { return os.Readlink(d.resolve(path)) }

func (d *disk) Chmod(path string, permissions fs.FileMode) error {
	return os.Chmod(d.resolve(path), permissions)
}

func (d *disk) MakeDirectory(path string, permissions fs.FileMode) error {
	return os.Mkdir(d.resolve(path), permissions)
}

func (d *disk) ReadDirectory(path string) ([]Entry, error) {
	listing, err := os.ReadDir(d.resolve(path))
	entries := make([]Entry, len(listing))
	for i, entry := range listing {
		entries[i] = Entry{Name: entry.Name(), Type: entry.Type()}
	}
	return entries, err
}

func (d *disk) ChangeDirectory(path string) error {
	if path == "" {
		return syscall.ENOENT
	}
	if _, err := d.Stat(path+"/.", true); err != nil { // only a directory that may be entered has a "."
		return err
	}
	directory, err := d.RealPath(path)
	if err == nil {
		d.directory = directory
	}
	return err
}

func (d *disk) RealPath(path string) (string, error) {
	if _, err := d.Stat(path, true); err != nil {
		return "", err
	}
	from := *d
	if from.directory == "" {
		directory, err := os.Getwd()
		if err != nil {
			return "", err
		}
		from.directory = directory
	}
	return filepath.EvalSymlinks(from.resolve(path))
}
