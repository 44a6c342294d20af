//go:build unix

package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
)

// Each case is what is typed after "irrun ", and the words that the line then has.
var completions = []struct{ keys, words string }{
	{"expl\t", "<explain>"},
	{"help compl\t", "<help><completion>"},
	{"completion z\t", "<completion><zsh>"},
	{"demo dang\t", "<demo><dangling>"},
	{"--sand\tx", "<--sandbox><x>"},
	{"--max-he\t1", "<--max-heap=1>"},
	{"--heap=a\t", "<--heap=arena>"},
	{"--heap a\t", "<--heap><arena>"},
	{"--allow=invalid-ir,unin\t", "<--allow=invalid-ir,uninitialized>"},
	{"--deny invalid-ir,unin\t", "<--deny><invalid-ir,uninitialized>"},
	{"lli -extra\tma\t", "<lli><-extra-module=main.c>"},
	{"ma\t", "<main.c>"},
	{"trac\t", "<trac>"}, // a command and a file begin so
	{"--stats two\t", "<--stats><two words.c>"},
	{"'two w\t", "<two words.c>"},
	{"two\\ w\t it\t", "<two words.c><it's $HOME *.c>"},
	{"--report=two\t", "<--report=two words.c>"},
	{"--report fol\tin\t", "<--report><folder name/inner.ll>"},
	{"--cflags='-O2 -g' --heap=g\t", "<--cflags=-O2 -g><--heap=gc>"},
	{"--timeout ma\t", "<--timeout><ma>"},
	{"main.c --sand\t", "<main.c><--sand>"},
}

func TestShellsComplete(t *testing.T) {
	const show = `show() { printf '<%s>' "${@:2}"; echo "$((6*7))"; }; `
	for _, shell := range []struct {
		name, setup string
		flags       []string
	}{
		{"bash", show + `eval "$(irrun completion bash)"`, []string{"--norc"}},
		{"zsh", show + `autoload compinit; compinit -uD; eval "$(irrun completion zsh)"`, []string{"-f"}},
		{"fish", `function show; printf '<%s>' $argv[2..]; math 6 x 7; end; irrun completion fish | source`,
			[]string{"--no-config"}},
	} {
		t.Run(shell.name, func(t *testing.T) {
			home := t.TempDir()
			command := exec.Command(testtool.Need(t, shell.name), shell.flags...)
			command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true} // fish must own its terminal
			u := launchCommand(t, home, command)
			u.must(os.Mkdir(filepath.Join(home, "folder name"), 0o777))
			names := []string{"main.c", "track.c", "two words.c", "it's $HOME *.c", "folder name/inner.ll"}
			for _, name := range names {
				u.must(os.WriteFile(filepath.Join(home, name), nil, 0o666))
			}
			u.types(shell.setup+"; show irrun ready\n", "<ready>42")
			for _, each := range completions {
				u.types("irrun "+each.keys+ctrlA+"show \n", each.words+"42")
			}
		})
	}
}
