package chartype

import (
	"slices"
	"strconv"
	"strings"
)

// placeholders has pairs for a strings.Replacer, which tries them in order: INT must come before IN.
var placeholders = [...][]string{
	Narrow: {
		"CHAR", "char", "INT", "int", "STRING", "std::string", "WIDE", "", "@", "c",
		"IN", "std::istreambuf_iterator<char>", "OUT", "std::ostreambuf_iterator<char>",
	},
	Wide: {
		"CHAR", "wchar_t", "INT", "unsigned int", "STRING", "std::wstring", "WIDE", "w", "@", "w",
		"IN", "std::istreambuf_iterator<wchar_t>", "OUT", "std::ostreambuf_iterator<wchar_t>",
	},
}

var spellers = [...]*strings.Replacer{
	Narrow: strings.NewReplacer(placeholders[Narrow]...),
	Wide:   strings.NewReplacer(placeholders[Wide]...),
}

// Spell fills in the placeholders of a name:
//
//	CHAR     char_type
//	INT      int_type
//	STRING   std::string or std::wstring
//	IN, OUT  istreambuf_iterator and ostreambuf_iterator
//	WIDE     "w" or nothing, as in std::WIDEstring_view
//	@        the mangled name of char_type
func (t Type) Spell(name string) string { return spellers[t].Replace(name) }

// wideStreamNames has pairs that turn the start of a typedef for char into that for wchar_t.
var wideStreamNames = []string{
	"std::ios_base", "std::ios_base", "std::istreambuf_iterator", "std::istreambuf_iterator", // no typedefs
	"std::i", "std::wi", "std::ostr", "std::wostr", "std::of", "std::wof",
	"std::str", "std::wstr", "std::fi", "std::wfi", "std::fs", "std::wfs",
}

var pathName = []string{"PATH", "std::string"}

var streamSpellers = [...]*strings.Replacer{
	Narrow: strings.NewReplacer(slices.Concat(placeholders[Narrow], pathName)...),
	Wide:   strings.NewReplacer(slices.Concat(placeholders[Wide], pathName, wideStreamNames)...),
}

// SpellStream is like Spell, and also takes the names of streams, buffers and strings for char as
// placeholders: for wchar_t, std::ostream becomes std::wostream. PATH is std::string for either type.
func (t Type) SpellStream(name string) string { return streamSpellers[t].Replace(name) }

// Mangle returns the mangled name of a template in std whose arguments are the type and its traits,
// such as "basic_ios".
func (t Type) Mangle(template string) string { return "St" + t.withTraits(template) + "E" }

// MangleIn is like Mangle, for a template in another namespace.
func (t Type) MangleIn(namespace, template string) string {
	return "N" + withLength(namespace) + t.withTraits(template) + "EE"
}

// MangleWithAllocator is like Mangle, for the templates that hold a string.
func (t Type) MangleWithAllocator(template string) string {
	return "NSt7__cxx11" + t.withTraits(template) + t.Spell("SaI@EEE")
}

// withTraits leaves the list of template arguments open.
func (t Type) withTraits(template string) string {
	return withLength(template) + t.Spell("I@St11char_traitsI@E")
}

func withLength(name string) string { return strconv.Itoa(len(name)) + name }

// MangleInLibcxx is like Mangle, for libc++.
func (t Type) MangleInLibcxx(template string) string {
	return InLibcxx(template, t.Spell("@NS_11char_traitsI@EE"))
}

// MangleInLibcxxWithAllocator is like MangleWithAllocator, for libc++.
func (t Type) MangleInLibcxxWithAllocator(template string) string {
	return InLibcxx(template, t.Spell("@NS_11char_traitsI@EENS_9allocatorI@EE"))
}

// InLibcxx returns the mangled name of a class in std::__1. If it is a template, its mangled arguments follow.
func InLibcxx(class string, arguments ...string) string {
	if len(arguments) == 0 {
		return "NSt3__1" + withLength(class) + "E"
	}
	return "NSt3__1" + withLength(class) + "I" + strings.Join(arguments, "") + "EE"
}
