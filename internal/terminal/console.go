// Package terminal is the input and output that a prompt shares with the program that it runs.
//
// A [Console] is the input. At a terminal it has line editing, history, completion and Ctrl-C; from a file or a pipe
// it is plain lines. A [Screen] is the output. The package knows nothing of what the lines mean.
package terminal

import (
	"errors"
	"io"
	"os"

	"golang.org/x/term"
)

// A Console is where lines come from. The prompt and the running program share it,
// so neither may take more than the line that it needs.
type Console interface {
	// Reader is the program's standard input.
	io.Reader
	// ReadLine returns a line without its end, or else [io.EOF], [ErrLineDropped] or the input's own error.
	ReadLine(prompt string) (string, error)
	// OnInterrupt has Ctrl-C call a function, from another goroutine, until stop is called.
	OnInterrupt(interrupt func()) (stop func())
	// IsInteractive reports whether a person is typing.
	IsInteractive() bool
	// Close puts the terminal back as it was.
	Close() error
}

// ErrLineDropped means that Ctrl-C has thrown away what was being typed.
var ErrLineDropped = errors.New("the line was dropped")

// A Completer is given a line up to the cursor. It returns where the last word starts, and the words that could take
// its place. Each of those begins with what has been typed of it.
type Completer func(line string) (start int, words []string)

// Open returns an interactive console if both streams are terminals, and else one that reads a script.
func Open(in io.Reader, out io.Writer, screen *Screen, complete Completer) (Console, error) {
	keys, _ := in.(*os.File)
	window, _ := out.(*os.File)
	if term.IsTerminal(int(keys.Fd())) && term.IsTerminal(int(window.Fd())) { // a nil file is no terminal
		return newTTY(keys, window, screen, complete)
	}
	return NewScript(in), nil
}
