package containers

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

func newMutex(name string) *guest.Variable {
	return &guest.Variable{Name: name, Size: pthread.MutexSize}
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

// One mutex serves every atomic operation on a plain shared_ptr. The headers run no destructor under it.
var sharedPointersMutex = newMutex("the lock of atomic operations on a shared_ptr")

func lockSharedPointers(p *guest.Process) { _ = pthread.Lock(p, p.AddressOf(sharedPointersMutex)) }

func unlockSharedPointers(p *guest.Process) { _ = pthread.Unlock(p, p.AddressOf(sharedPointersMutex)) }
