package iostream

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// syncstreamH has the lock that an osyncstream holds while it emits. With one thread, one serves every buffer.
func syncstreamH() guest.Library {
	const largestMutex = 48
	mutex := &guest.Variable{Name: "the mutex of an osyncstream", Size: func(*abi.Target) int { return largestMutex }}
	return guest.Library{Header: "syncstream", Functions: []guest.Function{
		guest.Func0("std::__syncbuf_get_mutex(void*)", func(p *guest.Process) guest.Pointer {
			return p.AddressOf(mutex)
		}),
	}}
}
