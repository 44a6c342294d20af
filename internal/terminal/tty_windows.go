package terminal

import (
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// makeRaw also has the console speak escape sequences, both ways.
func makeRaw(in, out *os.File) (restore func() error, err error) {
	window := windows.Handle(out.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(window, &mode); err != nil {
		return nil, err
	}
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, err
	}
	restore = func() error {
		return errors.Join(term.Restore(int(in.Fd()), before), windows.SetConsoleMode(window, mode))
	}
	const escapeSequences = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	return restore, windows.SetConsoleMode(window, mode|escapeSequences)
}

// consoleInput turns Ctrl-Z, which package os reports as the end of the file, into Ctrl-D.
type consoleInput struct{ file *os.File }

func (in consoleInput) Read(buffer []byte) (int, error) {
	count, err := in.file.Read(buffer)
	if errors.Is(err, io.EOF) {
		return copy(buffer, keyEndOfFile), nil
	}
	return count, err
}

func keystrokes(in *os.File) io.Reader { return consoleInput{file: in} }

func (*tty) controlJob(key) bool { return false }

// raise ends the process with the status that a Unix shell would report.
func raise(signal syscall.Signal) {
	const signalled = 128
	os.Exit(signalled + int(signal))
}
