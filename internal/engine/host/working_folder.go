package host

import (
	"cmp"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// WorkingFolderOf returns the folder that a host made of [Config.Files], or nil if it made none.
// It shows the folder as it is when it is read, which must not be while the program runs.
//
// It is safe to copy to a real disk. No link in it leads out of it, and no file has more than the nine permissions.
// Those do not hinder reading. The Sys of a file's description is an [Info], whose inode tells hard links.
func WorkingFolderOf(h Host) fs.FS {
	if w, isWorld := h.(*world); isWorld {
		if disk, isInMemory := w.Paths.(*memoryDisk); isInMemory && disk.workingFolder != nil {
			return &workingFolder{top: disk.workingFolder}
		}
	}
	return nil
}

type workingFolder struct {
	mutex sync.Mutex // even reading changes the nodes, as it loads fixtures
	top   *node
}

// show returns the node that stands for one in a directory of some depth under the top.
// Only a link needs another: one with a target that is sure to stay inside, or else a file that says where it led.
func show(n *node, depth int) *node {
	if !n.isLink() {
		return n
	}
	shown := *n
	shown.names = 1
	if rest, isUnderTop := strings.CutPrefix(n.target+"/", "/"+workingFolderName+"/"); isUnderTop {
		shown.target = strings.Repeat("../", depth) + cmp.Or(strings.Trim(rest, "/"), ".")
	}
	if staysInside(shown.target, depth) {
		return &shown
	}
	shown.mode, shown.target = 0o644, ""
	shown.contents = contentsOf("a symbolic link to " + n.target + "\n")
	return &shown
}

// staysInside reports whether a link's target climbs no higher than the top, and from then on only descends.
// If every link does so, no chain of them leads out. A ".." after a name might, as that name may be a link upwards.
func staysInside(target string, depth int) bool {
	for name := range strings.SplitSeq(target, "/") {
		switch {
		case name == "" || name == ".":
		case name != "..":
			depth = 0
		case depth == 0:
			return false
		default:
			depth--
		}
	}
	return !strings.HasPrefix(target, "/")
}

// find returns what is shown under a name, and how many directories lie above that. It takes the names that
// [fs.ValidPath] does, and those that are not UTF-8 too, since a program can make them.
func (w *workingFolder) find(op, name string, followLink bool) (_ *node, depth int, _ error) {
	fail := func(err error) (*node, int, error) { return nil, 0, &fs.PathError{Op: op, Path: name, Err: err} }
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
		return fail(fs.ErrInvalid)
	}
	trail, pending, followed := []*node{w.top}, strings.Split(name, "/"), 0
	for len(pending) > 0 {
		directory, part := trail[len(trail)-1], pending[0]
		pending = pending[1:]
		switch {
		case !directory.mode.IsDir():
			return fail(syscall.ENOTDIR)
		case part == "" || part == ".":
			continue
		case part == "..":
			trail = trail[:len(trail)-1]
			continue
		}
		child, err := directory.child(part)
		if err != nil {
			return fail(err)
		}
		switch child = show(child, len(trail)-1); {
		case child == nil:
			return fail(fs.ErrNotExist)
		case !child.isLink() || len(pending) == 0 && !followLink:
			trail = append(trail, child)
		case followed == maxLinks:
			return fail(syscall.ELOOP)
		default:
			followed++
			pending = slices.Concat(strings.Split(child.target, "/"), pending)
		}
	}
	return trail[len(trail)-1], len(trail) - 1, nil
}

func (w *workingFolder) Open(name string) (fs.File, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	n, depth, err := w.find("open", name, true)
	if err != nil {
		return nil, err
	}
	entries, err := n.list()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	opened := &shownFile{folder: w, info: infoToShow(name, n), file: n.open(os.O_RDONLY)}
	for _, entry := range entries {
		opened.unread = append(opened.unread, fs.FileInfoToDirEntry(infoToShow(entry.name, show(entry.node, depth))))
	}
	return opened, nil
}

func (w *workingFolder) Lstat(name string) (fs.FileInfo, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	n, _, err := w.find("lstat", name, false)
	if err != nil {
		return nil, err
	}
	return infoToShow(name, n), nil
}

func (w *workingFolder) ReadLink(name string) (string, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	n, _, err := w.find("readlink", name, false)
	switch {
	case err != nil:
		return "", err
	case !n.isLink():
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return n.target, nil
}
