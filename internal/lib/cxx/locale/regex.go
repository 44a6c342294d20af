package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// All of <regex> is templates over the facets, but for its exception and a few tables.

const regexErrorType = "std::regex_constants::error_type"

// A regexError is one library's std::regex_error.
type regexError struct {
	*itanium.Class
	messages []string // by error_type; the last is for any other
}

func newRegexError(mangled string, messages []string) regexError {
	class := &itanium.Class{Name: "std::regex_error", Mangled: mangled, Base: itanium.RuntimeError, Size: 24}
	return regexError{Class: class, messages: messages}
}

func (e regexError) construct(p *guest.Process, this guest.Pointer, code uint32) {
	const codeField = 16
	e.Construct(p, this)
	itanium.SetMessage(p, this, []byte(e.messages[min(int(code), len(e.messages)-1)]))
	p.StoreUint(this.Plus(codeField), 4, uint64(code))
}

// header returns <regex>, with the class and some more functions.
func (e regexError) header(more ...guest.Function) guest.Library {
	library := guest.Library{
		Header: "regex", Functions: append(more, guest.Proc2(e.Constructor(regexErrorType), e.construct)),
	}
	itanium.Define(&library, e.Class)
	return library
}
