package terminal

import (
	"os"
	"path/filepath"
	"runtime"
)

// historyLines is how many lines the history keeps. Its file is plain text, with one entry on each line.
const historyLines = 2000

// prepareHistory returns the path of the history file, and makes its folder. It returns "" if there is to be no file.
func prepareHistory() string {
	path, isChosen := os.LookupEnv("IRRUN_HISTORY")
	if !isChosen {
		folder, err := stateFolder()
		if err != nil {
			return ""
		}
		path = filepath.Join(folder, "irrun", "history")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return ""
	}
	return path
}

func stateFolder() (string, error) {
	if folder := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	if runtime.GOOS == "windows" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}
