package lib

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx"
	"github.com/irrun/irrun/internal/lib/libc"
)

var update = flag.Bool("update", false, "rewrite the list of functions in the manual")

const (
	manualPage = "../../docs/compatibility.md"
	listMarker = "<!-- The rest is written by: go test ./internal/lib -update -->\n"
)

// listedName gives a C function whole, and of a C++ one only the class that it is in.
func listedName(row string) string {
	name := demangle.Filter(row)
	if operator, isGlobal := strings.CutPrefix(name, "std::operator"); isGlobal {
		return "std::operator" + strings.Replace(operator[:2], "+<", "+", 1)
	}
	if end := strings.IndexAny(name, "(<"); end >= 0 {
		name = name[:end]
	}
	if parts := strings.Split(name, "::"); len(parts) > 2 {
		name = strings.Join(parts[:2], "::")
	}
	return name
}

func listLibrary(text *strings.Builder, title string, libraries []guest.Library) {
	byHeader := map[string][]string{}
	for _, library := range libraries {
		for _, function := range library.Functions {
			for _, row := range append([]string{function.Name}, function.Aliases...) {
				if name := listedName(row); !strings.Contains(name, "thunk to") && !strings.HasPrefix(name, "llvm.") {
					byHeader[library.Header] = append(byHeader[library.Header], name)
				}
			}
		}
	}
	fmt.Fprintf(text, "\n### %s\n\n| Header | Names |\n|---|---|\n", title)
	for _, header := range slices.Sorted(maps.Keys(byHeader)) {
		fmt.Fprintf(text, "| %s | `%s` |\n", header, strings.Join(slices.Compact(slices.Sorted(slices.Values(byHeader[header]))), "` `"))
	}
}

func TestTheManualListsTheLibrary(t *testing.T) {
	page, err := os.ReadFile(manualPage)
	if err != nil {
		t.Fatal(err)
	}
	prose, got, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), listMarker)
	var want strings.Builder
	listLibrary(&want, "C and POSIX", libc.Headers())
	listLibrary(&want, "C++, by class", cxx.Headers())
	if *update {
		if err := os.WriteFile(manualPage, []byte(prose+listMarker+want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want.String(), got); diff != "" {
		t.Errorf("run this test with -update (-want +got):\n%s", diff)
	}
}
