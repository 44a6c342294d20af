package libc

import "github.com/irrun/irrun/internal/engine/guest"

var returnAddresses = guest.NewState(func(*guest.Process) *map[any]guest.Pointer { return &map[any]guest.Pointer{} })

// returnAddress has no code to point at. So each call has an object of its own, which tells it from the others.
func returnAddress(p *guest.Process, level uint32) guest.Pointer {
	site, exists := p.CallSite(level)
	if !exists {
		return guest.Null
	}
	known := *returnAddresses.Of(p)
	if known[site].IsNull() {
		known[site] = p.NewObject("a return address", 1)
	}
	return known[site]
}
