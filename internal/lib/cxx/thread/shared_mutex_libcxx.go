package thread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
)

// A shared mutex is a [gatedLock] that prefers writers. All wait at the first gate while a writer has entered.
// That one waits at the second for the readers to leave.
const (
	entryGate = iota
	writersGate
	sharedGates
)

// Its state has a flag, and the count of readers.
const (
	sharedStateSize = 4
	writerEntered   = 1 << 31
	readersMask     = writerEntered - 1
)

type sharedMutex struct{ gatedLock }

func sharedMutexAt(p *guest.Process, this guest.Pointer) sharedMutex {
	return sharedMutex{gatedLockAt(p, this, sharedGates)}
}

func (m sharedMutex) set(state uint64) { storeQuietly(m.p, m.state, sharedStateSize, state) }

// passEntry returns the state once no writer has entered.
func (m sharedMutex) passEntry(kind sched.Kind) uint64 {
	state := m.enter(sharedStateSize)
	for state&writerEntered != 0 {
		awaited := kind
		if kind == sched.ReadLock && state != writerEntered && !m.hasPatientWriter() {
			awaited = sched.Condition // the writer may give up, so this is no wait for the holders
		}
		state = m.await(awaited, entryGate, sharedStateSize)
	}
	return state
}

func (m sharedMutex) hasPatientWriter() bool {
	isPatient := func(t *guest.Thread) bool { return t.Wait.Kind == sched.WriteLock }
	return slices.ContainsFunc(m.p.Threads.Waiting(m.gate(writersGate).Address), isPatient)
}

func (m sharedMutex) lock() {
	state := m.passEntry(sched.WriteLock)
	m.set(state | writerEntered)
	for state&readersMask != 0 {
		state = m.await(sched.WriteLock, writersGate, sharedStateSize)
	}
	m.noteTaken(sched.WriteLock)
}

func (m sharedMutex) tryLock() bool {
	if m.enter(sharedStateSize) != 0 {
		return m.refuse()
	}
	m.lock()
	return true
}

func (m sharedMutex) unlock() {
	var holders uint64
	if m.enter(sharedStateSize) == writerEntered {
		holders = 1
	}
	m.noteLeft(sched.WriteLock, holders)
	m.set(0)
	wakeAll(m.p, m.gate(entryGate))
}

func (m sharedMutex) lockShared() {
	m.set(m.passEntry(sched.ReadLock) + 1)
	m.noteTaken(sched.ReadLock)
}

func (m sharedMutex) tryLockShared() bool {
	if m.enter(sharedStateSize)&writerEntered != 0 {
		return m.refuse()
	}
	m.lockShared()
	return true
}

func (m sharedMutex) unlockShared() {
	state := m.enter(sharedStateSize)
	readers := state & readersMask
	m.noteLeft(sched.ReadLock, readers)
	if readers > 0 {
		m.set(state - 1)
	}
	if readers == 1 {
		wakeOne(m.p, m.gate(writersGate))
	}
}

func sharedMutexH() guest.Library {
	const base, timed = "std::__shared_mutex_base::", "std::shared_timed_mutex::"
	member := func(name string, act func(sharedMutex)) guest.Function {
		run := func(p *guest.Process, this guest.Pointer) { act(sharedMutexAt(p, this)) }
		return guest.Proc1(base+name, run).Also(timed + name)
	}
	attempt := func(name string, try func(sharedMutex) bool) guest.Function {
		run := func(p *guest.Process, this guest.Pointer) bool { return try(sharedMutexAt(p, this)) }
		return guest.Func1(base+name, run).Also(timed + name)
	}
	return guest.Library{Header: "shared_mutex", Functions: []guest.Function{
		guest.Proc1(base+"__shared_mutex_base()", func(p *guest.Process, this guest.Pointer) {
			sharedMutexAt(p, this).construct(sharedStateSize)
		}).Also(timed + "shared_timed_mutex()"),
		member("lock()", sharedMutex.lock),
		attempt("try_lock()", sharedMutex.tryLock),
		member("unlock()", sharedMutex.unlock),
		member("lock_shared()", sharedMutex.lockShared),
		attempt("try_lock_shared()", sharedMutex.tryLockShared),
		member("unlock_shared()", sharedMutex.unlockShared),
	}}
}
