package containers

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// largestMutex is the size of a pthread_mutex_t where that is greatest.
const largestMutex = 48

func newMutex(name string) *guest.Variable {
	return &guest.Variable{Name: name, Size: func(*abi.Target) int { return largestMutex }}
}

// underMutex does work, which may throw, with a mutex locked. Until there is a second thread it needs none.
func underMutex(p *guest.Process, mutex guest.Pointer, work func()) {
	if p.Threads.Started() == 1 {
		work()
		return
	}
	_ = pthread.Lock(p, mutex)
	caught := itanium.Try(p, work)
	_ = pthread.Unlock(p, mutex)
	if caught != nil {
		caught.Rethrow()
	}
}
