package flow

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
)

var update = flag.Bool("update", false, "rewrite the results in testdata")

// Each pass has a file of cases in testdata, in the notation of text_test.go:
//
//	== what the pass does
//	the graph before
//	-- becomes
//	the graph after
//
// A case with no "becomes" is one where the pass must not fire. The flag -update never adds or removes one.
const (
	caseMark   = "== "
	resultMark = "-- becomes\n"
)

func TestPasses(t *testing.T) {
	splitAllocas := pass{name: "splitAllocas", run: func(g *Graph) { g.splitAllocas() }}
	optimize := pass{name: "Optimize", run: (*Graph).Optimize}
	for _, pass := range []pass{
		joinBlocks, dismissRoots, dropTags, removeDeadCode, simplify, splitAllocas,
		sinkIncrements, removeDeadStores, hoistConstants, coalesce, optimize,
	} {
		t.Run(pass.name, func(t *testing.T) {
			changed, unchanged := runCases(t, pass.name, func(g *textGraph) string {
				g.run(pass)
				return g.String()
			})
			if changed == 0 || unchanged == 0 {
				t.Errorf("it fires in %d cases and not in %d, but needs both kinds", changed, unchanged)
			}
		})
	}
}

func TestAssemble(t *testing.T) {
	for name, isOptimized := range map[string]bool{"Assemble": false, "AssembleOptimized": true} {
		t.Run(name, func(t *testing.T) {
			runCases(t, name, func(g *textGraph) string {
				function := &bytecode.Function{Signature: &abi.Signature{}}
				g.isOptimized = isOptimized
				g.Assemble(function)
				if err := function.CheckConfined([]*abi.Signature{{}}, 1); err != nil {
					g.t.Error(err)
				}
				return spellCode(function)
			})
		})
	}
}

// runCases runs the cases in a file, and counts those of each kind.
func runCases(t *testing.T, name string, apply func(*textGraph) string) (changed, unchanged int) {
	path := filepath.Join("testdata", name+".txt")
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var updated []string
	for _, text := range strings.Split(string(file), caseMark)[1:] {
		title, text, _ := strings.Cut(strings.TrimSpace(text)+"\n", "\n")
		before, want, mustChange := strings.Cut(text, resultMark)
		t.Run(title, func(t *testing.T) {
			got := applyChecked(t, before, apply)
			switch {
			case !mustChange:
				unchanged++
				expect(t, before, got)
			case got == before:
				t.Error("nothing has changed")
			case *update:
				changed++
				text = before + resultMark + got
			default:
				changed++
				expect(t, want, got)
			}
		})
		updated = append(updated, caseMark+title+"\n"+text)
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(updated, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return changed, unchanged
}

func applyChecked(t *testing.T, before string, apply func(*textGraph) string) string {
	CheckEveryGraph(t)
	g := parseGraph(t, before)
	g.audit("parsing")
	expect(t, before, g.String())
	return apply(g)
}

func expect(t *testing.T, want, got string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
