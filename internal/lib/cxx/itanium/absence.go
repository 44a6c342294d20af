package itanium

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Serves reports whether a symbol may be bound to this library, whose classes are laid out for
// 64-bit pointers and longs. Only the language's own runtime is alike on every target.
func Serves(symbol string, target *abi.Target) bool {
	isLP64 := target.PointerSize == 8 && target.LongSize == 8
	if isLP64 || !strings.HasPrefix(symbol, "_Z") {
		return true
	}
	names := slices.Collect(RowNames(symbol))
	return slices.ContainsFunc(Libraries(), func(library guest.Library) bool { return hasRow(library, names) })
}

// hasRow reports whether a library defines any of some names.
func hasRow(library guest.Library, names []string) bool {
	isWanted := func(name string) bool { return slices.Contains(names, name) }
	for _, variable := range library.Variables {
		if isWanted(variable.Name) {
			return true
		}
	}
	for _, function := range library.Functions {
		if isWanted(function.Name) || slices.ContainsFunc(function.Aliases, isWanted) {
			return true
		}
	}
	return false
}

// ExplainAbsence finishes a sentence about a symbol that belongs to a C++ library
// that irrun does not stand in for, with the way round. For any other it returns "".
func ExplainAbsence(symbol string, target *abi.Target) string {
	const useLibstdcxx = "compile on 64-bit Linux or in a container of it, with clang++ -stdlib=libstdc++, " +
		"or keep to the C headers for input and output"
	switch name := declarationOf(symbol); {
	case strings.HasPrefix(strings.TrimPrefix(symbol, "\x01"), "?"), symbol == "_CxxThrowException":
		return "is in MSVC's compiled C++ library, which irrun does not have; " + useLibstdcxx
	case strings.Contains(name, "std::__1::"), strings.Contains(name, "std::__ndk1::"):
		return "is in the compiled part of libc++, which irrun does not have; " + useLibstdcxx
	case usesOldStrings(name):
		return "is from the libstdc++ ABI before C++11, which irrun does not have; " +
			"compile again, without -D_GLIBCXX_USE_CXX11_ABI=0"
	case strings.Contains(name, "std::") && !Serves(symbol, target):
		return "is in libstdc++, which irrun has only for 64-bit Linux; " + useLibstdcxx
	case librarySymbol().MatchString(symbol):
		return "is in a part of libstdc++ that irrun does not have"
	}
	return ""
}

// librarySymbol matches the functions, variables and tables of classes that are in the namespaces of libstdc++.
var librarySymbol = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^_Z(T[VISTC])?(N[VK]*[RO]?)?(S[tabsiod]|9__gnu_cxx|10__cxxabiv1|11__gnu_debug)`)
})
