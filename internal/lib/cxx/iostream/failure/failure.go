// Package failure is std::ios_base::failure, which both streams and their buffers throw.
package failure

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func describe(mangled string, virtuals ...guest.Function) *itanium.Class {
	return &itanium.Class{
		Name: "std::ios_base::failure", Mangled: mangled,
		Base: syserror.Exception, Size: syserror.Exception.Size, Virtuals: virtuals,
	}
}

var (
	libstdcxxClass = describe("NSt8ios_base7failureB5cxx11E", guest.Func1("what() const", itanium.Message))
	libcxxClass    = describe("NSt3__18ios_base7failureE")

	// thrown has the class that each library itself throws, as an uncaught one shows.
	thrown = [...]*itanium.Class{
		abi.Libstdcxx: itanium.DerivedException("std::__ios_failure", "St13__ios_failure", libstdcxxClass),
		abi.Libcxx:    libcxxClass,
	}
)

// streamError returns io_errc::stream.
func streamError(p *guest.Process) syserror.Code { return syserror.Iostream.Code(p, 1) }

// Throw throws a failure. Its cause is zero if no call to the system has failed.
func Throw(p *guest.Process, message string, cause errno.Code) {
	code := streamError(p)
	if cause != 0 {
		code = syserror.System.Code(p, int32(cause))
	}
	itanium.Throw(p, thrown[p.Target.Cxx], func(this guest.Pointer) { syserror.InitSaying(p, this, message, code) })
}

// A reader gives the text of a constructor's argument.
type reader func(p *guest.Process, message guest.Pointer) []byte

func readString(p *guest.Process, at guest.Pointer) []byte {
	return stdstring.At(p, at, chartype.Narrow).Bytes()
}

func construct(p *guest.Process, class *itanium.Class, this guest.Pointer, message []byte, code syserror.Code) {
	class.Construct(p, this)
	syserror.InitSaying(p, this, string(message), code)
}

// define returns a class with the constructors that take a code.
func define(class *itanium.Class) guest.Library {
	constructor := func(parameter string, read reader) guest.Function {
		return guest.Func3(class.Constructor(parameter+", std::error_code const&"),
			func(p *guest.Process, this, message, code guest.Pointer) guest.Pointer {
				construct(p, class, this, read(p, message), syserror.LoadCode(p, code))
				return this
			})
	}
	library := guest.Library{Header: "ios", Functions: []guest.Function{
		constructor("std::string const&", readString), constructor("char const*", (*guest.Process).CString),
	}}
	itanium.Define(&library, class)
	return library
}

// Library returns the class, and any functions with which inlined code throws it.
func Library(of abi.CxxLibrary) guest.Library {
	if of == abi.Libcxx {
		return define(libcxxClass)
	}
	return libstdcxxH()
}
