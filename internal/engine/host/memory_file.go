package host

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// A memoryFile is an open file of a [memoryDisk].
type memoryFile struct {
	node     *node
	rights   uint32
	appends  bool
	position int64
	lock     LockKind // as flock takes it
}

func rightsFor(flags int) uint32 {
	switch flags & (os.O_WRONLY | os.O_RDWR) {
	case os.O_RDONLY:
		return mayRead
	case os.O_WRONLY:
		return mayWrite
	}
	return mayRead | mayWrite
}

func (n *node) open(flags int) *memoryFile {
	f := &memoryFile{node: n, rights: rightsFor(flags), appends: flags&os.O_APPEND != 0}
	n.opened = append(n.opened, f)
	return f
}

func (d *memoryDisk) temporary() (file, error) { return d.newNode(0o600, d.now()).open(os.O_RDWR), nil }

func (d *memoryDisk) open(_ <-chan struct{}, path string, flags int, permissions fs.FileMode) (file, error) {
	at, err := d.locateToOpen(path, flags)
	if err != nil {
		return nil, err
	}
	if at.node == nil {
		at.node, err = d.create(at, permissions&^fs.ModeType&^creationMask)
	} else {
		err = at.node.prepareToOpen(flags)
	}
	if err != nil {
		return nil, err
	}
	return at.node.open(flags), nil
}

// locateToOpen returns a free name only under O_CREAT. That may be where a dangling link leads.
func (d *memoryDisk) locateToOpen(path string, flags int) (place, error) {
	if flags&os.O_CREATE == 0 {
		return d.find(path, true)
	}
	l := &lookup{disk: d}
	at, err := l.locate(d.current, path)
	for ; err == nil; at, err = l.follow(at) {
		switch {
		case at.hasSlash && at.isEntry():
			return at, syscall.EISDIR
		case at.node != nil && flags&os.O_EXCL != 0:
			return at, syscall.EEXIST
		case !at.node.isLink():
			return at, nil
		}
	}
	return at, err
}

func (n *node) prepareToOpen(flags int) error {
	rights, truncates := rightsFor(flags), flags&os.O_TRUNC != 0
	if truncates {
		rights |= mayWrite
	}
	if n.mode.IsDir() && (rights&mayWrite != 0 || flags&os.O_CREATE != 0) {
		return syscall.EISDIR
	}
	switch err := n.permit(rights); {
	case err != nil:
		return err
	case truncates:
		return n.resize(0)
	case n.contents.kept > 0:
		return n.openFixture() // now, since a program is likelier to check its open than its reads
	}
	return nil
}

func (f *memoryFile) read(_ <-chan struct{}, buffer []byte) (int, error) {
	switch {
	case f.rights&mayRead == 0:
		return 0, syscall.EBADF
	case f.node.mode.IsDir():
		return 0, syscall.EISDIR
	}
	count, err := f.node.readAt(buffer, f.position)
	f.position += int64(count)
	return count, err
}

func (f *memoryFile) write(_ <-chan struct{}, data []byte) (int, error) {
	switch {
	case len(data) == 0:
		return 0, nil
	case f.rights&mayWrite == 0:
		return 0, syscall.EBADF
	case f.appends:
		f.position = f.node.contents.size
	}
	count, err := f.node.writeAt(data, f.position)
	f.position += int64(count)
	f.node.touch()
	return count, err
}

func (f *memoryFile) seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += f.position
	case io.SeekEnd:
		offset += f.node.contents.size
	}
	if offset < 0 {
		return 0, syscall.EINVAL
	}
	f.position = offset
	return offset, nil
}

func (f *memoryFile) truncate(size int64) error {
	if size < 0 || f.rights&mayWrite == 0 {
		return syscall.EINVAL
	}
	return f.node.resize(size)
}

// setLock drops the old lock even if the new one is refused, as flock does.
func (f *memoryFile) setLock(kind LockKind) error {
	f.lock = Unlocked
	hinders := func(other *memoryFile) bool {
		return other.lock == Exclusive || other.lock == Shared && kind == Exclusive
	}
	if kind != Unlocked && slices.ContainsFunc(f.node.opened, hinders) {
		return syscall.EAGAIN
	}
	f.lock = kind
	return nil
}

func (f *memoryFile) close() error {
	f.node.opened = slices.DeleteFunc(f.node.opened, func(other *memoryFile) bool { return other == f })
	f.node.letGo()
	return nil
}

func (f *memoryFile) setPermissions(permissions fs.FileMode) error {
	return f.node.setPermissions(permissions)
}

func (f *memoryFile) describe() (Info, error) { return f.node.describe(), nil }
func (*memoryFile) readiness() Readiness      { return alwaysReady }
func (*memoryFile) readsAtOnce() bool         { return true }
func (*memoryFile) writesAtOnce(int) bool     { return true }
func (*memoryFile) systemFile() *os.File      { return nil }
func (*memoryFile) sync() error               { return nil }
func (*memoryFile) isTerminal() bool          { return false }
