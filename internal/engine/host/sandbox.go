package host

import (
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// memoryFileBytes bounds the size of all a sandbox's temporary files together.
const memoryFileBytes = 64 << 20

// A noDisk is an empty root directory that cannot be changed, and temporary files in memory.
type noDisk struct {
	used int64  // bytes, in all the files
	made uint64 // how many files so far, which gives each its inode
}

func (*noDisk) open(_ <-chan struct{}, _ string, flags int, _ fs.FileMode) (file, error) {
	if flags&os.O_CREATE != 0 {
		return nil, syscall.EACCES
	}
	return nil, syscall.ENOENT
}

func (d *noDisk) temporary() (file, error) {
	d.made++
	return &memoryFile{disk: d, inode: d.made, permissions: 0o600}, nil
}

func (*noDisk) Stat(string, bool) (Info, error)         { return Info{}, syscall.ENOENT }
func (*noDisk) Access(string, uint32) error             { return syscall.ENOENT }
func (*noDisk) Chmod(string, fs.FileMode) error         { return syscall.ENOENT }
func (*noDisk) Unlink(string) error                     { return syscall.ENOENT }
func (*noDisk) Rename(_, _ string) error                { return syscall.ENOENT }
func (*noDisk) Link(_, _ string) error                  { return syscall.ENOENT }
func (*noDisk) Symlink(_, _ string) error               { return syscall.EACCES }
func (*noDisk) ReadLink(string) (string, error)         { return "", syscall.ENOENT }
func (*noDisk) MakeDirectory(string, fs.FileMode) error { return syscall.EACCES }
func (*noDisk) RemoveDirectory(string) error            { return syscall.ENOENT }
func (*noDisk) ReadDirectory(string) ([]Entry, error)   { return nil, syscall.ENOENT }
func (*noDisk) ChangeDirectory(string) error            { return syscall.ENOENT }

func (*noDisk) RealPath(path string) (string, error) {
	if path == "." {
		return "/", nil
	}
	return "", syscall.ENOENT
}

type memoryFile struct {
	disk        *noDisk
	inode       uint64
	data        []byte
	position    int64
	permissions fs.FileMode
}

func (f *memoryFile) size() int64 { return int64(len(f.data)) }

func (f *memoryFile) read(_ <-chan struct{}, buffer []byte) (int, error) {
	count := copy(buffer, f.data[min(f.position, f.size()):])
	f.position += int64(count)
	return count, nil
}

func (f *memoryFile) write(_ <-chan struct{}, data []byte) (int, error) {
	if len(data) == 0 {
		return 0, nil
	}
	if f.position > memoryFileBytes {
		return 0, syscall.ENOSPC
	}
	if err := f.truncate(max(f.size(), f.position+int64(len(data)))); err != nil {
		return 0, err
	}
	f.position += int64(copy(f.data[f.position:], data))
	return len(data), nil
}

func (f *memoryFile) seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += f.position
	case io.SeekEnd:
		offset += f.size()
	}
	if offset < 0 {
		return 0, syscall.EINVAL
	}
	f.position = offset
	return offset, nil
}

func (f *memoryFile) truncate(size int64) error {
	growth := size - f.size()
	switch {
	case size < 0:
		return syscall.EINVAL
	case growth > memoryFileBytes-f.disk.used:
		return syscall.ENOSPC
	case growth < 0:
		f.data = append([]byte(nil), f.data[:size]...) // a copy, so that the rest is given back
	case size > int64(cap(f.data)):
		// Double the capacity: append grows a large slice so slowly that it leaves five times the file as garbage.
		capacity := min(max(size, 2*f.size()), memoryFileBytes)
		f.data = append(make([]byte, 0, capacity), f.data...)[:size]
	default:
		f.data = f.data[:size] // nothing has been stored past the end, so these are zeros
	}
	f.disk.used += growth
	return nil
}

func (f *memoryFile) describe() (Info, error) {
	start := time.Unix(fixedStart, 0)
	return Info{
		Mode: f.permissions, Size: f.size(), Sectors: sectorsFor(f.size()),
		Accessed: start, Modified: start, Changed: start,
		Inode: f.inode, User: fixedUser, Group: fixedUser,
	}, nil
}

func (f *memoryFile) setPermissions(permissions fs.FileMode) error {
	f.permissions = permissions
	return nil
}

func (*memoryFile) readiness() Readiness  { return alwaysReady }
func (*memoryFile) readsAtOnce() bool     { return true }
func (*memoryFile) writesAtOnce(int) bool { return true }
func (*memoryFile) systemFile() *os.File  { return nil }
func (*memoryFile) sync() error           { return nil }
func (*memoryFile) isTerminal() bool      { return false }
func (f *memoryFile) close() error        { return f.truncate(0) }

// sectorsFor is what a file of some size takes, where no file system can be asked.
func sectorsFor(size int64) int64 {
	const blockSize, sectorSize = 4096, 512
	return (size + blockSize - 1) / blockSize * (blockSize / sectorSize)
}
