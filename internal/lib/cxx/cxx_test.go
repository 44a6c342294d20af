package cxx

import (
	"debug/elf"
	"flag"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/support/testtool"
)

var missing = flag.String("missing", "", "list the native symbols that have this text in their names and no row")

func rowNames(t *testing.T, of abi.CxxLibrary) map[string]bool {
	names := map[string]bool{}
	define := func(all ...string) {
		for _, name := range all {
			if names[name] {
				t.Errorf("%s is defined twice", name)
			}
			names[name] = true
		}
	}
	for _, library := range Headers(of) {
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

func TestNoNameIsDefinedTwice(t *testing.T) {
	rowNames(t, abi.Libstdcxx)
	rowNames(t, abi.Libcxx)
}

func exportedSymbols(t *testing.T, file string) (names []string) {
	path, err := exec.Command(testtool.Need(t, "g++"), "-print-file-name="+file).Output()
	if err != nil {
		t.Fatal(err)
	}
	library, err := elf.Open(strings.TrimSpace(string(path)))
	if err != nil {
		testtool.Missing(t, file)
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
var wholeInLibstdcxx = []string{
	"std::ios", "std::wios", "std::istream", "std::wistream", "std::ostream", "std::wostream",
	"std::streambuf", "std::wstreambuf", "std::stringbuf", "std::wstringbuf",
	"std::stringstream", "std::wstringstream", "std::fstream", "std::wfstream",
	"std::operator<< ", "std::operator>>",
	"std::string::", "std::wstring::", "std::allocator<", "std::operator+<", "std::pmr::",
	"std::__detail::_List_node_base::",
	"std::exception::", "std::bad_alloc::", "std::logic_error::", "std::runtime_error::", "std::out_of_range::",
	"typeinfo for unsigned",
}

var wholeInLibcxx = []string{
	"typeinfo for unsigned",
	"std::string::", "std::wstring::", "std::operator+<", "std::logic_error::", "std::runtime_error::",
	"std::error_", "std::system_error::", "std::future_error::", "std::__do_message::",
	"std::to_", "std::sto", "std::__sort<", "std::__shared_count::", "std::__shared_weak_count::",
	"std::exception_ptr::", "std::nested_exception::", "std::bad_", "std::random_device::", "std::valarray<",
	"std::locale::locale", "std::locale::facet::", "std::ctype", "std::codecvt", "std::__codecvt", "std::collate",
	"std::numpunct<", "std::num_", "std::__num_", "std::time_get", "std::time_put", "std::regex_error::",
	"std::ios", "std::wios", "std::istream", "std::wistream", "std::ostream", "std::wostream",
	"std::streambuf", "std::wstreambuf", "std::stringbuf", "std::stringstream", "std::istringstream",
	"std::ostringstream", "std::filebuf", "std::ifstream", "std::ofstream",
	"std::thread::", "std::this_thread::", "std::__thread_", "std::condition_variable::", "std::chrono::",
	"std::mutex::", "std::recursive_", "std::timed_mutex::", "std::shared_", "std::__shared_mutex_base::",
	"std::future<", "std::promise<", "std::__assoc_sub_state::",
	"std::__libcpp_atomic_", "std::__cxx_atomic_", "std::__atomic_",
}

func TestClassesAreWhole(t *testing.T) {
	t.Run("libstdc++", func(t *testing.T) { checkWhole(t, abi.Libstdcxx, "libstdc++.so", wholeInLibstdcxx) })
	t.Run("libc++", func(t *testing.T) { checkWhole(t, abi.Libcxx, "libc++.so.1", wholeInLibcxx) })
}

func checkWhole(t *testing.T, of abi.CxxLibrary, file string, wholeClasses []string) {
	rows, lacking := rowNames(t, of), map[string]bool{}
	isRow := func(name string) bool { return rows[name] }
	for _, symbol := range exportedSymbols(t, file) {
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
		Headers(abi.Libstdcxx)
	}
}
