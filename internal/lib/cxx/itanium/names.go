package itanium

import (
	"iter"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"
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
		if !yield(symbol) || !strings.HasPrefix(symbol, "_Z") {
			return
		}
		name := Canonical(symbol)
		if yield(name) {
			yield(strings.TrimSuffix(name, ForBase))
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
	for _, each := range omissions {
		name = strings.ReplaceAll(name, each.text, each.replacement)
	}
	name = useTypedefs(name, "<char>", "std::")
	name = useTypedefs(name, "<wchar_t>", "std::w")
	if strings.Contains(name, "__normal_iterator") {
		name = iteratorTypedefs.Replace(name)
	}
	return name + variantOf(symbol)
}

// omissions are what Canonical leaves out, in the order in which it does so.
var omissions = []struct{ text, replacement string }{
	{"std::__1::", "std::"},
	{"__cxx11::", ""},
	{"[abi:cxx11]", ""},
	{"_V2::", ""},
	{", std::char_traits<char>", ""},
	{", std::char_traits<wchar_t>", ""},
	{", std::allocator<char> >", ">"},
	{", std::allocator<wchar_t> >", ">"},
	{" >", ">"},
}

var iteratorTypedefs = strings.NewReplacer(
	"__gnu_cxx::__normal_iterator<char*, std::string>", "std::string::iterator",
	"__gnu_cxx::__normal_iterator<char const*, std::string>", "std::string::const_iterator",
	"__gnu_cxx::__normal_iterator<wchar_t*, std::wstring>", "std::wstring::iterator",
	"__gnu_cxx::__normal_iterator<wchar_t const*, std::wstring>", "std::wstring::const_iterator",
)

// declarationOf demangles a symbol without its result type, or returns "".
func declarationOf(symbol string, style ...demangle.Option) string {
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
	return demangle.ASTToString(tree, append(style, demangle.MaxLength(longestName))...)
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

// variantOf tells which variant of a constructor or destructor a symbol is, since demangling drops that.
// No name in the library has these letters for another reason.
func variantOf(symbol string) string {
	has := func(code string) bool {
		return strings.Contains(symbol, code+"E") || strings.Contains(symbol, code+"I") ||
			strings.Contains(symbol, code+"B5cxx11")
	}
	switch {
	case has("D0"):
		return Deleting
	case has("C2"), has("D2"):
		return ForBase
	}
	return ""
}

// oldStringClasses are how the classes with strings demangle in the ABI before C++11, which has no __cxx11.
var oldStringClasses = []string{
	"std::string", "std::basic_string<", "std::basic_stringbuf<",
	"std::basic_stringstream<", "std::basic_istringstream<", "std::basic_ostringstream<",
}

func usesOldStrings(declaration string) bool {
	return slices.ContainsFunc(oldStringClasses, func(class string) bool {
		return strings.Contains(declaration, class)
	})
}
