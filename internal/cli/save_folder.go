package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/spell"
)

// checkSaveFolder refuses a folder in which saving would change the user's files, or mix with irrun's other outputs.
func checkSaveFolder(folder, fixtures string, outputs ...string) error {
	if err := checkUnused(folder); err != nil {
		return err
	}
	location, err := locationOf(folder)
	if err != nil {
		return fmt.Errorf("the folder that is to hold it cannot be used: %w", withoutPath(err))
	}
	if liesIn(location, fixtures) {
		return fmt.Errorf("it lies in %s, which --files is to leave unchanged", fixtures)
	}
	for _, output := range outputs {
		if at, err := locationOf(output); output != "" && err == nil && liesIn(at, location) {
			return fmt.Errorf("%s would be written there too; give it a place outside", output)
		}
	}
	return nil
}

// checkUnused wants an empty folder, or a name that is free.
func checkUnused(folder string) error {
	if _, err := os.Lstat(withoutLastSlashes(folder)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if len(entries) > 0 {
		return errors.New("it is not empty; name a new folder, or remove this one first")
	}
	return withoutPath(err)
}

func withoutLastSlashes(path string) string {
	isSlash := func(r rune) bool { return r == '/' || r == filepath.Separator }
	return cmp.Or(strings.TrimRightFunc(path, isSlash), path)
}

// locationOf returns the real path of a file. It need not exist, but its folder must.
func locationOf(path string) (string, error) {
	if location, err := files.RealPath(path); err == nil {
		return location, nil
	}
	folder, name := filepath.Split(withoutLastSlashes(path)) // unlike Dir, this leaves ".." for the system to resolve
	location, err := files.RealPath(folder + ".")
	return filepath.Join(location, name), err
}

// liesIn reports whether a real path is that of the folder, or of something under it.
func liesIn(path, folder string) bool {
	for path != folder && !files.IsAmong(path, []string{folder}) {
		if filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
	return true
}

// A folderSaver copies a sandbox's working folder, whose links all stay inside it, to the disk.
// It makes each file and folder anew, and fails if the name is taken. So it replaces nothing, and follows no link.
type folderSaver struct {
	from    fs.FS
	to      string
	written map[uint64]string // the path of each inode, so that hard links cannot multiply a file's size
}

// saveFolder saves all that it can, and reports the first file that it cannot.
func saveFolder(folder string, from fs.FS) error {
	if err := checkUnused(folder); err != nil { // another run may have filled it since the first check
		return err
	}
	location, err := locationOf(folder)
	if err == nil {
		err = os.MkdirAll(location, fs.ModePerm)
	}
	if err != nil {
		return withoutPath(err)
	}
	saver := folderSaver{from: from, to: location, written: map[uint64]string{}}
	var first error
	failures := 0
	_ = fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error { // which returns no error
		if err == nil && name != "." {
			err = saver.save(name, entry)
		}
		if err == nil {
			return nil
		}
		first = cmp.Or(first, fmt.Errorf("%.100q: %w", name, causeOf(err)))
		failures++
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	if failures > 1 {
		return fmt.Errorf("%w, and %s", first, spell.Count(failures-1, "other failure"))
	}
	return first
}

// causeOf leaves out the names, which a program has chosen, and which only quotes make safe to print.
func causeOf(err error) error {
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return withoutPath(err)
}

var errForeignName = errors.New("this system has no such file names")

// isPlainName is false for one that would mean more than a name here, as a\b, C: and NUL do on Windows.
func isPlainName(name string) bool { return filepath.IsLocal(name) && filepath.Base(name) == name }

// save leaves the user able to read and remove the file, whatever permissions the program gave it.
func (s folderSaver) save(name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	path := filepath.Join(s.to, name)
	switch {
	case err != nil:
		return err
	case !isPlainName(entry.Name()):
		return errForeignName
	case info.IsDir():
		return os.Mkdir(path, info.Mode().Perm()|0o700)
	case !info.Mode().IsRegular():
		return s.saveLink(name, path)
	}
	inode := info.Sys().(host.Info).Inode
	if earlier, isWritten := s.written[inode]; isWritten {
		return os.Link(earlier, path)
	}
	if err := s.saveFile(name, path, info.Mode().Perm()|0o600); err != nil {
		return err
	}
	s.written[inode] = path
	return nil
}

func (s folderSaver) saveLink(name, path string) error {
	target, err := fs.ReadLink(s.from, name)
	if err != nil {
		return err
	}
	for part := range strings.SplitSeq(target, "/") {
		if part != "" && part != ".." && !isPlainName(part) {
			return errForeignName
		}
	}
	return os.Symlink(target, path)
}

// saveFile leaves no part of a file, which could be taken for what the program wrote.
func (s folderSaver) saveFile(name, path string, permissions fs.FileMode) error {
	source, err := s.from.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it was only read
	copied, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	if err = cmp.Or(err, copied.Close()); err != nil {
		_ = os.Remove(path) // the first error says more
	}
	return err
}
