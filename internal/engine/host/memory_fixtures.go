package host

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"syscall"
	"time"
)

// fixtureTime is a day before a sandbox's clock starts, so that whatever a program writes is newer.
var fixtureTime = time.Unix(fixedStart, 0).UTC().AddDate(0, 0, -1)

// A fixtureReader is an open fixture.
type fixtureReader struct {
	io.ReaderAt
	io.Closer
}

// hideCause keeps the host's paths, which its errors hold, out of the sandbox.
func hideCause(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return syscall.EACCES
	}
	return syscall.EIO
}

func (d *memoryDisk) newFixture(path string, mode fs.FileMode) *node {
	n := d.newNode(mode, fixtureTime)
	n.fixture, n.isUnlisted = path, mode.IsDir()
	return n
}

// listFixtures gives a directory its entries. It leaves out devices, FIFOs and sockets, which would lead to the host.
func (n *node) listFixtures() error {
	listing, err := fs.ReadDir(n.disk.fixtures, n.fixture)
	if err != nil {
		return hideCause(err)
	}
	var found []namedNode
	for _, entry := range listing {
		if entry.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 {
			continue
		}
		child, err := n.disk.describeFixture(path.Join(n.fixture, entry.Name()), entry)
		if err != nil {
			return hideCause(err)
		}
		found = append(found, namedNode{entry.Name(), child})
	}
	for _, entry := range found {
		n.add(entry.name, entry.node)
	}
	n.isUnlisted = false
	return nil
}

func (d *memoryDisk) describeFixture(path string, entry fs.DirEntry) (*node, error) {
	info, err := entry.Info()
	if err != nil {
		return nil, err
	}
	n := d.newFixture(path, entry.Type()|permissionsOfFixture(info))
	switch {
	case n.isLink():
		n.target, err = fs.ReadLink(d.fixtures, path)
	case n.mode.IsRegular():
		n.contents.size, n.contents.kept = info.Size(), info.Size()
	}
	return n, err
}

// permissionsOfFixture keeps those of a real file. One that no system is behind, as in an [embed.FS]
// or a [testing/fstest.MapFS], gets the usual ones too: it says that it is read-only, or says nothing.
func permissionsOfFixture(info fs.FileInfo) fs.FileMode {
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return fs.ModePerm
	case info.Sys() != nil:
		return info.Mode().Perm()
	case info.IsDir():
		return info.Mode().Perm() | 0o755
	}
	return info.Mode().Perm() | 0o644
}

// readFixture fills the buffer, or fails: the fixture may have shrunk since it was listed.
func (n *node) readFixture(buffer []byte, offset int64) error {
	if len(buffer) == 0 {
		return nil
	}
	if err := n.openFixture(); err != nil {
		return err
	}
	if count, err := n.contents.reader.ReadAt(buffer, offset); count < len(buffer) {
		return hideCause(err)
	}
	return nil
}

func (n *node) openFixture() error {
	if n.contents.reader != nil {
		return nil
	}
	opened, err := n.disk.fixtures.Open(n.fixture)
	if err != nil {
		return hideCause(err)
	}
	reader, canSkip := opened.(io.ReaderAt)
	if !canSkip { // as in a zip file
		data, err := io.ReadAll(io.LimitReader(opened, n.contents.kept))
		if err != nil {
			_ = opened.Close() // the first error says more
			return hideCause(err)
		}
		reader = bytes.NewReader(data)
	}
	n.contents.reader = &fixtureReader{reader, opened}
	return nil
}

func (n *node) closeFixture() {
	if n.contents.reader != nil {
		_ = n.contents.reader.Close() // it was only read
		n.contents.reader = nil
	}
}
