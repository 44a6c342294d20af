package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
)

func TestDependencies(t *testing.T) {
	type texts = map[string]string
	const includes, declares = "#include \"a.h\"\n", "mod a;\nfn main() {}\n"
	for name, test := range map[string]struct {
		input string
		files texts
		want  []string
	}{
		"nested header": {
			"m.c", texts{"m.c": includes, "a.h": "#include <b.h>", "i/b.h": ""}, []string{"a.h", "i/b.h"},
		},
		"failing header": {"m.c", texts{"m.c": includes, "a.h": "#error no\n"}, []string{"a.h"}},
		"missing header": {"m.c", texts{"m.c": includes}, []string{"a.h", "i/a.h"}},
		"module":         {"m.rs", texts{"m.rs": declares, "a.rs": "mod b;", "a/b.rs": ""}, []string{"a.rs", "a/b.rs"}},
		"failing module": {"m.rs", texts{"m.rs": declares, "a.rs": "fn {"}, []string{"a.rs"}},
		"missing module": {"m.rs", texts{"m.rs": declares}, []string{"a.rs", "a/mod.rs"}},
	} {
		for mode, sandbox := range map[string]*Sandbox{"plain": nil, "sandbox": {Inputs: []string{test.input}}} {
			t.Run(name+"/"+mode, func(t *testing.T) {
				got := dependenciesOf(t, test.input, test.files, sandbox)
				if sandbox != nil && name == "module" { // the sandbox looks in both of a module's places
					got = slices.DeleteFunc(got, func(path string) bool { return filepath.Base(path) == "mod.rs" })
				}
				if !slices.Equal(got, test.want) {
					t.Errorf("got %q, want %q", got, test.want)
				}
			})
		}
	}
}

// dependenciesOf leaves out the input itself, and the files that are not the user's.
func dependenciesOf(t *testing.T, input string, files map[string]string, sandbox *Sandbox) (paths []string) {
	tools := Toolchain{Flags: []string{"-Ii"}, Sandbox: sandbox}
	if filepath.Ext(input) == ".rs" {
		testtool.Need(t, "rustc")
		files[input] += "const STOP: () = 0;" // a whole compile is slow, and adds nothing
	} else if _, err := tools.clang("test"); err != nil {
		testtool.Missing(t, "clang")
	}
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	tools.OnDependency = func(path string) {
		_, err := os.Stat(path)
		isSystems := filepath.IsAbs(path) && err == nil && !scratchPattern().MatchString(path)
		if path = filepath.ToSlash(filepath.Clean(path)); path != input && !isSystems {
			paths = append(paths, path)
		}
	}
	_, _ = tools.ToIR(t.Context(), input) // most of them fail
	slices.Sort(paths)
	return slices.Compact(paths)
}
