//go:build unix

package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func access(path string, rights uint32) error { return syscall.Access(path, rights) }

// rename is not os.Rename, which will not replace an empty directory.
func rename(from, to string) error { return syscall.Rename(from, to) }

func readinessOf(file *os.File) Readiness {
	asked := []unix.PollFd{{Events: unix.POLLIN | unix.POLLOUT, Revents: unix.POLLNVAL}}
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(descriptor uintptr) { // if it fails, the answer is still POLLNVAL
			asked[0].Fd = int32(descriptor)
			_, _ = unix.Poll(asked, 0)
		})
	}
	has := func(event int16) bool { return asked[0].Revents&event != 0 }
	if has(unix.POLLNVAL) { // as macOS says of terminals
		return alwaysReady
	}
	return Readiness{Read: has(unix.POLLIN), Write: has(unix.POLLOUT), HungUp: has(unix.POLLHUP), Broken: has(unix.POLLERR)}
}

func infoOf(file fs.FileInfo) Info {
	raw := file.Sys().(*syscall.Stat_t)
	return Info{
		Mode: file.Mode(), Size: file.Size(), Modified: file.ModTime(),
		Device: widen(raw.Dev), Inode: raw.Ino, Links: widen(raw.Nlink), User: raw.Uid, Group: raw.Gid,
	}
}

// widen converts a field whose type differs between systems.
func widen[T int32 | uint16 | uint32 | uint64](field T) uint64 { return uint64(field) }
