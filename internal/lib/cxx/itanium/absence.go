package itanium

import (
	"regexp"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
)

// Serves reports whether a symbol may be bound to a target's library. The language's own runtime is alike everywhere.
// The rest is laid out for 64-bit pointers and longs, and its rows do not tell one library's symbols from the other's.
func Serves(symbol string, target *abi.Target) bool {
	if !strings.HasPrefix(symbol, "_Z") || isLP64(target) && belongsTo(target.Cxx, symbol) {
		return true
	}
	for name := range RowNames(symbol) {
		if runtimeRows()[name] {
			return !abi.InLibcxx(symbol)
		}
	}
	return false
}

func isLP64(target *abi.Target) bool { return target.PointerSize == 8 && target.LongSize == 8 }

func belongsTo(library abi.CxxLibrary, symbol string) bool {
	return abi.InLibcxx(symbol) == (library == abi.Libcxx)
}

var runtimeRows = sync.OnceValue(func() map[string]bool {
	rows := map[string]bool{}
	for _, library := range Libraries(abi.Libstdcxx) {
		for _, variable := range library.Variables {
			rows[variable.Name] = true
		}
		for _, function := range library.Functions {
			rows[function.Name] = true
			for _, alias := range function.Aliases {
				rows[alias] = true
			}
		}
	}
	return rows
})

// ExplainAbsence finishes a sentence about a symbol that belongs to a C++ library
// that irrun does not stand in for, with the way round. For any other it returns "".
func ExplainAbsence(symbol string, target *abi.Target) string {
	const elsewhere = "compile for 64-bit Linux or macOS, or keep to the C headers for input and output"
	libraries := [...]string{abi.Libstdcxx: "libstdc++", abi.Libcxx: "libc++"}
	switch name := declarationOf(symbol); {
	case strings.HasPrefix(strings.TrimPrefix(symbol, "\x01"), "?"), symbol == "_CxxThrowException":
		return "is in MSVC's compiled C++ library, which irrun does not have; " + elsewhere
	case strings.Contains(name, "std::__ndk1::"), strings.Contains(name, "std::__2::"):
		return "is from an ABI of libc++ other than std::__1, which irrun does not have; " + elsewhere
	case usesOldStrings(name):
		return "is from the libstdc++ ABI before C++11, which irrun does not have; " +
			"compile again, without -D_GLIBCXX_USE_CXX11_ABI=0"
	case !librarySymbol().MatchString(symbol):
		return ""
	case !isLP64(target):
		return "is in " + libraries[target.Cxx] + ", which irrun has only for 64-bit Linux and macOS; " + elsewhere
	case target.Cxx == abi.Libcxx && (strings.Contains(name, "cxx11") || oldAbbreviation().MatchString(symbol)):
		return "is in libstdc++, but the program also uses libc++; compile all of it with the same -stdlib"
	}
	return "is in a part of " + libraries[target.Cxx] + " that irrun does not have"
}

// oldAbbreviation matches the standard streams and their members as only libstdc++ mangles them.
var oldAbbreviation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^_Z(NK?S[iod]|St[345]w?c(in|out|err|log)$|NSt8ios_base)`)
})

// librarySymbol matches the functions, variables and tables of classes that are in the namespaces of a C++ library.
var librarySymbol = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^_Z(T[VISTC])?(N[VK]*[RO]?)?(S[tabsiod]|9__gnu_cxx|10__cxxabiv1|11__gnu_debug)`)
})
