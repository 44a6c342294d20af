package pthread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// The fields of a mutex.
const (
	healthField = 0 // of a robust one, which Darwin lacks
	depthField  = 4 // how often its owner has locked it
	ownerField  = 8
)

// The values of a robust mutex's health.
const (
	consistent = iota
	ownerDied
	unrecoverable
)

const robustFlag = 16

// A mutexABI says where a static initialiser puts a mutex's type, in the two lowest bits, and which types there are.
type mutexABI struct {
	typeField             int
	recursive, errorCheck int32
	robust                int32
}

func mutexABIOf(p *guest.Process) mutexABI {
	if p.Target.System == abi.Darwin {
		return mutexABI{typeField: 0, recursive: 2, errorCheck: 1}
	}
	return mutexABI{typeField: 8 + p.Target.PointerSize, recursive: 1, errorCheck: 2, robust: robustFlag}
}

// A mutex is a view of one.
type mutex struct {
	health, depth, owner             field
	isRecursive, isChecked, isRobust bool
}

func mutexAt(p *guest.Process, at guest.Pointer) mutex {
	system := mutexABIOf(p)
	state := field(p.Synchronizer(at, uint64(max(system.typeField, ownerField)+4)))
	flags := state[system.typeField:].get()
	return mutex{
		health: state[healthField:], depth: state[depthField:], owner: state[ownerField:],
		isRecursive: flags&3 == system.recursive,
		isChecked:   flags&3 == system.errorCheck,
		isRobust:    flags&system.robust != 0,
	}
}

func mutexInit(p *guest.Process, at, wanted guest.Pointer) errno.Code {
	return mutexOfType(p, at, mutexType.in(p, wanted)|mutexRobustness.in(p, wanted)*robustFlag)
}

func mutexOfType(p *guest.Process, at guest.Pointer, flags int64) errno.Code {
	initialize(p, at, 8+4*p.Target.PointerSize)
	p.StoreInt(at.Plus(mutexABIOf(p).typeField), 4, flags)
	return 0
}

// MutexSize returns that of a pthread_mutex_t, on a 64-bit target.
func MutexSize(t *abi.Target) int {
	switch {
	case t.System == abi.Darwin:
		return 64
	case t.Arch == abi.AArch64:
		return 48
	}
	return 40
}

// InitMutex is pthread_mutex_init, for a plain or a recursive one.
func InitMutex(p *guest.Process, at guest.Pointer, isRecursive bool) {
	var flags int64
	if isRecursive {
		flags = int64(mutexABIOf(p).recursive)
	}
	_ = mutexOfType(p, at, flags)
}

// DestroyMutex is pthread_mutex_destroy.
func DestroyMutex(p *guest.Process, at guest.Pointer) errno.Code { return destroy(p, at, depthField) }

func lockMutex(p *guest.Process, at guest.Pointer, limit timeLimit) errno.Code {
	return takeLock(p, sched.Mutex, at, limit, func() errno.Code {
		m := mutexAt(p, at)
		switch isOwn := m.owner.get() == asOwner(p); {
		case m.depth.get() == destroyed:
			return reportDestroyed(p, sched.Mutex, at)
		case isOwn && m.isRecursive:
			m.depth.set(m.depth.get() + 1)
			return 0
		case isOwn && m.isChecked && !limit.isNow:
			return errno.EDEADLK
		case m.owner.get() != 0:
			return errno.EBUSY
		case m.isRobust && m.health.get() == unrecoverable:
			return errno.ENOTRECOVERABLE
		}
		m.owner.set(asOwner(p))
		m.depth.set(1)
		noteTaken(p, sched.Mutex, at)
		if m.isRobust && m.health.get() == ownerDied {
			return errno.EOWNERDEAD
		}
		return 0
	})
}

// Lock is pthread_mutex_lock.
func Lock(p *guest.Process, at guest.Pointer) errno.Code { return lockMutex(p, at, timeLimit{}) }

// TryLock is pthread_mutex_trylock.
func TryLock(p *guest.Process, at guest.Pointer) errno.Code { return acquirer(lockMutex).try(p, at) }

// AwaitUnlocked returns when no thread has a mutex. Until the caller next waits, that is
// as good as to hold it, but it gives no order.
func AwaitUnlocked(p *guest.Process, at guest.Pointer) errno.Code {
	return takeLock(p, sched.Mutex, at, timeLimit{}, func() errno.Code {
		switch m := mutexAt(p, at); {
		case m.depth.get() == destroyed:
			return reportDestroyed(p, sched.Mutex, at)
		case m.owner.get() != 0:
			return errno.EBUSY
		}
		p.Threads.WakeFirst(at.Address) // an unlock wakes only one
		return 0
	})
}

// Unlock is pthread_mutex_unlock.
func Unlock(p *guest.Process, at guest.Pointer) errno.Code { return unlockFor(p, at, "unlocks") }

func unlockFor(p *guest.Process, at guest.Pointer, verb string) errno.Code {
	m := mutexAt(p, at)
	switch isOwn := m.owner.get() == asOwner(p); {
	case m.depth.get() == destroyed:
		return reportDestroyed(p, sched.Mutex, at)
	case !isOwn && (m.isRecursive || m.isChecked || m.isRobust):
		return errno.EPERM
	case !isOwn:
		ReportForeignUnlock(p, sched.Mutex, at, verb)
	case m.depth.get() > 1:
		m.depth.set(m.depth.get() - 1)
		return 0
	}
	if m.isRobust && m.health.get() == ownerDied {
		m.health.set(unrecoverable)
		p.Threads.WakeAll(at.Address)
	}
	m.free(p, at)
	return 0
}

func (m mutex) free(p *guest.Process, at guest.Pointer) {
	m.owner.set(0)
	m.depth.set(0)
	noteLeft(p, at)
}

func makeConsistent(p *guest.Process, at guest.Pointer) errno.Code {
	m := mutexAt(p, at)
	if !m.isRobust || m.health.get() != ownerDied {
		return errno.EINVAL
	}
	m.health.set(consistent)
	return 0
}

// abandonRobustMutexes hands on those that the running thread has as it ends.
func abandonRobustMutexes(p *guest.Process) {
	for _, hold := range slices.Clone(p.Threads.Running.Held) {
		if hold.Kind != sched.Mutex || p.Extent(hold.Lock) == 0 { // it may have been a local
			continue
		}
		if m := mutexAt(p, hold.Lock); m.isRobust {
			m.health.set(ownerDied)
			m.free(p, hold.Lock)
		}
	}
}

func mutexH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: append([]guest.Function{
		func2(posix, "pthread_mutex_init", mutexInit),
		func1(posix, "pthread_mutex_destroy", DestroyMutex),
		func1(posix, "pthread_mutex_unlock", Unlock),
		func1(posix, "pthread_mutex_consistent", makeConsistent),
	}, acquirer(lockMutex).functions(posix, "pthread_mutex_", "lock")...)}
}
