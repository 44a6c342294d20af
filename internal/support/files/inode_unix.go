//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

func linkCount(info fs.FileInfo) uint64 {
	return uint64(info.Sys().(*syscall.Stat_t).Nlink) //nolint:unconvert // its type differs between systems
}

func copyOwner(file *os.File, from fs.FileInfo) error {
	status := from.Sys().(*syscall.Stat_t)
	return file.Chown(int(status.Uid), int(status.Gid))
}
