package iostream

import (
	"github.com/irrun/irrun/internal/engine/guest"
)

// As natively, buffers share a fixed number of mutexes.
var emitMutexes = guest.NewState[[251]guest.Pointer](nil)

// mutexOfBuffer returns the lock that an osyncstream holds while it emits to a buffer.
func mutexOfBuffer(p *guest.Process, buffer guest.Pointer) guest.Pointer {
	const largestMutex = 48
	all := emitMutexes.Of(p)
	mutex := &all[buffer.Address%uint64(len(all))]
	if mutex.IsNull() {
		*mutex = p.NewObject("the mutex of an osyncstream", largestMutex)
	}
	return *mutex
}

func syncstreamH() guest.Library {
	return guest.Library{Header: "syncstream", Functions: []guest.Function{
		guest.Func1("std::__syncbuf_get_mutex(void*)", mutexOfBuffer),
	}}
}
