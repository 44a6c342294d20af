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

// clang puts the source's MD5 in DWARF 5 debug info. So this test can see that the IR is stale without running clang.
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
		const format = `filename: %q, directory: ".", checksumkind: CSK_MD5, checksum: "%x"`
		want := fmt.Appendf(nil, format, source, md5.Sum(read(t, source)))
		if !bytes.Contains(read(t, compiled), want) {
			t.Errorf("%s was not made from this %s; run go generate ./examples", compiled, source)
		}
	}
}

func compile(t *testing.T, source, compiled string) {
	t.Helper()
	portable := []string{"--target=x86_64-unknown-linux-gnu", "-gdwarf-5", "-fdebug-compilation-dir=.", "-fno-ident"}
	text, err := toolchain.Toolchain{Flags: portable}.ToIR(t.Context(), source)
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
