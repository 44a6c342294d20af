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

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx"
	"github.com/irrun/irrun/internal/lib/libc"
)

var update = flag.Bool("update", false, "rewrite the manual's list of functions")

const manualPath = "../../docs/library.md"

const manualIntroduction = `# The library

<!-- This page is written by: go test ./internal/lib -update -->

irrun provides the functions below, so a program needs no library to link with. Some of them refuse
certain arguments: [What runs](compatibility.md) has the limits. A call of any other function that your
program does not define ends the run with status 125.

The C++ list covers only what libstdc++ and libc++ compile into their libraries, since templates such
as ` + "`std::vector`" + ` come from the headers. It names the class or namespace that a function is in, and
irrun may lack other members of that.
`

func TestTheManualListsTheLibrary(t *testing.T) {
	want := manualIntroduction + section("C and POSIX", libc.Headers()) +
		section("C++", slices.Concat(cxx.Headers(abi.Libstdcxx), cxx.Headers(abi.Libcxx)))
	if *update {
		if err := os.WriteFile(manualPath, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(manualPath)
	if err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(text), "\r\n", "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("run this test with -update (-want +got):\n%s", diff)
	}
}

// section lists the functions that some libraries provide, under a heading for each header.
func section(title string, libraries []guest.Library) string {
	namesByHeader := map[string][]string{}
	for _, library := range libraries {
		for _, function := range library.Functions {
			if onlyRefuses(function) {
				continue
			}
			if names := listedNames(function); len(names) > 0 {
				namesByHeader[library.Header] = append(namesByHeader[library.Header], names...)
			}
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n## %s\n", title)
	for _, header := range slices.Sorted(maps.Keys(namesByHeader)) {
		names := namesByHeader[header]
		slices.Sort(names)
		fmt.Fprintf(&text, "\n### %s\n\n%s\n", header, paragraph(slices.Compact(names)))
	}
	return text.String()
}

// onlyRefuses reports whether a function is in the library only to say why irrun cannot run it.
func onlyRefuses(function guest.Function) bool {
	return function.Refusal != ""
}

// listedNames returns a function's names for the manual, without those that only a compiler would write.
func listedNames(function guest.Function) []string {
	var names []string
	for _, symbol := range append([]string{function.Name}, function.Aliases...) {
		name := shortName(symbol)
		isInternal := strings.HasPrefix(name, "llvm.") || strings.HasPrefix(name, "irrun::")
		if !strings.Contains(name, "thunk to") && !isInternal {
			names = append(names, name)
		}
	}
	return names
}

// shortName keeps a C function's name whole, and cuts a C++ one down to its first two parts:
// std::string::append(char const*) becomes std::string.
func shortName(symbol string) string {
	name := demangle.Filter(symbol)
	if rest, isOperator := strings.CutPrefix(name, "std::operator"); isOperator {
		// These are <<, >> and +. A "<" after the "+" opens the template's arguments.
		if strings.HasPrefix(rest, "+") {
			return "std::operator+"
		}
		return "std::operator" + rest[:len("<<")]
	}
	if end := strings.IndexAny(name, "(<"); end >= 0 {
		name = name[:end]
	}
	if parts := strings.Split(name, "::"); len(parts) > 2 {
		name = strings.Join(parts[:2], "::")
	}
	return name
}

// paragraph sets names as code, in lines that are short enough to read in a diff.
func paragraph(names []string) string {
	const width = 120
	var lines []string
	for _, name := range names {
		word := "`" + name + "`"
		last := len(lines) - 1
		if last >= 0 && len(lines[last])+len(" ")+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
