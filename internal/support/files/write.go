package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func write(path string, data []byte) error {
	if stream := ownStream(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	if isStream(path) {
		return appendTo(path, data)
	}
	info, err := os.Stat(path)
	if err != nil {
		return create(path, data)
	}
	return replace(path, info, data)
}

// isStream reports whether writing to path adds to what is there: it is a device, a pipe or an open descriptor.
func isStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	isDescriptor := strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
	return isDescriptor || !info.Mode().IsRegular() || ownStream(path) != nil
}

// ownStream returns standard output or error if path leads to it, as /dev/stdout does.
// Opening it again would lose the place that the program's output has reached.
func ownStream(path string) *os.File {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if other, err := stream.Stat(); err == nil && os.SameFile(info, other) {
			return stream
		}
	}
	return nil
}

func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func create(path string, data []byte) error {
	err := os.WriteFile(path, data, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op != "open" {
		return errors.Join(err, os.Remove(Destination(path)))
	}
	return err
}

// errNoStandIn means that a new file cannot take an old one's place, though the old one may still be writable.
var errNoStandIn = errors.New("no new file can stand in for it")

// replace gives an existing file new contents. It prefers to rename a new file over the old, which no crash can leave
// half done. It writes in place if renaming would break hard links, or cannot keep the owner and mode.
func replace(path string, old fs.FileInfo, data []byte) error {
	if err := appendTo(path, nil); err != nil { // a rename would replace even a read-only file
		return err
	}
	if linkCount(old) == 1 {
		if err := renameOver(Destination(path), old, data); !errors.Is(err, errNoStandIn) {
			return err
		}
	}
	return overwrite(path, data)
}

func renameOver(path string, old fs.FileInfo, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".irrun")
	if err != nil {
		return errNoStandIn
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone already if all went well
	_, writeErr := file.Write(data)
	attributesErr := errors.Join(copyOwner(file, old), file.Chmod(old.Mode()))
	if err := errors.Join(writeErr, file.Sync(), file.Close()); err != nil {
		return err
	}
	if attributesErr != nil || os.Rename(file.Name(), path) != nil {
		return errNoStandIn
	}
	return nil
}

// overwrite writes in place. It shortens the file only at the end, so that after a failure the old contents still fit.
func overwrite(path string, data []byte) error {
	old, readErr := os.ReadFile(path)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	written, err := file.Write(data)
	if err == nil {
		err = file.Truncate(int64(len(data)))
	} else if readErr == nil {
		_, restoreErr := file.WriteAt(old[:min(written, len(old))], 0)
		err = errors.Join(err, restoreErr, file.Truncate(int64(len(old))))
	}
	return errors.Join(err, file.Close())
}
