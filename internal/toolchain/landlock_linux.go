package toolchain

import (
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	fileAccess = unix.LANDLOCK_ACCESS_FS_READ_FILE
	// Landlock forbids moving a file between folders unless that is granted, and rustc moves its own.
	folderAccess = fileAccess | unix.LANDLOCK_ACCESS_FS_REFER
)

// withReadsLimited calls start on a thread whose child processes can read no file but those at or under some paths.
// Where the kernel has no Landlock, or one from before Linux 5.19, it returns an error and does not call start.
func withReadsLimited(readable []string, start func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so that the thread and its limits end with this goroutine
		err := limitThread(readable)
		if err == nil {
			err = start()
		}
		done <- err
	}()
	return <-done
}

func limitThread(readable []string) error {
	handled := unix.LandlockRulesetAttr{Handled_access_fs: folderAccess}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET,
		uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return os.NewSyscallError("landlock_create_ruleset", errno)
	}
	defer func() { _ = unix.Close(int(ruleset)) }()
	for _, path := range readable {
		allowReading(ruleset, path)
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	_, _, errno = unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0)
	if errno != 0 {
		return os.NewSyscallError("landlock_restrict_self", errno)
	}
	return nil
}

// allowReading adds a file or a folder to a ruleset. It ignores errors, since a path that is not added stays forbidden.
func allowReading(ruleset uintptr, path string) {
	descriptor, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(descriptor) }()
	rule := unix.LandlockPathBeneathAttr{Allowed_access: fileAccess, Parent_fd: int32(descriptor)}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		rule.Allowed_access = folderAccess
	}
	_, _, _ = unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE,
		ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
}
