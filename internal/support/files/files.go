// Package files knows what users' files hold, and writes what irrun makes so that none of them is lost.
package files

import (
	"os"
	"path/filepath"
)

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

// IsRegular reports whether path leads to an ordinary file, and not to a folder, a device or a pipe.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// RealPath returns the absolute name, free of symbolic links, of a file that exists.
func RealPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	current, err := os.Getwd()
	if err != nil {
		return "", err
	}
	// The current folder may be known by a link, and a leading ".." starts from where it really is.
	current, err = filepath.EvalSymlinks(current)
	return filepath.Join(current, path), err
}

// Destination returns the real name of the file that a write to path would reach, though it may not exist yet.
func Destination(path string) string {
	const maxLinks = 40
	for range maxLinks {
		folder, name := filepath.Split(path) // unlike Dir, this leaves ".." for the system to resolve
		realFolder, err := RealPath(folder + ".")
		if err != nil {
			break
		}
		path = filepath.Join(realFolder, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = realFolder + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}
