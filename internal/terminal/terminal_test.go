package terminal

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// keyboardWith returns a keyboard whose input was some text, and has ended.
func keyboardWith(typed string) *keyboard {
	keys := newKeyboard()
	keys.listen(strings.NewReader(typed), func(key) bool { return false })
	return keys
}

func TestInputIsCutIntoKeys(t *testing.T) {
	for typed, want := range map[string][]key{
		"aö":                      {"a", "ö"},
		"\x1b[1;5D\x1bOA\x1bb":    {"\x1b[1;5D", "\x1bOA", "\x1bb"},
		"\x1b\r":                  {keyEscape, keyEnter},
		"\r\n\n":                  {keyEnter, keyLineFeed},
		"\x1b[200~\tx\x1b[201~\t": {pastedTab, "x", keyTab},
	} {
		if got := keyboardWith(typed).queue; !slices.Equal(got, want) {
			t.Errorf("%q gives the keys %q, want %q", typed, got, want)
		}
	}
}

func TestTheProgramReadsEditedLines(t *testing.T) {
	for typed, want := range map[string]string{
		"ab\x7fc\r":         "ac\n",
		"one two \x17six\r": "one six\n",
		"gone\x15kept\r":    "kept\n",
		"no end\x04":        "no end",
		"a\r\x03b\r":        "a\n", // what follows Ctrl-C is for the prompt
	} {
		got, err := io.ReadAll(&tty{keyboard: keyboardWith(typed), echo: io.Discard})
		if string(got) != want || err != nil {
			t.Errorf("%q is read as %q (%v), want %q", typed, got, err, want)
		}
	}
}

func TestThePromptAndTheProgramShareAScript(t *testing.T) {
	console := NewScript(strings.NewReader("for the program\r\nfor the prompt"))
	buffer := make([]byte, 100)
	count, err := console.Read(buffer)
	if got := string(buffer[:count]); got != "for the program\n" || err != nil {
		t.Errorf("the program reads %q (%v)", got, err)
	}
	if got, err := console.ReadLine("> "); got != "for the prompt" || err != nil {
		t.Errorf("the prompt reads %q (%v)", got, err)
	}
	if _, err := console.ReadLine("> "); !errors.Is(err, io.EOF) {
		t.Errorf("the script ends with %v", err)
	}
}

func TestTheSessionWritesOnALineOfItsOwn(t *testing.T) {
	var out strings.Builder
	screen := NewScreen(func() { t.Error("a write has failed") })
	for _, printed := range []string{"unfinished", "finished\n"} {
		_, _ = io.WriteString(screen.ProgramOutput(&out), printed)
		_, _ = io.WriteString(screen.SessionOutput(&out), "message\n")
	}
	if want := "unfinished\nmessage\nfinished\nmessage\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
