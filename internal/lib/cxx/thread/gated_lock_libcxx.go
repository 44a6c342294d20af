package thread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A gatedLock is a timed or a shared mutex. It has an inner mutex, some condition variables that are its gates, and
// then its state. The header takes it with a time limit by working on those, and leaves the rest to the library.
//
// The library changes the state while no thread has the inner mutex, but does not take that, which would order one
// reader after another and hide their races. The state's address names the lock to the scheduler and to the race
// detector. So the scheduler knows every holder but those that the header has let in.
type gatedLock struct {
	p            *guest.Process
	inner, state guest.Pointer
}

func gatedLockAt(p *guest.Process, this guest.Pointer, gates int) gatedLock {
	this = p.Identify(this).Pointer()
	return gatedLock{p, this, this.Plus(pthread.MutexSize(p.Target) + gates*pthread.ConditionSize)}
}

func (l gatedLock) gate(number int) guest.Pointer {
	return l.inner.Plus(pthread.MutexSize(l.p.Target) + number*pthread.ConditionSize)
}

// construct relies on zeros to make a free mutex and a condition variable.
func (l gatedLock) construct(stateSize int) {
	pthread.InitMutex(l.p, l.inner, false)
	l.p.Threads.Drop(l.p.Threads.Running, l.state) // it may have been left locked in a scope that has ended
	l.p.Zero(l.inner, l.state.Sub(l.inner)+uint64(stateSize))
}

// enter returns the first word of the state, which is the caller's to change until it waits.
func (l gatedLock) enter(size int) uint64 {
	check(l.p, pthread.AwaitUnlocked(l.p, l.inner), "mutex lock failed")
	return loadQuietly(l.p, l.state, size)
}

// await returns the state as enter does, once a gate has been notified.
func (l gatedLock) await(kind sched.Kind, gate, size int) uint64 {
	signals.Wait(l.p, sched.Wait{Kind: kind, Object: l.state, Queue: l.gate(gate).Address})
	return l.enter(size)
}

// refuse ends a try. The program is likely to try again, and only another thread can make that succeed.
func (l gatedLock) refuse() bool {
	l.p.Threads.Yield()
	return false
}

// clockOfReaders is one that only a writer acquires.
func (l gatedLock) clockOfReaders() *guest.Clock { return l.p.ClockAt(l.gate(0)) }

func (l gatedLock) noteTaken(kind sched.Kind) {
	l.p.Acquire(l.p.ClockAt(l.state))
	if kind == sched.WriteLock {
		l.p.Acquire(l.clockOfReaders())
	}
	l.p.Threads.Take(sched.Hold{Kind: kind, Lock: l.state, Place: l.p.Here()})
}

// noteLeft is given the number of threads that have the lock.
func (l gatedLock) noteLeft(kind sched.Kind, holders uint64) {
	p := l.p
	if !p.Threads.Drop(p.Threads.Running, l.state) && uint64(len(p.Threads.HoldersOf(l.state))) >= holders {
		pthread.ReportForeignUnlock(p, kind, l.state, "unlocks")
	}
	if kind == sched.ReadLock {
		p.Release(l.clockOfReaders())
	} else {
		p.Release(p.ClockAt(l.state))
	}
	p.Release(p.ClockAt(l.inner)) // for the header
}

// loadQuietly and storeQuietly are in no race.
func loadQuietly(p *guest.Process, at guest.Pointer, size int) (value uint64) {
	p.Untracked(func() { value = p.LoadUint(at, size) })
	return value
}

func storeQuietly(p *guest.Process, at guest.Pointer, size int, value uint64) {
	p.Untracked(func() { p.StoreUint(at, size, value) })
}
