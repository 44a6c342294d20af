package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
)

func TestInstalledBinaryNeedsNothingElse(t *testing.T) {
	source := filepath.Join(t.TempDir(), "source")
	bin := t.TempDir()
	run := func(dir, program string, args ...string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = dir
		command.Env = append(os.Environ(), "GOBIN="+bin)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
		return string(output)
	}
	git := testtool.Need(t, "git")
	for _, folder := range []string{"cmd", "examples", "gc", "heap", "internal", "ir", "repl", "vm"} {
		if err := os.CopyFS(filepath.Join(source, folder), os.DirFS(filepath.Join("..", folder))); err != nil {
			t.Fatal(err)
		}
	}
	for from, to := range map[string]string{"go.mod": source, "go.sum": source, "examples/squares.ll": bin} {
		text := load(t, "../"+from).text
		if err := os.WriteFile(filepath.Join(to, filepath.Base(from)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run(source, git, "init")
	run(source, git, "add", ".")
	run(source, git, "config", "user.name", "test")
	run(source, git, "config", "user.email", "test@example.com")
	run(source, git, "-c", "commit.gpgSign=false", "commit", "-m", "Test")
	run(source, git, "-c", "tag.gpgSign=false", "tag", "v0.1.2")
	run(source, testtool.Need(t, "go"), "install", "-buildvcs=true", "./cmd/irrun")
	if err := os.RemoveAll(source); err != nil {
		t.Fatal(err)
	}

	for words, want := range map[string]string{
		"--version":              `^irrun v0\.1\.2\n$`,
		"squares.ll":             `5 squared is 25`,
		"demo leak":              `lost`,
		"demo leak -o leak.html": `^Wrote leak.html`,
		"trace squares.ll":       `Wrote squares.html`,
	} {
		got := run(bin, filepath.Join(bin, "irrun"), strings.Fields(words)...)
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("irrun %s: got %q, want %s", words, got, want)
		}
	}
}
