package host

import (
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

func processorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // it fails only for bad arguments
	return durationOf(kernel) + durationOf(user)
}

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
func readinessOf(*os.File) Readiness { return alwaysReady }

func infoOf(file fs.FileInfo) Info {
	return Info{Mode: file.Mode(), Size: file.Size(), Modified: file.ModTime(), Links: 1}
}
