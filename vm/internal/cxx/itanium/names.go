package itanium

import (
	"iter"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
)

// The suffixes of the constructors and destructors that are not for a complete object.
const (
	// ForBase marks one that leaves virtual bases alone. A class that has none needs no such row.
	ForBase = " [base]"
	// Deleting marks the destructor that also frees the object.
	Deleting = " [deleting]"
)

// longestName bounds a demangled name, as a power of two.
const longestName = 16

// RowNames yields the names that a symbol's row may have, the most exact first.
func RowNames(symbol string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if yield(symbol) && strings.HasPrefix(symbol, "_Z") {
			if name := Canonical(symbol); yield(name) {
				yield(strings.TrimSuffix(name, ForBase))
			}
		}
	}
}

// Canonical spells a symbol as people write its declaration: with no result type, inline
// namespace or default template argument, and with names such as std::string and std::wostream.
// It returns "" for what is no C++ symbol, and for the strings of the ABI before C++11.
func Canonical(symbol string) string {
	name := declarationOf(symbol)
	if usesOldStrings(name) {
		return ""
	}
	for _, noise := range []string{
		"__cxx11::", "[abi:cxx11]", "_V2::",
		", std::char_traits<char>", ", std::char_traits<wchar_t>", ", std::allocator<char> >", ", std::allocator<wchar_t> >",
	} {
		_, closing, _ := strings.Cut(noise, "> ")
		name = strings.ReplaceAll(name, noise, closing)
	}
	name = strings.ReplaceAll(name, " >", ">")
	name = useTypedefs(useTypedefs(name, "<char>", "std::"), "<wchar_t>", "std::w")
	if strings.Contains(name, "__normal_iterator") {
		name = strings.NewReplacer(
			"__gnu_cxx::__normal_iterator<char*, std::string>", "std::string::iterator",
			"__gnu_cxx::__normal_iterator<char const*, std::string>", "std::string::const_iterator",
			"__gnu_cxx::__normal_iterator<wchar_t*, std::wstring>", "std::wstring::iterator",
			"__gnu_cxx::__normal_iterator<wchar_t const*, std::wstring>", "std::wstring::const_iterator",
		).Replace(name)
	}
	return name + variantOf(symbol)
}

func declarationOf(symbol string) string {
	tree, err := demangle.ToAST(symbol)
	if err != nil {
		return ""
	}
	if constrained, ok := tree.(*demangle.Constraint); ok {
		tree = constrained.Name
	}
	if typed, ok := tree.(*demangle.Typed); ok {
		signature := typed.Type
		if method, ok := signature.(*demangle.MethodWithQualifiers); ok {
			signature = method.Method
		}
		if function, ok := signature.(*demangle.FunctionType); ok {
			function.Return = nil
		}
	}
	return demangle.ASTToString(tree, demangle.MaxLength(longestName))
}

// useTypedefs turns std::basic_X<char> into std::X.
func useTypedefs(name, argument, prefix string) string {
	parts := strings.Split(name, "std::basic_")
	name = parts[0]
	for _, part := range parts[1:] {
		if open := strings.IndexByte(part, '<'); open >= 0 && strings.HasPrefix(part[open:], argument) {
			name += prefix + part[:open] + part[open+len(argument):]
		} else {
			name += "std::basic_" + part
		}
	}
	return name
}

// variantOf reads what demangling drops. No name in the library has such letters for another reason.
func variantOf(symbol string) string {
	has := func(code string) bool {
		return slices.ContainsFunc([]string{"E", "I", "B5cxx11"}, func(end string) bool { return strings.Contains(symbol, code+end) })
	}
	switch {
	case has("D0"):
		return Deleting
	case has("C2"), has("D2"):
		return ForBase
	}
	return ""
}

func usesOldStrings(declaration string) bool {
	return slices.ContainsFunc([]string{
		"std::string", "std::basic_string<", "std::basic_stringbuf<", "std::basic_stringstream<", "std::basic_istringstream<", "std::basic_ostringstream<",
	}, func(class string) bool { return strings.Contains(declaration, class) })
}

// Serves reports whether a symbol may be bound to this library, whose classes are laid out for
// 64-bit pointers and longs. Only the language's own runtime is alike on every target.
func Serves(symbol string, target *abi.Target) bool {
	if target.PointerSize == 8 && target.LongSize == 8 || !strings.HasPrefix(symbol, "_Z") {
		return true
	}
	rows := slices.Collect(RowNames(symbol))
	return slices.ContainsFunc(Libraries(), func(library guest.Library) bool {
		return slices.ContainsFunc(library.Variables, func(v *guest.Variable) bool { return slices.Contains(rows, v.Name) }) ||
			slices.ContainsFunc(library.Functions, func(f guest.Function) bool {
				return slices.ContainsFunc(append([]string{f.Name}, f.Aliases...), func(name string) bool { return slices.Contains(rows, name) })
			})
	})
}

// ExplainAbsence finishes a sentence about a symbol that belongs to a C++ library
// that irrun does not stand in for, with the way round. For any other it returns "".
func ExplainAbsence(symbol string, target *abi.Target) string {
	const useLibstdcxx = "compile on 64-bit Linux or in a container of it, with clang++ -stdlib=libstdc++, or keep to the C headers for input and output"
	switch name := declarationOf(symbol); {
	case strings.HasPrefix(strings.TrimPrefix(symbol, "\x01"), "?"), symbol == "_CxxThrowException":
		return "is in MSVC's compiled C++ library, which irrun does not have; " + useLibstdcxx
	case strings.Contains(name, "std::__1::"), strings.Contains(name, "std::__ndk1::"):
		return "is in the compiled part of libc++, which irrun does not have; " + useLibstdcxx
	case usesOldStrings(name):
		return "is from the libstdc++ ABI before C++11, which irrun does not have; compile again, without -D_GLIBCXX_USE_CXX11_ABI=0"
	case strings.Contains(name, "std::") && !Serves(symbol, target):
		return "is in libstdc++, which irrun has only for 64-bit Linux; " + useLibstdcxx
	}
	return ""
}
