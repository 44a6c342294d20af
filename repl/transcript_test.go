package repl

import (
	"bytes"
	"context"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var update = flag.Bool("update", false, "rewrite the transcripts")

// inputPrompt marks a line that the program reads.
const inputPrompt = "(stdin) "

// A typist types the lines of a transcript, and writes them down as a terminal would.
type typist struct {
	lines []string
	out   *bytes.Buffer
}

func (c *typist) ReadLine(prompt string) (string, error) {
	if len(c.lines) == 0 {
		return "", io.EOF
	}
	line := c.lines[0]
	c.lines = c.lines[1:]
	c.out.WriteString(strings.TrimRight(prompt+line, " ") + "\n")
	return line, nil
}

func (c *typist) Read(buffer []byte) (int, error) {
	line, err := c.ReadLine(inputPrompt)
	if err != nil {
		return 0, err
	}
	return copy(buffer, line+"\n"), nil
}

func (*typist) OnInterrupt(func()) func() { return func() {} }
func (*typist) IsInteractive() bool       { return true }
func (*typist) Close() error              { return nil }

func loadForTest(t testing.TB) func(context.Context, []string) (*ir.Module, error) {
	return func(ctx context.Context, paths []string) (*ir.Module, error) {
		text, err := os.ReadFile(paths[0])
		name := paths[0]
		if err == nil && toolchain.Handles(name) {
			if len(slices.Collect(toolchain.Installed("clang"))) == 0 {
				testtool.Missing(t, "clang")
			}
			text, err = toIR(ctx, t, name, string(text))
			name += " (as IR)"
		}
		if err != nil {
			return nil, err
		}
		return ir.Parse(name, text)
	}
}

// toIR follows a source's first line, if that gives flags for clang or a command in its place.
func toIR(ctx context.Context, t testing.TB, path, source string) ([]byte, error) {
	line, _, _ := strings.Cut(source, "\n")
	if command, ok := strings.CutPrefix(line, "// cc: "); ok {
		words := append(strings.Fields(command), "-S", "-emit-llvm", "-g", path, "-o", path+".ll")
		compiler := exec.CommandContext(ctx, testtool.Need(t, words[0]), words[1:]...)
		if said, err := compiler.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		return os.ReadFile(path + ".ll")
	}
	var tools toolchain.Toolchain
	if flags, ok := strings.CutPrefix(line, "// cflags: "); ok {
		tools.Flags = strings.Fields(flags)
	}
	return tools.ToIR(ctx, path)
}

var durations = regexp.MustCompile(`\b[\d.]+[mµn]?s\b`)

// typedIn returns what a transcript has after its prompts.
func typedIn(transcript string) (lines []string) {
	for line := range strings.Lines(transcript) {
		for _, each := range []string{prompt, continuationPrompt, inputPrompt} {
			if typed, ok := strings.CutPrefix(strings.TrimRight(line, "\r\n")+" ", each); ok {
				lines = append(lines, strings.TrimSuffix(typed, " "))
			}
		}
	}
	return lines
}

// replay types a transcript again, and returns the one that results.
func replay(t *testing.T, transcript string) string {
	keyboard := &typist{lines: typedIn(transcript), out: new(bytes.Buffer)}
	machine := vm.Options{HostAccess: true}
	s := newSession(Options{Out: keyboard.out, Err: keyboard.out, Load: loadForTest(t), Machine: machine})
	s.console = keyboard
	if err := s.run(); err != nil {
		t.Fatal(err)
	}
	_, written, _ := strings.Cut(keyboard.out.String(), "\n") // past the greeting
	return durations.ReplaceAllString(written, "TIME")
}

func compareOrUpdate(t *testing.T, path, want, got string, updated func() []byte) {
	if *update {
		writeFile(t, path, updated())
	} else if diff := cmp.Diff(strings.ReplaceAll(want, "\r\n", "\n"), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func transcriptPaths(t testing.TB) []string {
	pattern, _ := filepath.Abs("testdata/*.txtar")
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no transcripts", err)
	}
	return paths
}

// Each archive is a transcript, and then the files that it loads.
func TestTranscripts(t *testing.T) {
	for _, path := range transcriptPaths(t) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			scratch := t.TempDir()
			if err == nil {
				err = txtar.Write(archive, scratch)
			}
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(scratch)
			got := replay(t, string(archive.Comment))
			compareOrUpdate(t, path, string(archive.Comment), got, func() []byte {
				archive.Comment = []byte(got)
				return txtar.Format(archive)
			})
		})
	}
}

func TestEveryCommandIsInATranscript(t *testing.T) {
	used := map[string]bool{}
	for _, path := range transcriptPaths(t) {
		for _, found := range regexp.MustCompile(`(?m)^`+prompt+`:(\S+)`).FindAllSubmatch(readFile(t, path), -1) {
			chosen, _ := findCommand(string(found[1]))
			used[chosen.name] = true
		}
	}
	for _, each := range commands() {
		if !used[each.name] {
			t.Errorf("no transcript has :%s", each.name)
		}
	}
}

// Each block of the tutorial that starts at a prompt is a session of its own, in the repository's root.
func TestTheTutorial(t *testing.T) {
	t.Chdir("..")
	const path = "docs/repl.md"
	manual := readFile(t, path)
	blocks := regexp.MustCompile("(?ms)^" + prompt + ".*?^```")
	text := strings.ReplaceAll(string(manual), "\r\n", "\n")
	got := blocks.ReplaceAllStringFunc(text, func(block string) string { return replay(t, block) + "```" })
	compareOrUpdate(t, path, string(manual), got, func() []byte { return []byte(got) })
}
