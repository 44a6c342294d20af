package host

import (
	"strings"
	"syscall"
)

// Linux's limits.
const (
	maxNameBytes = 255
	maxPathBytes = 4095
	maxLinks     = 40 // that one lookup follows
)

// A place is where a path leads: a name in a directory, which may be free.
type place struct {
	directory *node
	name      string // empty for the root
	node      *node  // nil if the name is free
	hasSlash  bool   // the path ends in one, and so asks for a directory
}

// isEntry is false for the root, "." and "..", which cannot be made, moved or removed.
func (p place) isEntry() bool { return p.name != "" && p.name != "." && p.name != ".." }

// A lookup resolves one path.
type lookup struct {
	disk     *memoryDisk
	followed int // how many links
}

func checkLength(path string) error {
	switch {
	case path == "":
		return syscall.ENOENT
	case len(path) > maxPathBytes:
		return syscall.ENAMETOOLONG
	}
	return nil
}

// locate follows every link on the way, but not one that the path ends in.
func (l *lookup) locate(from *node, path string) (place, error) {
	if err := checkLength(path); err != nil {
		return place{}, err
	}
	if path[0] == '/' {
		from = l.disk.root
	}
	at := place{directory: from, node: from}
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		at.hasSlash = true
		passed, err := l.arrive(at, true)
		if err != nil {
			return place{}, err
		}
		if err := passed.node.permit(maySearch); err != nil {
			return place{}, err
		}
		child, err := passed.node.child(name)
		if err != nil {
			return place{}, err
		}
		at = place{directory: passed.node, name: name, node: child}
	}
	at.hasSlash = strings.HasSuffix(path, "/")
	return at, nil
}

// follow goes from a link to where its target leads, which may be another link.
func (l *lookup) follow(link place) (place, error) {
	l.followed++
	if l.followed > maxLinks {
		return place{}, syscall.ELOOP
	}
	next, err := l.locate(link.directory, link.node.target)
	next.hasSlash = next.hasSlash || link.hasSlash
	return next, err
}

// arrive wants a file at the place. A slash has a link followed in any case.
func (l *lookup) arrive(at place, followLink bool) (_ place, err error) {
	for err == nil && at.node.isLink() && (followLink || at.hasSlash) {
		at, err = l.follow(at)
	}
	switch {
	case err != nil:
	case at.node == nil:
		err = syscall.ENOENT
	case at.hasSlash && !at.node.mode.IsDir():
		err = syscall.ENOTDIR
	}
	return at, err
}

// locate is for the calls that work on a name.
func (d *memoryDisk) locate(path string) (place, error) {
	return (&lookup{disk: d}).locate(d.current, path)
}

// find is for the calls that work on a file, which must exist.
func (d *memoryDisk) find(path string, followLink bool) (place, error) {
	l := &lookup{disk: d}
	at, err := l.locate(d.current, path)
	if err != nil {
		return place{}, err
	}
	return l.arrive(at, followLink)
}

// findDirectory also wants some rights to it.
func (d *memoryDisk) findDirectory(path string, rights uint32) (*node, error) {
	at, err := d.find(path, true)
	switch {
	case err != nil:
		return nil, err
	case !at.node.mode.IsDir():
		return nil, syscall.ENOTDIR
	}
	return at.node, at.node.permit(rights)
}
