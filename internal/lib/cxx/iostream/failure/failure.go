// Package failure is std::ios_base::failure, which both streams and their buffers throw.
package failure

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

var (
	class = &itanium.Class{
		Name: "std::ios_base::failure", Mangled: "NSt8ios_base7failureB5cxx11E",
		Base: syserror.Exception, Size: syserror.Exception.Size,
		Virtuals: []guest.Function{guest.Func1("what() const", itanium.Message)},
	}
	// thrown is the class that the library itself throws, as an uncaught one shows.
	thrown = itanium.DerivedException("std::__ios_failure", "St13__ios_failure", class)
)

// streamError returns io_errc::stream.
func streamError(p *guest.Process) syserror.Code { return syserror.Iostream.Code(p, 1) }

// Throw throws a failure. Its cause is zero if no call to the system has failed.
func Throw(p *guest.Process, message string, cause errno.Code) {
	code := streamError(p)
	if cause != 0 {
		code = syserror.System.Code(p, int32(cause))
	}
	itanium.Throw(p, thrown, func(this guest.Pointer) { syserror.Init(p, this, message+": ", code) })
}

func construct(p *guest.Process, this guest.Pointer, message []byte, code syserror.Code) {
	class.Construct(p, this)
	syserror.Init(p, this, string(message)+": ", code)
}

// Library returns the class, and the functions with which inlined code throws it.
func Library() guest.Library {
	library := guest.Library{Header: "ios", Functions: []guest.Function{
		guest.Proc2(class.Constructor("std::string const&"), func(p *guest.Process, this, message guest.Pointer) {
			construct(p, this, stdstring.At(p, message, chartype.Narrow).Bytes(), streamError(p))
		}),
		guest.Proc3(class.Constructor("std::string const&, std::error_code const&"),
			func(p *guest.Process, this, message, code guest.Pointer) {
				construct(p, this, stdstring.At(p, message, chartype.Narrow).Bytes(), syserror.LoadCode(p, code))
			}),
		guest.Proc3(class.Constructor("char const*, std::error_code const&"),
			func(p *guest.Process, this, message, code guest.Pointer) {
				construct(p, this, p.CString(message), syserror.LoadCode(p, code))
			}),
		guest.Proc1("std::__throw_ios_failure(char const*)", func(p *guest.Process, message guest.Pointer) {
			Throw(p, string(p.CString(message)), 0)
		}),
		guest.Proc2("std::__throw_ios_failure(char const*, int)",
			func(p *guest.Process, message guest.Pointer, cause int32) {
				Throw(p, string(p.CString(message)), errno.FromNumber(p.Target, cause))
			}),
	}}
	itanium.Define(&library, class, thrown)
	return library
}
