package tests

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers has the project's folders from the top down, as docs/architecture.md shows them.
// A package may import from its own layer and from those below.
var layers = [][]string{
	{"cmd", "examples/buddy", "tests"},
	{"internal/cli"},
	{"repl", "internal/toolchain"},
	{"internal/teach", "examples", "internal/terminal"},
	{"internal/debug"},
	{"internal/report"},
	{"vm"},
	{"internal/launch"},
	{"internal/diagnose"},
	{"internal/analysis", "ir/escape"},
	{"internal/source"},
	{"internal/lib"},
	{"internal/engine"},
	{"ir", "heap", "gc", "internal/analysis/cfg", "internal/source/debuginfo", "internal/support"},
}

// layerOf returns the layer of the deepest listed folder that holds a package, or -1.
func layerOf(path string) int {
	for {
		holds := func(layer []string) bool { return slices.Contains(layer, path) }
		if layer := slices.IndexFunc(layers, holds); layer >= 0 {
			return layer
		}
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 {
			return -1
		}
		path = path[:slash]
	}
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/irrun/irrun/"
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports, Dir: ".."}, "./...")
	if err != nil || len(all) == 0 {
		t.Fatal("cannot load the packages: ", err)
	}
	for _, each := range all {
		importer := strings.TrimPrefix(each.PkgPath, module)
		if layerOf(importer) < 0 {
			t.Errorf("%s is in no layer", importer)
			continue
		}
		for path := range each.Imports {
			imported, isOwn := strings.CutPrefix(path, module)
			if isOwn && layerOf(imported) < layerOf(importer) {
				t.Errorf("%s imports %s, which lies above it", importer, imported)
			}
		}
	}
}
