package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

func processorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// It fails only for bad arguments.
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	return durationOf(kernel) + durationOf(user)
}

// durationOf converts a count of 100 ns.
func durationOf(t windows.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}

func access(path string, rights uint32) error {
	file, err := os.Stat(path)
	if err == nil && uint32(file.Mode())&rights != rights {
		return fs.ErrPermission
	}
	return err
}

func rename(from, to string) error   { return os.Rename(from, to) }
func hasInput(*os.File) bool         { return false }
func roomIn(*os.File) int            { return 0 }
func suspend() bool                  { return false }
func readinessOf(*os.File) Readiness { return alwaysReady }

func infoOf(file fs.FileInfo) Info {
	accessed := time.Unix(0, file.Sys().(*syscall.Win32FileAttributeData).LastAccessTime.Nanoseconds())
	return Info{
		Mode: file.Mode(), Size: file.Size(), Sectors: sectorsFor(file.Size()),
		Accessed: accessed, Modified: file.ModTime(), Changed: file.ModTime(), Links: 1,
	}
}

func signalName(signal os.Signal) string {
	return map[os.Signal]string{os.Interrupt: "SIGINT", syscall.SIGTERM: "SIGTERM"}[signal]
}

// Windows's own locks are not advisory: they would make the program's own reads and writes fail.

func setLock(*os.File, Lock) error          { return syscall.ENOLCK }
func testLock(*os.File, Lock) (Lock, error) { return Lock{}, syscall.ENOLCK }
