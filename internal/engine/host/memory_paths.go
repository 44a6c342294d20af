package host

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"syscall"
)

// These are the [Paths] of a [memoryDisk]. Where a call has several faults, it reports the one that Linux would.

func (d *memoryDisk) Stat(path string, followLink bool) (Info, error) {
	at, err := d.find(path, followLink)
	if err != nil {
		return Info{}, err
	}
	return at.node.describe(), nil
}

func (d *memoryDisk) Access(path string, rights uint32) error {
	if rights > mayRead|mayWrite|maySearch {
		return syscall.EINVAL
	}
	at, err := d.find(path, true)
	if err != nil {
		return err
	}
	return at.node.permit(rights)
}

func (d *memoryDisk) Chmod(path string, permissions fs.FileMode) error {
	at, err := d.find(path, true)
	if err != nil {
		return err
	}
	return at.node.setPermissions(permissions)
}

func (d *memoryDisk) ReadLink(path string) (string, error) {
	at, err := d.find(path, false)
	switch {
	case err != nil:
		return "", err
	case !at.node.isLink():
		return "", syscall.EINVAL
	}
	return at.node.target, nil
}

func (d *memoryDisk) ReadDirectory(path string) ([]Entry, error) {
	directory, err := d.findDirectory(path, mayRead)
	if err != nil {
		return nil, err
	}
	listing, err := directory.list()
	entries := make([]Entry, len(listing))
	for i, entry := range listing {
		entries[i] = Entry{Name: entry.name, Type: entry.node.mode.Type()}
	}
	return entries, err
}

func (d *memoryDisk) ChangeDirectory(path string) error {
	directory, err := d.findDirectory(path, maySearch)
	if err == nil {
		left := d.current
		d.current = directory
		left.letGo()
	}
	return err
}

func (d *memoryDisk) RealPath(path string) (string, error) {
	at := place{node: d.current}
	if path != "." { // getcwd needs no rights
		var err error
		if at, err = d.find(path, true); err != nil {
			return "", err
		}
	}
	if at.node.isRemoved() {
		return "", syscall.ENOENT
	}
	if at.node.mode.IsDir() {
		at.directory, at.name = at.node.parent, at.node.name
	}
	names, length := []string{at.name}, 1+len(at.name)
	for above := at.directory; above != d.root; above = above.parent {
		names = append(names, above.name)
		length += 1 + len(above.name)
		if length > maxPathBytes {
			return "", syscall.ENAMETOOLONG
		}
	}
	slices.Reverse(names)
	return "/" + strings.Join(names, "/"), nil
}

// permitChange checks that the directory may gain or lose the name.
func (p place) permitChange() error {
	if p.directory.isRemoved() {
		return syscall.ENOENT
	}
	return p.directory.permit(mayWrite)
}

// permitNew checks that a file of some type may be given the name.
func (p place) permitNew(kind fs.FileMode) error {
	switch {
	case p.node != nil || !p.isEntry():
		return syscall.EEXIST
	case p.hasSlash && !kind.IsDir():
		return syscall.ENOENT
	}
	return p.permitChange()
}

// enter gives a node a name that [place.permitNew] has allowed.
func (d *memoryDisk) enter(at place, n *node) error {
	if d.names >= maxDiskNames {
		return syscall.ENOSPC
	}
	d.names++
	at.directory.add(at.name, n)
	at.directory.touch()
	n.changed = d.now()
	return nil
}

// erase takes away a name. Its file lives on for as long as it has another, or a handle.
func (d *memoryDisk) erase(at place) {
	d.names--
	at.directory.remove(at.name)
	at.directory.touch()
	at.node.changed = d.now()
	at.node.letGo()
}

// create makes an empty file of the type in the mode.
func (d *memoryDisk) create(at place, mode fs.FileMode) (*node, error) {
	if err := at.permitNew(mode); err != nil {
		return nil, err
	}
	n := d.newNode(mode, d.now())
	return n, d.enter(at, n)
}

func (d *memoryDisk) MakeDirectory(path string, permissions fs.FileMode) error {
	at, err := d.locate(path)
	if err == nil {
		_, err = d.create(at, fs.ModeDir|permissions&(fs.ModeSticky|fs.ModePerm)&^creationMask)
	}
	return err
}

func (d *memoryDisk) Symlink(target, path string) error {
	at, err := d.locate(path)
	if err := cmp.Or(checkLength(target), err); err != nil {
		return err
	}
	link, err := d.create(at, fs.ModeSymlink|fs.ModePerm)
	if err == nil {
		link.target = target
	}
	return err
}

func (d *memoryDisk) Link(existing, path string) error {
	from, fromErr := d.find(existing, false)
	to, toErr := d.locate(path)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	if err := to.permitNew(0); err != nil {
		return err
	}
	if from.node.mode.IsDir() {
		return syscall.EPERM
	}
	return d.enter(to, from.node)
}

// permitRemoval checks that the name may go, if it is that of a directory or if it is not.
func (p place) permitRemoval(ofDirectory bool) error {
	switch err := p.permitChange(); {
	case err != nil:
		return err
	case ofDirectory && !p.node.mode.IsDir():
		return syscall.ENOTDIR
	case !ofDirectory && p.node.mode.IsDir():
		return syscall.EISDIR
	}
	return nil
}

// checkEmpty passes anything but a directory that has entries.
func (n *node) checkEmpty() error {
	entries, err := n.list()
	if len(entries) > 0 {
		return syscall.ENOTEMPTY
	}
	return err
}

func (d *memoryDisk) Unlink(path string) error {
	at, err := d.locate(path)
	switch {
	case err != nil:
		return err
	case at.node == nil:
		return syscall.ENOENT
	case at.node.mode.IsDir() && (at.hasSlash || !at.isEntry()):
		return syscall.EISDIR
	case at.hasSlash:
		return syscall.ENOTDIR
	}
	if err := at.permitRemoval(false); err != nil {
		return err
	}
	d.erase(at)
	return nil
}

func (d *memoryDisk) RemoveDirectory(path string) error {
	at, err := d.locate(path)
	switch {
	case err != nil:
		return err
	case at.name == "":
		return syscall.EBUSY
	case at.name == ".":
		return syscall.EINVAL
	case at.name == "..":
		return syscall.ENOTEMPTY
	case at.node == nil:
		return syscall.ENOENT
	}
	if err := cmp.Or(at.permitRemoval(true), at.node.checkEmpty()); err != nil {
		return err
	}
	d.erase(at)
	return nil
}

func (d *memoryDisk) Rename(fromPath, toPath string) error {
	from, fromErr := d.locate(fromPath)
	to, toErr := d.locate(toPath)
	switch err := cmp.Or(fromErr, toErr); {
	case err != nil:
		return err
	case !from.isEntry() || !to.isEntry():
		return syscall.EBUSY
	case from.node == nil:
		return syscall.ENOENT
	case !from.node.mode.IsDir() && (from.hasSlash || to.hasSlash):
		return syscall.ENOTDIR
	case from.node.contains(to.directory):
		return syscall.EINVAL
	case to.node != nil && to.node.contains(from.directory):
		return syscall.ENOTEMPTY
	case from.node == to.node:
		return nil
	}
	if err := permitMove(from, to); err != nil {
		return err
	}
	if to.node != nil {
		d.erase(to)
	}
	from.directory.remove(from.name)
	to.directory.add(to.name, from.node)
	from.directory.touch()
	to.directory.touch()
	from.node.changed = d.now()
	return nil
}

func permitMove(from, to place) error {
	isDirectory := from.node.mode.IsDir()
	err := cmp.Or(from.permitChange(), to.permitChange())
	if err == nil && to.node != nil {
		err = to.permitRemoval(isDirectory)
	}
	if err == nil && isDirectory && from.directory != to.directory {
		err = from.node.permit(mayWrite) // its ".." changes
	}
	if err == nil && to.node != nil {
		err = to.node.checkEmpty()
	}
	return err
}
