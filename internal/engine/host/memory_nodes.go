package host

import (
	"io/fs"
	"slices"
	"strings"
	"syscall"
	"time"
)

const superuser = 0

// The rights of [Paths.Access].
const (
	mayRead   = 4
	mayWrite  = 2
	maySearch = 1
)

// A node is a regular file, a directory or a symbolic link of a [memoryDisk], apart from its names.
type node struct {
	disk                       *memoryDisk
	inode                      uint64
	mode                       fs.FileMode
	owner                      uint32
	created, modified, changed time.Time
	names                      int    // how many entries lead to it
	fixture                    string // its path in the fixtures, if it is one

	contents contents      // of a regular file
	opened   []*memoryFile // the handles on it
	target   string        // of a link

	// Of a directory:
	entries    []namedNode // sorted by name
	isUnlisted bool        // the entries have yet to be read from the fixtures
	parent     *node
	name       string // in the parent
}

type namedNode struct {
	name string
	node *node
}

func (d *memoryDisk) newNode(mode fs.FileMode, at time.Time) *node {
	d.lastInode++
	return &node{disk: d, inode: d.lastInode, mode: mode, owner: fixedUser, created: at, modified: at, changed: at}
}

func (n *node) isLink() bool { return n != nil && n.mode&fs.ModeSymlink != 0 }

// isRemoved reports whether the node has lost its last name. The root never had one.
func (n *node) isRemoved() bool { return n.names == 0 && n != n.disk.root }

func (n *node) permit(rights uint32) error {
	granted := uint32(n.mode)
	if n.owner == fixedUser {
		granted >>= 6
	}
	if granted&rights != rights {
		return syscall.EACCES
	}
	return nil
}

func (n *node) setPermissions(permissions fs.FileMode) error {
	if n.owner != fixedUser {
		return syscall.EPERM
	}
	n.mode, n.changed = n.mode.Type()|permissions&^fs.ModeType, n.disk.now()
	return nil
}

func (n *node) touch() { n.modified, n.changed = n.disk.now(), n.disk.now() }

func (n *node) describe() Info {
	const device = 1
	info := Info{
		Mode: n.mode, Size: n.contents.size, Sectors: sectorsFor(n.contents.size),
		Accessed: n.created, Modified: n.modified, Changed: n.changed,
		Device: device, Inode: n.inode, Links: uint64(n.names), User: n.owner, Group: n.owner,
	}
	switch {
	case n.isLink():
		info.Size = int64(len(n.target))
	case n.mode.IsDir() && !n.isRemoved():
		info.Size, info.Sectors = blockSize, sectorsFor(blockSize)
		info.Links = 2 + n.countSubdirectories() // its name, its ".", and the ".." of each of those
	}
	return info
}

func (n *node) countSubdirectories() (count uint64) {
	entries, _ := n.list() // a fixture that cannot be listed can still be described
	for _, entry := range entries {
		if entry.node.mode.IsDir() {
			count++
		}
	}
	return count
}

// list returns a directory's entries.
func (n *node) list() ([]namedNode, error) {
	if n.isUnlisted {
		if err := n.listFixtures(); err != nil {
			return nil, err
		}
	}
	return n.entries, nil
}

func (n *node) search(name string) (index int, isThere bool) {
	return slices.BinarySearchFunc(n.entries, name, func(entry namedNode, name string) int {
		return strings.Compare(entry.name, name)
	})
}

// child returns nil, and no error, if the directory has no such name.
func (n *node) child(name string) (*node, error) {
	switch {
	case name == ".":
		return n, nil
	case name == "..":
		return n.parent, nil
	case len(name) > maxNameBytes:
		return nil, syscall.ENAMETOOLONG
	}
	entries, err := n.list()
	if index, isThere := n.search(name); isThere {
		return entries[index].node, nil
	}
	return nil, err
}

// add takes a name that the directory lacks.
func (n *node) add(name string, child *node) {
	name = strings.Clone(name) // or it would keep alive the path that it is part of
	index, _ := n.search(name)
	n.entries = slices.Insert(n.entries, index, namedNode{name, child})
	child.names++
	if child.mode.IsDir() {
		child.parent, child.name = n, name
	}
}

// remove takes a name that the directory has.
func (n *node) remove(name string) {
	index, _ := n.search(name)
	n.entries[index].node.names--
	n.entries = slices.Delete(n.entries, index, index+1)
	if len(n.entries) < cap(n.entries)/4 { // or emptied directories would hold memory that no bound counts
		n.entries = append([]namedNode(nil), n.entries...)
	}
}

// contains reports whether a directory is this node, or lies under it.
func (n *node) contains(directory *node) bool {
	for directory != n && directory != n.disk.root && directory != nil {
		directory = directory.parent
	}
	return directory == n
}

// letGo gives back what the node holds, as far as its handles and names are gone.
func (n *node) letGo() {
	if len(n.opened) == 0 {
		n.closeFixture()
	}
	if !n.isRemoved() {
		return
	}
	if n != n.disk.current { // from which ".." still works
		n.parent = nil // or one handle could hold on to a long chain of removed directories
	}
	if len(n.opened) == 0 {
		n.shorten(0)
	}
}
