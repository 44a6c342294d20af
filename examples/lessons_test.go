package examples

import (
	"bytes"
	"crypto/md5"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/toolchain"
)

var update = flag.Bool("update", false, "compile the lessons' sources again")

// Every clang puts the source's MD5 in DWARF 5 debug info, so drift shows without running one.
func TestIRMatchesSource(t *testing.T) {
	t.Chdir("lessons")
	sources, _ := filepath.Glob("*.c*")
	if len(sources) == 0 {
		t.Fatal("there are no sources")
	}
	for _, source := range sources {
		compiled := strings.TrimSuffix(source, filepath.Ext(source)) + ".ll"
		if *update {
			compile(t, source, compiled)
		}
		want := fmt.Appendf(nil, `filename: %q, directory: ".", checksumkind: CSK_MD5, checksum: "%x"`, source, md5.Sum(read(t, source)))
		if !bytes.Contains(read(t, compiled), want) {
			t.Errorf("%s was not made from this %s; run go generate ./examples", compiled, source)
		}
	}
}

func compile(t *testing.T, source, compiled string) {
	t.Helper()
	portable := toolchain.Toolchain{Flags: []string{"--target=x86_64-unknown-linux-gnu", "-gdwarf-5", "-fdebug-compilation-dir=.", "-fno-ident"}}
	text, err := portable.ToIR(t.Context(), source)
	if err == nil {
		err = os.WriteFile(compiled, text, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
