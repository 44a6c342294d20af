package cxx

import (
	"debug/elf"
	"flag"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/support/testtool"
)

var missing = flag.String("missing", "", "list the symbols of libstdc++ that have this text in their names and no row")

func rowNames(t *testing.T) map[string]bool {
	names := map[string]bool{}
	define := func(all ...string) {
		for _, name := range all {
			if names[name] {
				t.Errorf("%s is defined twice", name)
			}
			names[name] = true
		}
	}
	for _, library := range Headers() {
		for _, function := range library.Functions {
			define(function.Name)
			define(function.Aliases...)
		}
		for _, variable := range library.Variables {
			define(variable.Name)
		}
	}
	return names
}

func TestNoNameIsDefinedTwice(t *testing.T) { rowNames(t) }

func exportedSymbols(t *testing.T) (names []string) {
	path, err := exec.Command(testtool.Need(t, "g++"), "-print-file-name=libstdc++.so").Output()
	if err != nil {
		t.Fatal(err)
	}
	library, err := elf.Open(strings.TrimSpace(string(path)))
	if err != nil {
		t.Skipf("there is no libstdc++ to compare with: %v", err)
	}
	defer func() { _ = library.Close() }()
	symbols, err := library.DynamicSymbols()
	if err != nil {
		t.Fatal(err)
	}
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			names = append(names, symbol.Name)
		}
	}
	return names
}

// The classes whose every symbol has a row, which also shows that those rows are spelt rightly.
var wholeClasses = []string{
	"std::ios", "std::wios", "std::istream", "std::wistream", "std::ostream", "std::wostream",
	"std::streambuf", "std::wstreambuf", "std::stringbuf", "std::wstringbuf",
	"std::stringstream", "std::wstringstream", "std::fstream", "std::wfstream",
	"std::operator<< ", "std::operator>>",
	"std::string::", "std::wstring::", "std::allocator<", "std::operator+<", "std::pmr::",
	"std::__detail::_List_node_base::",
	"std::exception::", "std::bad_alloc::", "std::logic_error::", "std::runtime_error::", "std::out_of_range::",
	"typeinfo for unsigned",
}

func TestClassesAreWhole(t *testing.T) {
	rows, lacking := rowNames(t), map[string]bool{}
	isRow := func(name string) bool { return rows[name] }
	for _, symbol := range exportedSymbols(t) {
		if !slices.ContainsFunc(slices.Collect(itanium.RowNames(symbol)), isRow) {
			lacking[itanium.Canonical(symbol)] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lacking)) {
		if slices.ContainsFunc(wholeClasses, func(class string) bool { return strings.HasPrefix(name, class) }) {
			t.Errorf("%s has no row", name)
		} else if *missing != "" && strings.Contains(name, *missing) {
			t.Log(name)
		}
	}
}

func BenchmarkHeaders(b *testing.B) {
	for b.Loop() {
		Headers()
	}
}
