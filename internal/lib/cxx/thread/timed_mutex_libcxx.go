package thread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// A timedMutex is a [gatedLock] with one gate, whose state is how often it has been locked.
// A recursive one has its owner's pthread_t after that.
type timedMutex struct {
	class       string
	countSize   int
	isRecursive bool
}

const ownerOffset = 8

func (m timedMutex) construct(p *guest.Process, this guest.Pointer) {
	size := m.countSize
	if m.isRecursive {
		size += p.Target.PointerSize
	}
	gatedLockAt(p, this, 1).construct(size)
}

func (m timedMutex) destroy(p *guest.Process, this guest.Pointer) {
	l := gatedLockAt(p, this, 1)
	if !p.CheckUnused(l.state, 1, "destroys") {
		_ = pthread.DestroyCondition(p, l.gate(0))
		_ = pthread.DestroyMutex(p, l.inner)
	}
}

func (m timedMutex) isOwn(l gatedLock) bool {
	return m.isRecursive && loadQuietly(l.p, l.state.Plus(ownerOffset), 8) == pthread.Self(l.p)
}

func (m timedMutex) setOwner(l gatedLock, owner uint64) {
	if m.isRecursive {
		storeQuietly(l.p, l.state.Plus(ownerOffset), 8, owner)
	}
}

func (m timedMutex) take(l gatedLock, count uint64) bool {
	switch {
	case count == 0:
		m.setOwner(l, pthread.Self(l.p))
		l.noteTaken(sched.Mutex)
	case !m.isOwn(l):
		return false
	}
	storeQuietly(l.p, l.state, m.countSize, count+1)
	return true
}

func (m timedMutex) lock(p *guest.Process, this guest.Pointer) {
	l := gatedLockAt(p, this, 1)
	for count := l.enter(m.countSize); !m.take(l, count); {
		count = l.await(sched.Mutex, 0, m.countSize)
	}
}

func (m timedMutex) tryLock(p *guest.Process, this guest.Pointer) bool {
	l := gatedLockAt(p, this, 1)
	return m.take(l, l.enter(m.countSize)) || l.refuse()
}

func (m timedMutex) unlock(p *guest.Process, this guest.Pointer) {
	l := gatedLockAt(p, this, 1)
	count := l.enter(m.countSize)
	if count > 1 {
		storeQuietly(p, l.state, m.countSize, count-1)
		return
	}
	l.noteLeft(sched.Mutex, count)
	storeQuietly(p, l.state, m.countSize, 0)
	m.setOwner(l, 0)
	wakeOne(p, l.gate(0))
}

func (m timedMutex) members() []guest.Function {
	scope := "std::" + m.class + "::"
	return []guest.Function{
		guest.Proc1(scope+m.class+"()", m.construct),
		guest.Proc1(scope+"~"+m.class+"()", m.destroy),
		guest.Proc1(scope+"lock()", m.lock),
		guest.Func1(scope+"try_lock()", m.tryLock),
		guest.Proc1(scope+"unlock()", m.unlock),
	}
}

func timedMutexH() guest.Library {
	return guest.Library{Header: "mutex", Functions: slices.Concat(
		timedMutex{class: "timed_mutex", countSize: 1}.members(),
		timedMutex{class: "recursive_timed_mutex", countSize: 8, isRecursive: true}.members(),
	)}
}
