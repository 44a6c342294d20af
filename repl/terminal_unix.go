//go:build unix

package repl

import (
	"io"
	"os"
	"syscall"
	"time"

	"github.com/chzyer/readline"
)

// makeRaw uses readline's idea of raw, in which a line feed that is written still starts a line.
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
func (t *terminal) controlJob(pressed key) bool {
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

func (t *terminal) suspend() {
	const ownGroup, timeToStop = 0, 100 * time.Millisecond
	if t.leaveRawMode() == nil && syscall.Kill(ownGroup, syscall.SIGTSTP) == nil {
		time.Sleep(timeToStop) // not until SIGCONT, which never comes if there is no shell to stop for
	}
	if t.enterRawMode() == nil {
		t.editor.Refresh()
	}
}

func raise(signal syscall.Signal) { _ = syscall.Kill(os.Getpid(), signal) } // a process may always signal itself
