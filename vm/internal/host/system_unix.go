//go:build unix

package host

import (
	"io/fs"
	"syscall"
	"time"
)

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func access(path string, rights uint32) error { return syscall.Access(path, rights) }

func infoOf(file fs.FileInfo) Info {
	raw := file.Sys().(*syscall.Stat_t)
	return Info{
		Mode: file.Mode(), Size: file.Size(), Modified: file.ModTime(),
		Device: widen(raw.Dev), Inode: raw.Ino, Links: widen(raw.Nlink), User: raw.Uid, Group: raw.Gid,
	}
}

// widen converts a field whose type differs between systems.
func widen[T int32 | uint16 | uint32 | uint64](field T) uint64 { return uint64(field) }
