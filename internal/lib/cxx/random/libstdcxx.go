package random

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// tokens are the sources of randomness that a constructor may name.
var tokens = []string{
	"default", "hw", "hardware", "rdseed", "rdrand", "rdrnd", "getentropy", "arc4random", "/dev/urandom", "/dev/random",
}

func open(p *guest.Process, _, token guest.Pointer) {
	if !slices.Contains(tokens, string(stdstring.At(p, token, chartype.Narrow).Bytes())) {
		itanium.ThrowMessage(p, itanium.RuntimeError,
			"random_device::random_device(const std::string&): unsupported token")
	}
}

// libstdcxxH returns what <random> leaves out of line.
func libstdcxxH() guest.Library {
	const device = "std::random_device::"
	return guest.Library{Header: "random", Functions: []guest.Function{
		guest.Proc2(device+"_M_init(std::string const&)", open),
		guest.Proc0(device+"_M_fini()", func(*guest.Process) {}),
		guest.Func0(device+"_M_getval()", draw),
		guest.Func0(device+"_M_getentropy() const", entropy),
	}}
}
