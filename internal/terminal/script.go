package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A script is a console whose input is no terminal.
type script struct {
	lines  *bufio.Scanner
	unread string // the rest of the line that the program is reading
}

// longestLine keeps an endless line, such as that of /dev/zero, from filling memory.
const longestLine = 64 << 20

// NewScript returns a console that shows no prompts. The input is UTF-8, or UTF-16 with a byte-order mark.
func NewScript(in io.Reader) Console {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	return &script{lines: lines}
}

func (s *script) ReadLine(string) (string, error) {
	if s.lines.Scan() {
		return s.lines.Text(), nil
	}
	if errors.Is(s.lines.Err(), bufio.ErrTooLong) {
		return "", fmt.Errorf("a line of the input is over %d MiB", longestLine>>20)
	}
	return "", cmp.Or(s.lines.Err(), io.EOF)
}

func (s *script) Read(buffer []byte) (int, error) {
	if s.unread == "" {
		line, err := s.ReadLine("")
		if err != nil {
			return 0, err
		}
		s.unread = line + "\n"
	}
	count := copy(buffer, s.unread)
	s.unread = s.unread[count:]
	return count, nil
}

// OnInterrupt does not catch Ctrl-C, which therefore ends the process.
func (*script) OnInterrupt(func()) func() { return func() {} }
func (*script) IsInteractive() bool       { return false }
func (*script) Close() error              { return nil }
