//go:build unix

package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// patience is how long a test waits for some output before it fails. A passing test goes on as soon as that comes.
const patience = time.Minute

// A user has irrun on a pseudo-terminal.
type user struct {
	*testing.T
	process  *exec.Cmd
	terminal *os.File    // the user's end: keys are written to it, and the screen is read from it
	modes    *term.State // as they were before irrun
	output   chan string
	seen     string
	position int // the offset in seen just past the text that was last waited for
}

// sitDown starts the REPL in a folder that is also the user's home.
func sitDown(t *testing.T, home string, args ...string) *user {
	u := launch(t, home, append([]string{"repl"}, args...)...)
	u.sees("irrun> ")
	return u
}

// launch starts irrun on a new pseudo-terminal.
func launch(t *testing.T, home string, args ...string) *user {
	return launchCommand(t, home, exec.Command("irrun", args...))
}

func launchCommand(t *testing.T, home string, command *exec.Cmd) *user {
	terminal, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	u := &user{T: t, terminal: terminal, process: command, output: make(chan string, 1<<12)}
	u.must(pty.Setsize(terminal, &pty.Winsize{Rows: 24, Cols: 100}))
	u.modes, err = term.GetState(int(terminal.Fd()))
	u.must(err)
	u.process.Dir = home
	u.process.Env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "NO_COLOR=1"}
	u.process.Stdin, u.process.Stdout, u.process.Stderr = device, device, device
	u.must(u.process.Start())
	t.Cleanup(func() {
		_ = u.process.Process.Kill() // it has ended already, if all went well
		_ = u.process.Wait()
		_ = device.Close()
		_ = terminal.Close()
	})
	go u.watch()
	return u
}

// homeWith returns a new folder that holds one executable file.
func homeWith(t *testing.T, name, text string) string {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
	return home
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) watch() {
	buffer := make([]byte, 1<<16)
	for {
		count, err := u.terminal.Read(buffer)
		if err != nil {
			return
		}
		u.output <- string(buffer[:count])
	}
}

// types sends keys all at once, and waits for each of some texts in turn.
func (u *user) types(keys string, wanted ...string) {
	u.Helper()
	_, err := fmt.Fprint(u.terminal, keys)
	u.must(err)
	for _, text := range wanted {
		u.sees(text)
	}
}

// enters is like types, but adds Enter, and waits for the next prompt too.
func (u *user) enters(line string, wanted ...string) {
	u.Helper()
	u.types(line+"\r", append(append([]string{"\r\n"}, wanted...), "irrun> ")...)
}

// sees waits until a text appears, after the last one that was waited for.
func (u *user) sees(text string) {
	u.Helper()
	deadline := time.After(patience)
	for !strings.Contains(u.seen[u.position:], text) {
		select {
		case more := <-u.output:
			u.seen += more
		case <-deadline:
			u.Fatalf("%q never came, only %q", text, u.seen[u.position:])
		}
	}
	u.position += strings.Index(u.seen[u.position:], text) + len(text)
}

// seesEnd waits for irrun to end in a certain way, and to leave the terminal as it found it.
func (u *user) seesEnd(how string) {
	u.Helper()
	const bracketedPasteOff = "\x1b[?2004l"
	u.sees(bracketedPasteOff)
	_ = u.process.Wait() // how it ended is checked below
	if got := u.process.ProcessState.String(); got != how {
		u.Errorf("irrun ended with %s, want %s", got, how)
	}
	modes, err := term.GetState(int(u.terminal.Fd()))
	u.must(err)
	if *modes != *u.modes {
		u.Errorf("the terminal's modes are %v, and were %v", modes, u.modes)
	}
}

func (u *user) quits() {
	u.Helper()
	u.types(ctrlD)
	u.seesEnd("exit status 0")
}
