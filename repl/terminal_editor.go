package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

// An editor is the line at the prompt. Readline edits it, but for Tab and Delete: it cannot
// tell a pasted tab from a typed one, its menu of completions has to fit the window, and
// Delete on an empty line would end the session.
type editor struct {
	*readline.Instance
	complete completer
	heldBack rune // the last key, as it was before readline saw it
}

const (
	historyLines = 2000
	// deleteStandIn is a noncharacter, like pastedTab.
	deleteStandIn key = "\ufdd1"
)

func newEditor(keys *keyboard, out sessionOutput, complete completer) (_ *editor, err error) {
	e := &editor{complete: complete}
	keepMode := func() error { return nil }
	e.Instance, err = readline.NewEx(&readline.Config{
		Stdin: io.NopCloser(editorInput{keys}), Stdout: out, Stderr: out,
		HistoryFile: prepareHistory(), HistoryLimit: historyLines, DisableAutoSaveHistory: true,
		EOFPrompt: "\n", ForceUseInteractive: true, FuncMakeRaw: keepMode, FuncExitRaw: keepMode,
		FuncGetWidth:        func() int { return columnsOf(programOutput(out).File()) },
		FuncFilterInputRune: e.holdBack,
		Listener:            e,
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

// prepareHistory returns the history's file, and makes its folder. It is empty if there is to be none.
func prepareHistory() string {
	path, isChosen := os.LookupEnv("IRRUN_HISTORY")
	if !isChosen {
		folder, err := stateFolder()
		if err != nil {
			return ""
		}
		path = filepath.Join(folder, "irrun", "history")
	}
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil {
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

func (e *editor) readLine(prompt string) (string, error) {
	e.SetPrompt(prompt)
	line, err := e.Readline()
	if errors.Is(err, readline.ErrInterrupt) {
		return "", errEntryDropped
	}
	if err == nil {
		_ = e.SaveHistory(line) // the session matters more than its history
	}
	return line, err
}

// editorInput gives readline one key at a time, so that it has none left over at the end of a line.
type editorInput struct{ keys *keyboard }

// synonyms has the keys that readline does not know, or would take amiss.
var synonyms = map[key]key{
	"\x1b[1~": "\x01", "\x1b[7~": "\x01", // Home
	"\x1b[4~": "\x05", "\x1b[8~": "\x05", // End
	"\x1b[1;5D": "\x1bb", "\x1b[1;3D": "\x1bb", // Ctrl-Left and Alt-Left
	"\x1b[1;5C": "\x1bf", "\x1b[1;3C": "\x1bf",
	keyNull: "\a", keyEscape: "\a",
	keyDelete: deleteStandIn,
}

func (in editorInput) Read(buffer []byte) (int, error) {
	pressed, err := in.keys.take(nil, "")
	if pressed == keyTab && in.keys.isInBurst() {
		pressed = pastedTab
	} else if synonym, ok := synonyms[pressed]; ok {
		pressed = synonym
	}
	return copy(buffer, pressed), err
}

// holdBack gives readline a key that does nothing, in place of one that OnChange acts on.
func (e *editor) holdBack(pressed rune) (rune, bool) {
	if e.heldBack = pressed; slices.Contains([]key{keyTab, pastedTab, deleteStandIn}, key(pressed)) {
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

// completion returns as much as all the choices agree on. If that is nothing, it lists them.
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
		_, _ = io.WriteString(e.Stdout(), inColumns(words, e.Config.FuncGetWidth())) // readline draws the line again below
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
