//go:build unix

package host

import (
	"errors"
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

// pollEvents returns the events that a file has now, or POLLNVAL if it cannot be asked, as macOS says of terminals.
func pollEvents(file *os.File) int16 {
	asked := []unix.PollFd{{Events: unix.POLLIN | unix.POLLOUT}}
	err := withDescriptor(file, func(descriptor uintptr) error {
		asked[0].Fd = int32(descriptor)
		_, err := unix.Poll(asked, 0)
		return err
	})
	if err != nil && !errors.Is(err, unix.EINTR) {
		return unix.POLLNVAL
	}
	return asked[0].Revents
}

func readinessOf(file *os.File) Readiness {
	events := pollEvents(file)
	has := func(event int16) bool { return events&event != 0 }
	if has(unix.POLLNVAL) {
		return alwaysReady
	}
	return Readiness{
		Read: has(unix.POLLIN), Write: has(unix.POLLOUT),
		HungUp: has(unix.POLLHUP), Broken: has(unix.POLLERR),
	}
}

func hasInput(file *os.File) bool { return pollEvents(file)&unix.POLLIN != 0 }

// roomIn returns how much can be written without a wait. A pipe that is ready has room for PIPE_BUF bytes.
func roomIn(file *os.File) int {
	if pollEvents(file)&unix.POLLOUT == 0 {
		return 0
	}
	return pipeBuffer
}

func signalName(signal os.Signal) string {
	number, _ := signal.(syscall.Signal)
	return unix.SignalName(number)
}

func suspend() bool { return unix.Kill(os.Getpid(), unix.SIGSTOP) == nil }

func infoOf(file fs.FileInfo) Info {
	raw := file.Sys().(*syscall.Stat_t)
	accessed, changed := otherTimes(raw)
	return Info{
		Mode: file.Mode(), Size: file.Size(), Sectors: raw.Blocks,
		Accessed: time.Unix(accessed.Unix()), Modified: file.ModTime(), Changed: time.Unix(changed.Unix()),
		Device: widen(raw.Dev), Inode: raw.Ino, Links: widen(raw.Nlink), SpecialDevice: widen(raw.Rdev),
		User: raw.Uid, Group: raw.Gid,
	}
}

// widen converts a field whose type differs between systems.
func widen[T int32 | uint16 | uint32 | uint64](field T) uint64 { return uint64(field) }
