package terminal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

// An editor is the line at the prompt. Package readline handles every key except Tab and Delete,
// for three reasons: it cannot tell a pasted tab from a typed one, its menu of completions has
// to fit the window, and Delete on an empty line would end the session.
type editor struct {
	*readline.Instance
	complete Completer
	heldBack rune // the last key, as it was before readline saw it
}

// deleteStandIn carries Delete through readline unrecognised. Like pastedTab, it is a Unicode noncharacter.
const deleteStandIn key = "\ufdd1"

func newEditor(keys *keyboard, out io.Writer, window *os.File, complete Completer) (_ *editor, err error) {
	e := &editor{complete: complete}
	keepMode := func() error { return nil } // the tty is in raw mode throughout
	e.Instance, err = readline.NewEx(&readline.Config{
		Stdin:                  io.NopCloser(editorInput{keys: keys}),
		Stdout:                 out,
		Stderr:                 out,
		HistoryFile:            prepareHistory(),
		HistoryLimit:           historyLines,
		DisableAutoSaveHistory: true,
		EOFPrompt:              "\n",
		ForceUseInteractive:    true,
		FuncMakeRaw:            keepMode,
		FuncExitRaw:            keepMode,
		FuncGetWidth:           func() int { return columnsOf(window) },
		FuncFilterInputRune:    e.holdBack,
		Listener:               e,
	})
	return e, err
}

func columnsOf(window *os.File) int {
	const usual = 80
	if columns, _, err := term.GetSize(int(window.Fd())); err == nil && columns > 0 {
		return columns
	}
	return usual
}

func (e *editor) ReadLine(prompt string) (string, error) {
	e.SetPrompt(prompt)
	line, err := e.Readline()
	if errors.Is(err, readline.ErrInterrupt) {
		return "", ErrLineDropped
	}
	if err == nil {
		_ = e.SaveHistory(line) // the session matters more than its history
	}
	return line, err
}

// editorInput gives readline one key at a time, so that it has none left over at the end of a line.
type editorInput struct{ keys *keyboard }

// synonyms replaces the keys that readline does not know, or would mishandle, with ones that it does know.
var synonyms = map[key]key{
	"\x1b[1~": "\x01", "\x1b[7~": "\x01", // Home
	"\x1b[4~": "\x05", "\x1b[8~": "\x05", // End
	"\x1b[1;5D": "\x1bb", "\x1b[1;3D": "\x1bb", // Ctrl-Left and Alt-Left
	"\x1b[1;5C": "\x1bf", "\x1b[1;3C": "\x1bf", // Ctrl-Right and Alt-Right
	keyNull: "\a", keyEscape: "\a", // the bell does nothing
	keyDelete: deleteStandIn,
}

func (in editorInput) Read(buffer []byte) (int, error) {
	pressed, err := in.keys.take(nil, noKey)
	if pressed == keyTab && in.keys.isInBurst() {
		pressed = pastedTab
	} else if synonym, ok := synonyms[pressed]; ok {
		pressed = synonym
	}
	return copy(buffer, pressed), err
}

// holdBack gives readline a key that does nothing, in place of one that OnChange acts on.
func (e *editor) holdBack(pressed rune) (rune, bool) {
	e.heldBack = pressed
	if slices.Contains([]key{keyTab, pastedTab, deleteStandIn}, key(pressed)) {
		return readline.CharBell, true
	}
	return pressed, true
}

// OnChange is called by readline after each key.
func (e *editor) OnChange(line []rune, cursor int, seen rune) (_ []rune, _ int, hasChanged bool) {
	if seen != readline.CharBell {
		return nil, 0, false
	}
	var inserted []rune
	switch pressed, before := key(e.heldBack), string(line[:cursor]); {
	case pressed == deleteStandIn && cursor < len(line):
		line = slices.Delete(line, cursor, cursor+1)
	case pressed == pastedTab, pressed == keyTab && strings.TrimSpace(before) == "":
		inserted = []rune(keyTab)
	case pressed == keyTab:
		inserted = []rune(e.completion(before))
	}
	return slices.Insert(line, cursor, inserted...), cursor + len(inserted), true
}

// completion returns the text to insert, which is as much as all the choices agree on.
// If that is nothing, it lists the choices.
func (e *editor) completion(before string) string {
	start, words := e.complete(before)
	if len(words) == 0 {
		return ""
	}
	shared := []rune(words[0])
	for _, word := range words {
		for !strings.HasPrefix(word, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	added := strings.TrimPrefix(string(shared), before[start:])
	if added == "" && len(words) > 1 {
		choices := inColumns(words, e.Config.FuncGetWidth())
		_, _ = io.WriteString(e.Stdout(), choices) // readline draws the line again below
	}
	return added
}

func inColumns(words []string, width int) string {
	const gap, mostRows = 2, 12
	widest := 0
	for _, word := range words {
		widest = max(widest, widthOf(word))
	}
	perRow := max(width/(widest+gap), 1)
	shown := words[:min(len(words), perRow*mostRows)]
	var table strings.Builder
	for row := range slices.Chunk(shown, perRow) {
		for _, word := range row[:len(row)-1] {
			table.WriteString(word + strings.Repeat(" ", widest+gap-widthOf(word)))
		}
		table.WriteString(row[len(row)-1] + "\n")
	}
	if len(shown) < len(words) {
		fmt.Fprintf(&table, "... and %d more\n", len(words)-len(shown))
	}
	return table.String()
}
