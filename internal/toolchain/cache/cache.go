// Package cache keeps the results of compiles in a folder, so that they need not be repeated.
//
// An entry is one file, named after its key. It appears by a rename and is never changed, so any number of processes
// can share the folder without a lock. The cache only saves time: an entry that cannot be read or written is a miss.
package cache

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// maxEntries keeps the folder quick to list, which each new entry does.
const maxEntries = 4096

// A Key is a digest of all that a result depends on.
type Key [sha256.Size]byte

// A Cache is a folder, which is made when it is first needed.
type Cache struct {
	Folder   string
	MaxBytes int64
}

func (c *Cache) pathOf(key Key) string {
	return filepath.Join(c.Folder, hex.EncodeToString(key[:])+".gz")
}

// Get returns what was put under a key, unless that is gone or fails its checksum.
func (c *Cache) Get(key Key) (data []byte, isFound bool) {
	packed, err := os.ReadFile(c.pathOf(key))
	if err != nil {
		return nil, false
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, false
	}
	data, err = io.ReadAll(reader)
	now := time.Now()
	_ = os.Chtimes(c.pathOf(key), now, now) // a folder that is read-only still serves
	return data, err == nil
}

// Put stores data under a key, and then removes the entries that were used longest ago until the rest fit.
func (c *Cache) Put(key Key, data []byte) error {
	if err := os.MkdirAll(c.Folder, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.Folder, filepath.Base(c.pathOf(key)))
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone already if all went well
	if err := errors.Join(compress(file, data), file.Close()); err != nil {
		return err
	}
	return errors.Join(os.Rename(file.Name(), c.pathOf(key)), c.trim())
}

func compress(out io.Writer, data []byte) error {
	writer, err := gzip.NewWriterLevel(out, gzip.BestSpeed)
	if err != nil {
		return err
	}
	_, err = writer.Write(data)
	return errors.Join(err, writer.Close())
}

func (c *Cache) trim() error {
	entries, err := c.entries()
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var keptBytes int64
	for i, entry := range entries {
		if i < maxEntries && keptBytes+entry.Size() <= c.MaxBytes {
			keptBytes += entry.Size()
		} else {
			_ = os.Remove(filepath.Join(c.Folder, entry.Name())) // another process may be trimming too
		}
	}
	return err
}

// entries includes those that a killed process left half written. It leaves out whatever else the folder holds,
// since the user may have named one that has other uses.
func (c *Cache) entries() (entries []fs.FileInfo, err error) {
	isEntry := regexp.MustCompile(`^[0-9a-f]{64}\.gz\d*$`).MatchString
	listing, err := os.ReadDir(c.Folder)
	for _, each := range listing {
		if info, err := each.Info(); err == nil && isEntry(each.Name()) {
			entries = append(entries, info)
		}
	}
	return entries, err
}
