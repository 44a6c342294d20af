package host

import (
	"io"
	"io/fs"
	"path"
	"syscall"
	"time"
)

// A shownFile is an open file or directory of a [workingFolder].
type shownFile struct {
	folder *workingFolder
	info   shownInfo
	file   *memoryFile
	unread []fs.DirEntry
}

func (f *shownFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (f *shownFile) Read(buffer []byte) (int, error) {
	f.folder.mutex.Lock()
	defer f.folder.mutex.Unlock()
	count, err := f.file.read(nil, buffer)
	if count == 0 && len(buffer) > 0 && err == nil {
		return 0, io.EOF
	}
	return count, err
}

func (f *shownFile) ReadDir(count int) ([]fs.DirEntry, error) {
	switch {
	case !f.info.IsDir():
		return nil, syscall.ENOTDIR
	case count > 0 && len(f.unread) == 0:
		return nil, io.EOF
	case count <= 0 || count > len(f.unread):
		count = len(f.unread)
	}
	entries := f.unread[:count:count]
	f.unread = f.unread[count:]
	return entries, nil
}

func (f *shownFile) Close() error {
	f.folder.mutex.Lock()
	defer f.folder.mutex.Unlock()
	return f.file.close()
}

// A shownInfo is an [Info] as an [fs.FileInfo].
type shownInfo struct {
	name string
	info Info
}

func infoToShow(name string, n *node) shownInfo { return shownInfo{path.Base(name), n.describe()} }

func (i shownInfo) Name() string       { return i.name }
func (i shownInfo) Size() int64        { return i.info.Size }
func (i shownInfo) Mode() fs.FileMode  { return i.info.Mode & (fs.ModeType | fs.ModePerm) }
func (i shownInfo) ModTime() time.Time { return i.info.Modified }
func (i shownInfo) IsDir() bool        { return i.info.Mode.IsDir() }
func (i shownInfo) Sys() any           { return i.info }
