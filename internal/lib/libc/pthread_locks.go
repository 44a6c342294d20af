package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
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
	return mutexOfType(p, mutex, attributeOf(p, attributes))
}

func mutexOfType(p *guest.Process, mutex guest.Pointer, kind uint64) int32 {
	clearObject(p, mutex, 8+4*p.Target.PointerSize)
	p.StoreUint(mutex.Plus(mutexABIOf(p).typeField), 4, kind)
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

// refusesUnlock reports whether a mutex is not held, and is of a type that checks for that.
func refusesUnlock(p *guest.Process, mutex guest.Pointer) bool {
	_, checked := mutexType(p, mutex)
	return checked && holders(p, mutex) == 0
}

func mutexUnlock(p *guest.Process, mutex guest.Pointer) int32 {
	if refusesUnlock(p, mutex) {
		return threadError(p, errno.EPERM)
	}
	return unlock(p, mutex)
}

func rwlockInit(p *guest.Process, lock guest.Pointer) int32 {
	clearObject(p, lock, 8+6*p.Target.PointerSize)
	return setHolders(p, lock, 0)
}

func isWriteLocked(p *guest.Process, lock guest.Pointer) bool { return holders(p, lock) < 0 }

func rwlockTryrdlock(p *guest.Process, lock guest.Pointer) int32 {
	if isWriteLocked(p, lock) {
		return threadError(p, errno.EBUSY)
	}
	return setHolders(p, lock, holders(p, lock)+1)
}

func rwlockTrywrlock(p *guest.Process, lock guest.Pointer) int32 {
	if holders(p, lock) != 0 {
		return threadError(p, errno.EBUSY)
	}
	return setHolders(p, lock, -1)
}

func unlock(p *guest.Process, lock guest.Pointer) int32 {
	return setHolders(p, lock, max(holders(p, lock)-1, 0))
}

// A lockKind is one way to take a lock. With one thread, a lock that is busy now stays busy.
type lockKind struct {
	try             func(*guest.Process, guest.Pointer) int32
	detectsDeadlock func(*guest.Process, guest.Pointer) bool // if so, taking it fails with EDEADLK and does not wait
}

var (
	mutexLock = lockKind{try: mutexTrylock, detectsDeadlock: func(p *guest.Process, mutex guest.Pointer) bool {
		_, checked := mutexType(p, mutex)
		return checked
	}}
	readLock  = lockKind{try: rwlockTryrdlock, detectsDeadlock: isWriteLocked}
	writeLock = lockKind{try: rwlockTrywrlock, detectsDeadlock: isWriteLocked}
)

// takeOr takes a lock, or else waits for it as the caller says.
func (k lockKind) takeOr(p *guest.Process, lock guest.Pointer, wait func() int32) int32 {
	status := k.try(p, lock)
	switch {
	case status == 0:
		return 0
	case k.detectsDeadlock(p, lock):
		return threadError(p, errno.EDEADLK)
	}
	return wait()
}

func (k lockKind) take(p *guest.Process, lock guest.Pointer) int32 {
	return k.takeOr(p, lock, func() int32 {
		WaitForEver(p, "a lock that it holds")
		return 0
	})
}

func (k lockKind) takeByClock(p *guest.Process, lock guest.Pointer, clock int32, deadline guest.Pointer) int32 {
	return k.takeOr(p, lock, func() int32 { return timeOut(p, clock, deadline) })
}

func (k lockKind) takeBy(p *guest.Process, lock, deadline guest.Pointer) int32 {
	return k.takeByClock(p, lock, wallClock, deadline)
}

func (k lockKind) functions(family, verb string) []guest.Function {
	return []guest.Function{
		guest.Func1(family+verb, k.take),
		guest.Func1(family+"try"+verb, k.try),
		guest.Func2(family+"timed"+verb, k.takeBy),
		guest.Func3(family+"clock"+verb, k.takeByClock),
	}
}

func pthreadLocksH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: slices.Concat([]guest.Function{
		guest.Func2("pthread_mutex_init", mutexInit),
		guest.Func1("pthread_mutex_destroy", mutexDestroy),
		guest.Func1("pthread_mutex_unlock", mutexUnlock),
		guest.Func1("pthread_rwlock_init", rwlockInit),
		guest.Func1("pthread_rwlock_destroy", checkAlive),
		guest.Func1("pthread_rwlock_unlock", unlock),
	},
		mutexLock.functions("pthread_mutex_", "lock"),
		readLock.functions("pthread_rwlock_", "rdlock"),
		writeLock.functions("pthread_rwlock_", "wrlock"),
	)}
}
