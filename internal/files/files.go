// Package files writes what irrun makes, so that a failure loses nothing that was there before.
package files

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Write gives the file at path these contents, or leaves it as it was.
func Write(path string, data []byte) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return create(path, data)
	case !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/"): // /dev/stderr may stand for a log
		return appendTo(path, data)
	}
	return replace(path, data)
}

func create(path string, data []byte) error {
	err := os.WriteFile(path, data, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op != "open" {
		return errors.Join(err, os.Remove(path))
	}
	return err
}

func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func replace(path string, data []byte) error {
	if err := appendTo(path, nil); err != nil { // renaming alone would pass over a read-only mode
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}

// IsAmong reports whether path is one of the files, under whatever name.
func IsAmong(path string, files []string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	for _, file := range files {
		if other, err := os.Stat(file); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return false
}
