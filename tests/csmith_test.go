package tests

import (
	"context"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/tests/internal/harness"
)

var (
	csmithFirst  = flag.Int("csmith.first", 1, "the first seed for TestRandomPrograms")
	csmithCount  = flag.Int("csmith.count", 6, "how many seeds it takes")
	csmithEngine = flag.String("csmith.engine", "", "the one engine that runs them, in place of each")
)

// TestRandomPrograms compares the checksums of csmith's programs with those of native runs.
func TestRandomPrograms(t *testing.T) {
	csmith, clang := testtool.Need(t, "csmith"), harness.NeedClang(t)
	engines := eachEngine()
	if *csmithEngine != "" {
		engines = []string{*csmithEngine}
	}
	seeds := []int{3236} // which adds in place to a value that a second variable has
	for seed := *csmithFirst; seed < *csmithFirst+*csmithCount; seed++ {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			scratch := t.TempDir()
			run := func(ctx context.Context, name string, args ...string) string {
				command := exec.CommandContext(ctx, name, args...)
				command.Dir = scratch
				output, err := command.CombinedOutput()
				if ctx.Err() != nil {
					t.Skip("the program does not end") // csmith does not promise that it will
				}
				if err != nil {
					t.Fatalf("%s %v: %v\n%s", name, args, err, output)
				}
				return string(output)
			}
			run(t.Context(), csmith, "--seed", strconv.Itoa(seed), "-o", "random.c")
			run(t.Context(), clang, "-w", "-I/usr/include/csmith", "random.c", "-o", "native")
			limited, stop := context.WithTimeout(t.Context(), 2*time.Second)
			defer stop()
			want := run(limited, filepath.Join(scratch, "native"))
			for _, level := range []string{"-O0", "-O2"} {
				run(t.Context(), clang, "-w", "-I/usr/include/csmith", "-S", "-emit-llvm", level, "random.c")
				for _, engine := range engines {
					if got := run(t.Context(), "irrun", "--engine="+engine, "random.ll"); got != want {
						t.Errorf("%s, %s: got %q, want %q", level, engine, got, want)
					}
				}
			}
		})
	}
}
