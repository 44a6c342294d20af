package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// All of <regex> is templates over the facets, but for its exception.

var regexError = &itanium.Class{
	Name: "std::regex_error", Mangled: "St11regex_error", Base: itanium.RuntimeError, Size: 24,
}

// regexMessages is indexed by a regex_constants::error_type.
var regexMessages = [...]string{
	"Invalid collating element in regular expression",
	"Invalid character class in regular expression",
	"Invalid escape in regular expression",
	"Invalid back reference in regular expression",
	"Mismatched '[' and ']' in regular expression",
	"Mismatched '(' and ')' in regular expression",
	"Mismatched '{' and '}' in regular expression",
	"Invalid range in '{}' in regular expression",
	"Invalid character range in regular expression",
	"Insufficient memory to compile regular expression",
	"Invalid '?', '*', or '+' in regular expression",
	"Complexity of regex match exceeded implementation limits",
	"Insufficient memory to determine regex match",
	"Unexpected null character in regular expression",
	"Conflicting regex grammar options",
	"regex error",
}

func initRegexError(p *guest.Process, this guest.Pointer, code uint32) {
	const codeField = 16
	regexError.Construct(p, this)
	itanium.SetMessage(p, this, []byte(regexMessages[min(int(code), len(regexMessages)-1)]))
	p.StoreUint(this.Plus(codeField), 4, uint64(code))
}

func regexH() guest.Library {
	const code = "std::regex_constants::error_type"
	library := guest.Library{Header: "regex", Functions: []guest.Function{
		guest.Proc2(regexError.Constructor(code), initRegexError),
		guest.Proc1("std::__throw_regex_error("+code+")", func(p *guest.Process, code uint32) {
			itanium.Throw(p, regexError, func(this guest.Pointer) { initRegexError(p, this, code) })
		}),
	}}
	itanium.Define(&library, regexError)
	return library
}
