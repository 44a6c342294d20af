package pthread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A spin lock is one int, which holds its owner. A thread that would spin on it waits instead.

func spinInit(p *guest.Process, at guest.Pointer) errno.Code {
	initialize(p, at, 4)
	return 0
}

func spinDestroy(p *guest.Process, at guest.Pointer) errno.Code { return destroy(p, at, 0) }

func spinLock(p *guest.Process, at guest.Pointer, limit timeLimit) errno.Code {
	return takeLock(p, sched.SpinLock, at, limit, func() errno.Code {
		switch owner := field(p.Synchronizer(at, 4)); owner.get() {
		case destroyed:
			return reportDestroyed(p, sched.SpinLock, at)
		case 0:
			owner.set(asOwner(p))
			noteTaken(p, sched.SpinLock, at)
			return 0
		}
		return errno.EBUSY
	})
}

func spinUnlock(p *guest.Process, at guest.Pointer) errno.Code {
	owner := field(p.Synchronizer(at, 4))
	if owner.get() != asOwner(p) {
		ReportForeignUnlock(p, sched.SpinLock, at, "unlocks")
	}
	owner.set(0)
	noteLeft(p, at)
	return 0
}

func spinLockH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		func1(posix, "pthread_spin_init", spinInit),
		func1(posix, "pthread_spin_destroy", spinDestroy),
		func1(posix, "pthread_spin_lock", acquirer(spinLock).forEver),
		func1(posix, "pthread_spin_trylock", acquirer(spinLock).try),
		func1(posix, "pthread_spin_unlock", spinUnlock),
	}}
}
