//go:build unix

package host

import (
	"cmp"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// These are indexed by [LockKind].
var (
	recordLockTypes = []int16{unix.F_UNLCK, unix.F_RDLCK, unix.F_WRLCK}
	flockOperations = []int{unix.LOCK_UN, unix.LOCK_SH, unix.LOCK_EX}
)

func recordOf(lock Lock) *unix.Flock_t {
	return &unix.Flock_t{Type: recordLockTypes[lock.Kind], Start: lock.Start, Len: lock.Length}
}

func setLock(file *os.File, lock Lock) error {
	return withDescriptor(file, func(descriptor uintptr) error {
		if lock.Owner == OfOpenFile {
			return unix.Flock(int(descriptor), flockOperations[lock.Kind]|unix.LOCK_NB)
		}
		return unix.FcntlFlock(descriptor, unix.F_SETLK, recordOf(lock))
	})
}

func testLock(file *os.File, lock Lock) (Lock, error) {
	record := recordOf(lock)
	err := withDescriptor(file, func(descriptor uintptr) error {
		return unix.FcntlFlock(descriptor, unix.F_GETLK, record)
	})
	kind := LockKind(slices.Index(recordLockTypes, record.Type))
	return Lock{Kind: kind, Start: record.Start, Length: record.Len, Process: int(record.Pid)}, err
}

// withDescriptor does not use File.Fd, which would change the file's blocking mode.
func withDescriptor(file *os.File, call func(descriptor uintptr) error) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	controlErr := raw.Control(func(descriptor uintptr) { err = call(descriptor) })
	return cmp.Or(controlErr, err)
}
