package failure

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func libstdcxxH() guest.Library {
	library := define(libstdcxxClass)
	library.Functions = append(library.Functions,
		guest.Proc2(libstdcxxClass.Constructor("std::string const&"),
			func(p *guest.Process, this, message guest.Pointer) {
				construct(p, libstdcxxClass, this, readString(p, message), streamError(p))
			}),
		guest.Proc1("std::__throw_ios_failure(char const*)", func(p *guest.Process, message guest.Pointer) {
			Throw(p, string(p.CString(message)), 0)
		}),
		guest.Proc2("std::__throw_ios_failure(char const*, int)",
			func(p *guest.Process, message guest.Pointer, cause int32) {
				Throw(p, string(p.CString(message)), errno.FromNumber(p.Target, cause))
			}))
	itanium.Define(&library, thrown[abi.Libstdcxx])
	return library
}
