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

// patience is for a failure only: a test goes on as soon as it sees what it waits for.
const patience = time.Minute

// A user has irrun on a pseudo-terminal.
type user struct {
	*testing.T
	process  *exec.Cmd
	keys     *os.File
	modes    *term.State // as they were before irrun
	output   chan string
	seen     string
	position int // in seen, of the end of what was last waited for
}

// sitDown starts the REPL in a folder that is also the user's home.
func sitDown(t *testing.T, home string, args ...string) *user {
	u := launch(t, home, append([]string{"repl"}, args...)...)
	u.sees("irrun> ")
	return u
}

func launch(t *testing.T, home string, args ...string) *user {
	keys, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	u := &user{T: t, keys: keys, process: exec.Command("irrun", args...), output: make(chan string, 1<<12)}
	u.must(pty.Setsize(keys, &pty.Winsize{Rows: 24, Cols: 100}))
	u.modes, err = term.GetState(int(keys.Fd()))
	u.must(err)
	u.process.Dir, u.process.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "NO_COLOR=1"}
	u.process.Stdin, u.process.Stdout, u.process.Stderr = device, device, device
	u.must(u.process.Start())
	t.Cleanup(func() {
		_, _ = u.process.Process.Kill(), u.process.Wait() // it has ended already, if all went well
		_, _ = device.Close(), keys.Close()
	})
	go u.watch()
	return u
}

func homeWith(t *testing.T, name, text string) string {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
	return home
}

func (u *user) must(err error) {
	if u.Helper(); err != nil {
		u.Fatal(err)
	}
}

func (u *user) watch() {
	for buffer := make([]byte, 1<<16); ; {
		count, err := u.keys.Read(buffer)
		if err != nil {
			return
		}
		u.output <- string(buffer[:count])
	}
}

// types sends keys all at once, and waits for each of some texts in turn.
func (u *user) types(keys string, wanted ...string) {
	u.Helper()
	_, err := fmt.Fprint(u.keys, keys)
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

func (u *user) sees(text string) {
	u.Helper()
	for deadline := time.After(patience); !strings.Contains(u.seen[u.position:], text); {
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
	u.sees("\x1b[?2004l")
	_ = u.process.Wait() // the state says more
	if got := u.process.ProcessState.String(); got != how {
		u.Errorf("irrun ended with %s, want %s", got, how)
	}
	modes, err := term.GetState(int(u.keys.Fd()))
	if u.must(err); *modes != *u.modes {
		u.Errorf("the terminal's modes are %v, and were %v", modes, u.modes)
	}
}

func (u *user) quits() {
	u.Helper()
	u.types(ctrlD)
	u.seesEnd("exit status 0")
}
