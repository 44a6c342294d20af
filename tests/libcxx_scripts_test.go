package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/tests/internal/harness"
)

// The same mistakes get the same reports, whichever library a program is compiled with.
func TestLibcxxReports(t *testing.T) {
	run := func(t *testing.T, command string, names ...string) {
		compiler := filepath.Join(t.TempDir(), "clang")
		text := fmt.Sprintf("#!%s\nexec %s \"$@\"\n", testtool.Need(t, "sh"), command)
		if err := os.WriteFile(compiler, []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
		var params testscript.Params
		for _, name := range names {
			params.Files = append(params.Files, filepath.Join("scripts", name+".txtar"))
		}
		runScripts(t, params, compiler)
	}
	t.Run("linux", func(t *testing.T) {
		run(t, fmt.Sprintf("%q -stdlib=libc++", harness.NeedClang(t)),
			"container_bounds", "container_hints", "report_uncaught", "report_unwritten_classes")
	})
	t.Run("aarch64", func(t *testing.T) {
		command := "env ZIG_GLOBAL_CACHE_DIR=%q %q c++ -target aarch64-macos -fno-sanitize=undefined"
		run(t, fmt.Sprintf(command, t.TempDir(), testtool.Need(t, "zig")), "container_bounds", "container_hints")
	})
}
