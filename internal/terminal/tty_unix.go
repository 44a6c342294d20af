//go:build unix

package terminal

import (
	"io"
	"os"
	"syscall"
	"time"

	"github.com/chzyer/readline"
)

// makeRaw uses readline's raw mode, which leaves output alone: a line feed still returns to the first column.
func makeRaw(in, _ *os.File) (restore func() error, err error) {
	descriptor := int(in.Fd())
	before, err := readline.MakeRaw(descriptor)
	if err != nil {
		return nil, err
	}
	return func() error { return readline.Restore(descriptor, before) }, nil
}

func keystrokes(in *os.File) io.Reader { return in }

// controlJob does for Ctrl-Z and Ctrl-\ what the driver does outside raw mode.
func (t *tty) controlJob(pressed key) bool {
	switch pressed {
	case keySuspend:
		t.suspend()
	case keyQuit:
		t.dieOf(syscall.SIGQUIT)
	default:
		return false
	}
	return true
}

// suspend stops the process group, and takes the terminal back once that is continued.
func (t *tty) suspend() {
	if err := t.leaveRawMode(); err == nil {
		stopProcessGroup()
	}
	if err := t.enterRawMode(); err == nil {
		t.editor.Refresh()
	}
}

// stopProcessGroup sleeps while the signal takes effect. It cannot wait for SIGCONT instead: without a shell that
// has job control, the process is never stopped and that signal never comes.
func stopProcessGroup() {
	const ownGroup = 0
	const timeToStop = 100 * time.Millisecond
	if err := syscall.Kill(ownGroup, syscall.SIGTSTP); err == nil {
		time.Sleep(timeToStop)
	}
}

func raise(signal syscall.Signal) { _ = syscall.Kill(os.Getpid(), signal) } // a process may always signal itself
