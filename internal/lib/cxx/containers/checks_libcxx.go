package containers

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

func verboseAbort(p *guest.Process, format guest.Pointer, arguments guest.Rest) {
	libc.AbortWith(p, itanium.FormatMessage(p, format, arguments), "an assertion in the C++ library failed")
}

func logHardeningFailure(p *guest.Process, message guest.Pointer) {
	stdio.WriteError(p, string(p.CString(message)))
}

// libcxxChecks returns what the checks in libc++'s headers call when they fail.
func libcxxChecks() guest.Library {
	library := guest.Library{Header: "__assert", Functions: []guest.Function{
		guest.Proc2("std::__libcpp_verbose_abort(char const*, ...)", verboseAbort),
		guest.Proc1("std::__log_hardening_failure(char const*)", logHardeningFailure),
	}}
	for _, each := range []struct{ base, message string }{
		{"std::__vector_base_common<true>", "vector"}, {"std::__basic_string_common<true>", "basic_string"},
	} {
		thrower := func(name string, class *itanium.Class) guest.Function {
			return guest.Proc0(each.base+name, func(p *guest.Process) { itanium.ThrowMessage(p, class, each.message) })
		}
		library.Functions = append(library.Functions,
			thrower("::__throw_length_error() const", itanium.LengthError),
			thrower("::__throw_out_of_range() const", itanium.OutOfRange))
	}
	itanium.Define(&library, itanium.FixedException("std::bad_expected_access<void>",
		chartype.InLibcxx("bad_expected_access", "v"), itanium.Exception, "bad access to std::expected"))
	return library
}
