package repl

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A console is where lines come from. The prompt and the running program share it,
// so neither may take more than the line that it needs.
type console interface {
	// Reader is the program's standard input.
	io.Reader
	// readLine returns a line without its end, io.EOF, or errEntryDropped.
	readLine(prompt string) (string, error)
	// onInterrupt has Ctrl-C call a function, from another goroutine, until stop is called.
	onInterrupt(interrupt func()) (stop func())
	isInteractive() bool
	close() error
}

// errEntryDropped means that Ctrl-C has thrown away what was being typed.
var errEntryDropped = errors.New("the entry was dropped")

// A completer returns the words that could take the place of the one that a line ends in, and where that starts.
// Each begins with what has been typed of it.
type completer func(line string) (start int, words []string)

func newConsole(in io.Reader, out io.Writer, shared *screen, complete completer) (console, error) {
	keys, _ := in.(*os.File)
	window, _ := out.(*os.File)
	if term.IsTerminal(int(keys.Fd())) && term.IsTerminal(int(window.Fd())) {
		return newTerminal(keys, window, shared, complete)
	}
	return newScript(in), nil
}

// A script is input that is no terminal.
type script struct {
	lines *bufio.Scanner
	rest  string // of the line that the program is reading
}

// longestLine stops an endless one, such as a device's.
const longestLine = 64 << 20

func newScript(in io.Reader) *script {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	return &script{lines: lines}
}

func (s *script) readLine(string) (string, error) {
	switch {
	case s.lines.Scan():
		return s.lines.Text(), nil
	case errors.Is(s.lines.Err(), bufio.ErrTooLong):
		return "", fmt.Errorf("a line of the input is over %d MiB", longestLine>>20)
	}
	return "", cmp.Or(s.lines.Err(), io.EOF)
}

func (s *script) Read(buffer []byte) (int, error) {
	if s.rest == "" {
		line, err := s.readLine("")
		if err != nil {
			return 0, err
		}
		s.rest = line + "\n"
	}
	count := copy(buffer, s.rest)
	s.rest = s.rest[count:]
	return count, nil
}

// onInterrupt leaves Ctrl-C to end a script, as it ends any other.
func (*script) onInterrupt(func()) func() { return func() {} }
func (*script) isInteractive() bool       { return false }
func (*script) close() error              { return nil }
