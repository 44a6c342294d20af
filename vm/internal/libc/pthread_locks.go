package libc

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// A lock keeps its count of holders here, where every system's static initialiser leaves zero.
// A writer counts as -1.
const holdersField = 8

func holders(p *guest.Process, lock guest.Pointer) int64 {
	return p.LoadInt(lock.Plus(holdersField), 4)
}

func setHolders(p *guest.Process, lock guest.Pointer, count int64) int32 {
	p.StoreInt(lock.Plus(holdersField), 4, count)
	return 0
}

// A mutexABI says where a static initialiser puts a mutex's type, in the two lowest bits, and which types there are.
type mutexABI struct {
	typeField             int
	recursive, errorCheck uint64
}

func mutexABIOf(p *guest.Process) mutexABI {
	if p.Target.System == abi.Darwin {
		return mutexABI{typeField: 0, recursive: 2, errorCheck: 1}
	}
	return mutexABI{typeField: 8 + p.Target.PointerSize, recursive: 1, errorCheck: 2}
}

func mutexType(p *guest.Process, mutex guest.Pointer) (recursive, checked bool) {
	system := mutexABIOf(p)
	kind := p.LoadUint(mutex.Plus(system.typeField), 4) & 3
	return kind == system.recursive, kind == system.recursive || kind == system.errorCheck
}

func mutexInit(p *guest.Process, mutex, attributes guest.Pointer) int32 {
	p.StoreUint(mutex.Plus(mutexABIOf(p).typeField), 4, attributeOf(p, attributes))
	return setHolders(p, mutex, 0)
}

func mutexDestroy(p *guest.Process, mutex guest.Pointer) int32 {
	if holders(p, mutex) != 0 {
		return threadError(p, errno.EBUSY)
	}
	return 0
}

func mutexTrylock(p *guest.Process, mutex guest.Pointer) int32 {
	if recursive, _ := mutexType(p, mutex); holders(p, mutex) != 0 && !recursive {
		return threadError(p, errno.EBUSY)
	}
	return setHolders(p, mutex, holders(p, mutex)+1)
}

func mutexLock(p *guest.Process, mutex guest.Pointer) int32 {
	if mutexTrylock(p, mutex) == 0 {
		return 0
	}
	if _, checked := mutexType(p, mutex); !checked {
		WaitForEver(p, "a mutex that it holds")
	}
	return threadError(p, errno.EDEADLK)
}

func mutexUnlock(p *guest.Process, mutex guest.Pointer) int32 {
	if _, checked := mutexType(p, mutex); checked && holders(p, mutex) == 0 {
		return threadError(p, errno.EPERM)
	}
	return setHolders(p, mutex, max(holders(p, mutex)-1, 0))
}

func rwlockInit(p *guest.Process, lock guest.Pointer) int32 { return setHolders(p, lock, 0) }

func rwlockTryrdlock(p *guest.Process, lock guest.Pointer) int32 {
	if holders(p, lock) < 0 {
		return threadError(p, errno.EBUSY)
	}
	return setHolders(p, lock, holders(p, lock)+1)
}

func rwlockRdlock(p *guest.Process, lock guest.Pointer) int32 {
	if rwlockTryrdlock(p, lock) != 0 {
		return threadError(p, errno.EDEADLK)
	}
	return 0
}

func rwlockTrywrlock(p *guest.Process, lock guest.Pointer) int32 {
	if holders(p, lock) != 0 {
		return threadError(p, errno.EBUSY)
	}
	return setHolders(p, lock, -1)
}

func rwlockWrlock(p *guest.Process, lock guest.Pointer) int32 {
	if holders(p, lock) > 0 {
		WaitForEver(p, "a lock that it holds for reading")
	}
	if rwlockTrywrlock(p, lock) != 0 {
		return threadError(p, errno.EDEADLK)
	}
	return 0
}

func rwlockUnlock(p *guest.Process, lock guest.Pointer) int32 {
	return setHolders(p, lock, max(holders(p, lock)-1, 0))
}

// timeOut sleeps until a deadline, which no other thread can forestall.
func timeOut(p *guest.Process, clock int32, deadline guest.Pointer) int32 {
	return cmp.Or(clockNanosleep(p, clock, absoluteTime, deadline), threadError(p, errno.ETIMEDOUT))
}

// timedLocks returns the two ways to try a lock until a deadline: by the wall clock, and by a chosen one.
func timedLocks(family, verb string, try func(*guest.Process, guest.Pointer) int32) []guest.Function {
	until := func(p *guest.Process, lock guest.Pointer, clock int32, deadline guest.Pointer) int32 {
		if try(p, lock) == 0 {
			return 0
		}
		return timeOut(p, clock, deadline)
	}
	return []guest.Function{
		guest.Func2(family+"timed"+verb, func(p *guest.Process, lock, deadline guest.Pointer) int32 { return until(p, lock, 0, deadline) }),
		guest.Func3(family+"clock"+verb, until),
	}
}

// All that a condition variable has to remember is its clock.
const clockField = 8

func condInit(p *guest.Process, condition, attributes guest.Pointer) int32 {
	p.StoreUint(condition.Plus(clockField), 4, attributeOf(p, attributes))
	return 0
}

func condWait(p *guest.Process) { WaitForEver(p, "a condition variable") }

func condTimedwait(p *guest.Process, condition, mutex, deadline guest.Pointer) int32 {
	return condClockwait(p, condition, mutex, int32(p.LoadInt(condition.Plus(clockField), 4)), deadline)
}

func condClockwait(p *guest.Process, condition, mutex guest.Pointer, clock int32, deadline guest.Pointer) int32 {
	touch(p, condition)
	touch(p, mutex)
	return timeOut(p, clock, deadline)
}

// touch is all that a function does when there is nobody to wake and nothing to free: check that the object is alive.
func touch(p *guest.Process, object guest.Pointer) int32 {
	p.Write(object, 4)
	return 0
}

// Of any object of attributes, one int matters: the type of a mutex, or the clock of a condition variable.

func attributeOf(p *guest.Process, attributes guest.Pointer) uint64 {
	if attributes == 0 {
		return 0
	}
	return p.LoadUint(attributes, 4)
}

func setAttribute(p *guest.Process, attributes guest.Pointer, value uint32) int32 {
	p.StoreUint(attributes, 4, uint64(value))
	return 0
}

func getAttribute(p *guest.Process, attributes, result guest.Pointer) int32 {
	return setAttribute(p, result, uint32(p.LoadUint(attributes, 4)))
}

func attributesInit(p *guest.Process, attributes guest.Pointer) int32 {
	return setAttribute(p, attributes, 0)
}

func pthreadLocksH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: slices.Concat([]guest.Function{
		guest.Func2("pthread_mutex_init", mutexInit),
		guest.Func1("pthread_mutex_destroy", mutexDestroy),
		guest.Func1("pthread_mutex_lock", mutexLock),
		guest.Func1("pthread_mutex_trylock", mutexTrylock),
		guest.Func1("pthread_mutex_unlock", mutexUnlock),
		guest.Func1("pthread_rwlock_init", rwlockInit),
		guest.Func1("pthread_rwlock_rdlock", rwlockRdlock),
		guest.Func1("pthread_rwlock_tryrdlock", rwlockTryrdlock),
		guest.Func1("pthread_rwlock_wrlock", rwlockWrlock),
		guest.Func1("pthread_rwlock_trywrlock", rwlockTrywrlock),
		guest.Func1("pthread_rwlock_unlock", rwlockUnlock),
		guest.Func2("pthread_cond_init", condInit),
		guest.Proc0("pthread_cond_wait", condWait),
		guest.Func3("pthread_cond_timedwait", condTimedwait),
		guest.Func4("pthread_cond_clockwait", condClockwait),
		guest.Func1("pthread_cond_signal", touch).Also("pthread_cond_broadcast"),
		guest.Func1("pthread_cond_destroy", touch).Also(
			"pthread_rwlock_destroy", "pthread_mutexattr_destroy", "pthread_rwlockattr_destroy", "pthread_condattr_destroy"),
		guest.Func1("pthread_mutexattr_init", attributesInit).Also("pthread_rwlockattr_init", "pthread_condattr_init"),
		guest.Func2("pthread_mutexattr_settype", setAttribute).Also("pthread_condattr_setclock"),
		guest.Func2("pthread_mutexattr_gettype", getAttribute).Also("pthread_condattr_getclock"),
	},
		timedLocks("pthread_mutex_", "lock", mutexTrylock),
		timedLocks("pthread_rwlock_", "rdlock", rwlockTryrdlock),
		timedLocks("pthread_rwlock_", "wrlock", rwlockTrywrlock),
	)}
}
