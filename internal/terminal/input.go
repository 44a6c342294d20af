package terminal

import (
	"io"
	"os"
	"strings"

	"github.com/chzyer/readline"
)

// The program's input, which is edited and echoed as a terminal's driver would do it outside raw mode.

// File lets the program see that it reads a terminal.
func (t *tty) File() *os.File { return t.in }

func (t *tty) Read(buffer []byte) (int, error) { return t.ReadUntil(nil, buffer) }

// ReadUntil is a Read that gives up when done is closed. Without it the machine would read in a goroutine,
// which would outlive an interrupted call and take the next line.
func (t *tty) ReadUntil(done <-chan struct{}, buffer []byte) (int, error) {
	if len(t.unread) == 0 {
		line, err := t.typeLine(done)
		if err != nil {
			return 0, err
		}
		t.unread = line
	}
	count := copy(buffer, t.unread)
	t.unread = t.unread[count:]
	return count, nil
}

// typeLine returns what is typed up to Enter or Ctrl-D. What follows a Ctrl-C is for the prompt.
func (t *tty) typeLine(done <-chan struct{}) ([]byte, error) {
	var line []key
	for {
		pressed, err := t.keyboard.take(done, keyInterrupt)
		if err != nil {
			return nil, err
		}
		switch pressed {
		case keyEnter, keyLineFeed:
			t.show("\n")
			return bytesOf(append(line, keyLineFeed)), nil
		case keyEndOfFile:
			if len(line) == 0 {
				return nil, io.EOF
			}
			return bytesOf(line), nil
		case keyBackspace, keyControlH:
			line = t.erase(line, max(len(line)-1, 0))
		case keyEraseWord:
			line = t.erase(line, lastWordAt(line))
		case keyEraseLine:
			line = t.erase(line, 0)
		case pastedTab:
			pressed = keyTab
			fallthrough
		default:
			line = append(line, pressed)
			t.show(pressed.spelling())
		}
	}
}

func (t *tty) erase(line []key, from int) []key {
	for _, erased := range line[from:] {
		t.show(strings.Repeat("\b \b", widthOf(erased.spelling())))
	}
	return line[:from]
}

// lastWordAt returns where the last word of a line starts, whatever space follows it.
func lastWordAt(line []key) int {
	isSpace := func(k key) bool { return k == " " || k == keyTab }
	at := len(line)
	for at > 0 && isSpace(line[at-1]) {
		at--
	}
	for at > 0 && !isSpace(line[at-1]) {
		at--
	}
	return at
}

func bytesOf(line []key) (text []byte) {
	for _, each := range line {
		text = append(text, each...)
	}
	return text
}

// spelling is how a key is echoed. A tab has a fixed width, so that it can be erased.
func (k key) spelling() string {
	switch {
	case k == keyTab:
		return strings.Repeat(" ", readline.TabWidth)
	case k[0] < ' ': // a control character, as in ^C
		return "^" + string(rune('@'+k[0])) + string(k[1:])
	}
	return string(k)
}

func widthOf(text string) int { return readline.Runes{}.WidthAll([]rune(text)) }
