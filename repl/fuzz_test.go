package repl

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/terminal"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// FuzzInput wants no panic and no hang from any script, and a session that works afterwards.
func FuzzInput(f *testing.F) {
	var everyLine []string
	// list.ll is compiled from the list.c of variables.txtar.
	folder := map[string][]byte{"list.ll": readFile(f, "testdata/list.ll")}
	for i, path := range transcriptPaths(f) {
		archive := txtar.Parse(readFile(f, path))
		for _, file := range archive.Files {
			folder[file.Name] = file.Data
		}
		lines := typedIn(string(archive.Comment))
		everyLine = append(everyLine, lines...)
		f.Add(strings.Join(lines, "\n"), uint64(0), false)
		for some := range slices.Chunk(lines, 12) {
			f.Add(strings.Join(some, "\n"), uint64(i), false)
			f.Add(":break 30\n:run\n"+strings.Join(some, "\n"), uint64(i), true)
		}
	}
	for script := range strings.SplitSeq(string(readFile(f, "testdata/corners.txt")), "\n\n") {
		everyLine = append(everyLine, strings.Split(script, "\n")...)
		f.Add(script, uint64(0), false)
		f.Add(":break push\n:run\n"+script, uint64(0), true)
	}
	f.Fuzz(func(t *testing.T, input string, seed uint64, isLoaded bool) {
		input = testtool.Mutate(spliced(input, everyLine, seed), seed, func(string) bool { return true })
		t.Chdir(t.TempDir())
		for name, text := range folder {
			if strings.Contains(input, name) || isLoaded && strings.HasPrefix(name, "list.") {
				writeFile(t, name, text)
			}
		}
		if isLoaded {
			input = ":load list.ll\n" + input
		}
		endure(t, input)
	})
}

// spliced puts lines of the transcripts among a script's, since edits of bytes seldom make a new command.
func spliced(input string, others []string, seed uint64) string {
	lines, random := strings.Split(input, "\n"), rand.New(rand.NewPCG(seed, 1))
	for range seed % 7 {
		lines = slices.Insert(lines, random.IntN(len(lines)+1), others[random.IntN(len(others))])
	}
	return strings.Join(lines, "\n")
}

// endure runs a script that can reach no file outside the current folder, and no compiler.
func endure(t *testing.T, input string) {
	defer func() {
		if t.Failed() {
			t.Logf("the script:\n%s", input)
		}
	}()
	out := &tail{t: t}
	limits := vm.Options{MaxSteps: 20_000, MaxHeap: 1 << 20, MaxStack: 1 << 20}
	s := newSession(Options{Out: out, Err: out, Load: loadLocalIR, Machine: limits})
	s.console = terminal.NewScript(strings.NewReader(input))
	s.out.MayRead, s.err.MayRead = filepath.IsLocal, filepath.IsLocal
	s.write = func(path string, text []byte) error {
		if !filepath.IsLocal(path) {
			return fs.ErrPermission
		}
		return s.writeUnlessLoaded(path, text)
	}
	if err := s.begin(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.debugger.Close() }()
	if err := s.serve(); err != nil && !errors.Is(err, ErrLineFailed) {
		t.Fatal(err)
	}
	s.console = terminal.NewScript(strings.NewReader(""))
	err := errors.Join(s.handle(":delete"), s.handle(":reset"), s.handle("mul i32 6, 7"))
	if err != nil || out.last != "i32 42\n" {
		t.Errorf("afterwards, 6 times 7 gives %q (%v)", out.last, err)
	}
}

// loadLocalIR takes for a C file the IR that lies beside it.
func loadLocalIR(_ context.Context, paths []string) (*ir.Module, error) {
	name := strings.Replace(paths[0], ".c", ".ll", 1)
	if !filepath.IsLocal(name) {
		return nil, fs.ErrPermission
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return ir.Parse(name, text)
}

// A tail keeps only the last write, and fails a test at one that tells of a recovered panic.
type tail struct {
	t    *testing.T
	last string
}

func (w *tail) Write(text []byte) (int, error) {
	w.last = string(text)
	if strings.Contains(w.last, "bug in irrun") {
		w.t.Error(w.last)
	}
	return len(text), nil
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func writeFile(t testing.TB, path string, text []byte) {
	t.Helper()
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
}
