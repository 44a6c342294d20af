// Package locks has the locks that the library keeps for itself, such as that of a FILE.
//
// No other thread runs during a library call unless the call waits or runs the program's code. So a call need only
// [Recursive.Await] a lock as it begins, and hold it [Recursive.During] such steps. Neither orders the threads, since a
// printf would then hide the races around it.
package locks

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A Recursive is a lock that its owner may take again.
type Recursive struct {
	// Clock carries the order from each Unlock to the next Lock.
	Clock guest.Clock

	kind   sched.Kind
	object guest.Pointer // what reports call it
	owner  *guest.Thread
	// The owner has it so many times for library calls in progress, and so many because the program has asked.
	byCalls, byProgram int
}

// New returns the lock of one of the library's objects.
func New(kind sched.Kind, object guest.Pointer) *Recursive {
	return &Recursive{kind: kind, object: object}
}

// IsAvailable reports whether the running thread could take the lock at once.
func (l *Recursive) IsAvailable(p *guest.Process) bool {
	return l.owner == nil || l.owner == p.Threads.Running
}

// Await returns when the lock is available. If no other thread can run, as in the last flush, it goes without.
func (l *Recursive) Await(p *guest.Process) {
	for !l.IsAvailable(p) && !p.Threads.IsPinned() {
		if l.owner.HasEnded && l.byProgram == 0 { // a fault at the prompt has ended it in the middle of a call
			l.Clear(p)
			return
		}
		signals.Wait(p, sched.Wait{Kind: l.kind, Object: l.object})
	}
}

// take raises one of the two counts, unless another thread has the lock.
func (l *Recursive) take(p *guest.Process, count *int) bool {
	if !l.IsAvailable(p) {
		return false
	}
	if l.owner == nil {
		l.owner = p.Threads.Running
		p.Threads.Take(sched.Hold{Kind: l.kind, Lock: l.object, Place: p.Here()})
	}
	*count++
	return true
}

func (l *Recursive) drop(p *guest.Process, count *int) {
	if l.owner == p.Threads.Running && *count > 0 { // a signal handler may have closed the stream
		*count--
		if l.byCalls+l.byProgram == 0 {
			l.Clear(p)
		}
	}
}

// Clear frees the lock, however often it has been taken.
func (l *Recursive) Clear(p *guest.Process) {
	if l.owner != nil {
		p.Threads.Drop(l.owner, l.object)
		p.Threads.WakeAll(l.object.Address)
		l.owner, l.byCalls, l.byProgram = nil, 0, 0
	}
}

// heldByCalls has an entry for each During that a thread is in.
var heldByCalls = guest.NewThreadState[[]*Recursive](nil)

// During holds the lock for a step in which other threads may run. As in glibc, a longjmp out of it leaves it held.
func (l *Recursive) During(p *guest.Process, step func()) {
	l.Await(p)
	if p.Threads.IsAlone() || !l.take(p, &l.byCalls) {
		step()
		return
	}
	held := heldByCalls.Of(p)
	outer := len(*held)
	*held = append(*held, l)
	step() // no defer, since the report of a deadlock needs to see who holds what
	leaveCalls(p, outer)
}

// LeaveCalls frees what the running thread's library calls hold, when a cancellation or pthread_exit cuts them short.
func LeaveCalls(p *guest.Process) { leaveCalls(p, 0) }

func leaveCalls(p *guest.Process, kept int) {
	for held := heldByCalls.Of(p); len(*held) > kept; {
		last := len(*held) - 1
		(*held)[last].drop(p, &(*held)[last].byCalls)
		*held = slices.Delete(*held, last, last+1)
	}
}

// TryLock takes the lock for the program, if it is available.
func (l *Recursive) TryLock(p *guest.Process) bool {
	isTaken := l.take(p, &l.byProgram)
	if isTaken {
		p.Acquire(&l.Clock)
	}
	return isTaken
}

// Lock takes the lock for the program.
func (l *Recursive) Lock(p *guest.Process) {
	l.Await(p)
	if !l.TryLock(p) {
		p.Unsupported("this would wait, and no other thread can run until it is over")
	}
}

// Unlock undoes one Lock.
func (l *Recursive) Unlock(p *guest.Process) {
	if l.owner == p.Threads.Running && l.byProgram > 0 {
		p.Release(&l.Clock)
		l.drop(p, &l.byProgram)
		return
	}
	state := "is not locked"
	if !l.IsAvailable(p) {
		state = l.owner.String() + " holds"
	}
	p.Raise(fault.ForThreadMisuse, ending.Misuse{
		Message: p.Threads.Running.String() + " unlocks %s, which " + state,
		Object:  sched.Hold{Kind: l.kind, Lock: l.object},
	})
}
