package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// gnuRegexMessages is indexed by a regex_constants::error_type.
var gnuRegexMessages = []string{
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

func gnuRegexH() guest.Library {
	e := newRegexError("St11regex_error", gnuRegexMessages)
	return e.header(guest.Proc1("std::__throw_regex_error("+regexErrorType+")", func(p *guest.Process, code uint32) {
		itanium.Throw(p, e.Class, func(this guest.Pointer) { e.construct(p, this, code) })
	}))
}
