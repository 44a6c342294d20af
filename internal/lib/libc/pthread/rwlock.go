package pthread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// The fields of a read-write lock. Readers release to the clock of their count, which only a writer acquires.
const (
	readersField        = 4
	writerField         = 8
	prefersWritersField = 12
)

type rwlock struct{ readers, writer, prefersWriters field }

func rwlockAt(p *guest.Process, at guest.Pointer) rwlock {
	state := field(p.Synchronizer(at, prefersWritersField+4))
	return rwlock{state[readersField:], state[writerField:], state[prefersWritersField:]}
}

func rwlockInit(p *guest.Process, at, wanted guest.Pointer) errno.Code {
	const preferWriters = 2 // glibc ignores the other value of that name
	initialize(p, at, 8+6*p.Target.PointerSize)
	if rwlockKind.in(p, wanted) == preferWriters {
		p.StoreInt(at.Plus(prefersWritersField), 4, 1)
	}
	return 0
}

func rwlockDestroy(p *guest.Process, at guest.Pointer) errno.Code {
	return destroy(p, at, readersField)
}

// refusal says why no thread could have the lock for reading now, or returns 0.
func (l rwlock) refusal(p *guest.Process, at guest.Pointer, limit timeLimit) errno.Code {
	switch {
	case l.readers.get() == destroyed:
		return reportDestroyed(p, sched.WriteLock, at)
	case l.writer.get() == asOwner(p) && !limit.isNow:
		return errno.EDEADLK
	case l.writer.get() != 0:
		return errno.EBUSY
	}
	return 0
}

func lockToRead(p *guest.Process, at guest.Pointer, limit timeLimit) errno.Code {
	isWriter := func(t *guest.Thread) bool { return t.Wait.Kind == sched.WriteLock }
	return takeLock(p, sched.ReadLock, at, limit, func() errno.Code {
		l := rwlockAt(p, at)
		if code := l.refusal(p, at, limit); code != 0 {
			return code
		}
		if l.prefersWriters.get() != 0 && slices.ContainsFunc(p.Threads.Waiting(at.Address), isWriter) {
			return errno.EBUSY
		}
		l.readers.set(l.readers.get() + 1)
		noteTaken(p, sched.ReadLock, at)
		return 0
	})
}

func lockToWrite(p *guest.Process, at guest.Pointer, limit timeLimit) errno.Code {
	code := takeLock(p, sched.WriteLock, at, limit, func() errno.Code {
		l := rwlockAt(p, at)
		if code := l.refusal(p, at, limit); code != 0 {
			return code
		}
		if l.readers.get() > 0 {
			return errno.EBUSY
		}
		l.writer.set(asOwner(p))
		noteTaken(p, sched.WriteLock, at)
		p.Acquire(p.ClockAt(at.Plus(readersField)))
		return 0
	})
	if code == errno.ETIMEDOUT { // readers may have been held back for it
		p.Threads.WakeAll(at.Address)
	}
	return code
}

func rwlockUnlock(p *guest.Process, at guest.Pointer) errno.Code {
	l := rwlockAt(p, at)
	if l.readers.get() == destroyed {
		return reportDestroyed(p, sched.WriteLock, at)
	}
	if !p.Threads.Drop(p.Threads.Running, at) {
		ReportForeignUnlock(p, sched.WriteLock, at, "unlocks")
	}
	if l.writer.get() != 0 {
		l.writer.set(0)
		p.Release(p.ClockAt(at))
	} else {
		l.readers.set(max(l.readers.get()-1, 0))
		p.Release(p.ClockAt(at.Plus(readersField)))
	}
	if l.readers.get() == 0 {
		p.Threads.WakeAll(at.Address)
	}
	return 0
}

func rwlockH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: slices.Concat(
		[]guest.Function{
			func2(posix, "pthread_rwlock_init", rwlockInit),
			func1(posix, "pthread_rwlock_destroy", rwlockDestroy),
			func1(posix, "pthread_rwlock_unlock", rwlockUnlock),
		},
		acquirer(lockToRead).functions(posix, "pthread_rwlock_", "rdlock"),
		acquirer(lockToWrite).functions(posix, "pthread_rwlock_", "wrlock"),
	)}
}
