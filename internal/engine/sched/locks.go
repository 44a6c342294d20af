package sched

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
)

// The state of a lock is the library's affair. The scheduler is told who holds what only so that reports can say so.

// A Hold is a lock that a thread has.
type Hold struct {
	Kind  Kind
	Lock  memory.Pointer
	Place uint32 // where it was taken
}

// A LockSet numbers the locks that a thread held at some time. Zero is none.
type LockSet uint32

// UnknownLocks stands for any set once there have been too many to number.
const UnknownLocks LockSet = 1 << 20

const staleLockSet = UnknownLocks + 1

type locks struct {
	holds   int       // of all live threads
	orphans []*Thread // the latest that have ended with a lock

	sets       []lockSetNode // by number, less one
	setNumbers map[lockSetNode]LockSet
	recentSets [1 << recentSetBits]LockSet // by a hash of the node
}

const recentSetBits = 10

type lockSetNode struct {
	rest     LockSet
	lock     memory.Identity
	isShared bool
}

// Take notes that the running thread has a lock.
func (s *Scheduler) Take(hold Hold) {
	t := s.Running
	t.Held, t.lockSet = append(t.Held, hold), staleLockSet
	s.holds++
	s.world.LocksHaveChanged(t)
}

// Drop notes that a thread has let go of a lock. It returns false if it did not have it.
func (s *Scheduler) Drop(t *Thread, lock memory.Pointer) bool {
	for i, hold := range slices.Backward(t.Held) {
		if hold.Lock.Equal(lock) {
			t.Held, t.lockSet = append(t.Held[:i], t.Held[i+1:]...), staleLockSet
			if !t.HasEnded {
				s.holds--
			}
			s.world.LocksHaveChanged(t)
			return true
		}
	}
	return false
}

func (s *Scheduler) orphanLocks(ended *Thread) {
	const remembered = 64
	if len(ended.Held) > 0 {
		s.holds -= len(ended.Held)
		s.orphans = append(s.orphans[max(len(s.orphans)-remembered, 0):], ended)
	}
}

// A Holder is a thread that has a lock. It may have ended.
type Holder struct {
	*Thread
	Hold
}

// HoldersOf looks at every thread.
func (s *Scheduler) HoldersOf(lock memory.Pointer) (holders []Holder) {
	isOfLock := func(hold Hold) bool { return hold.Lock.Identity() == lock.Identity() }
	for _, t := range slices.Concat(s.live, s.orphans) {
		if i := slices.IndexFunc(t.Held, isOfLock); i >= 0 {
			holders = append(holders, Holder{t, t.Held[i]})
		}
	}
	return holders
}

// IsAnyInUse reports whether any lock is held, or anything in the program's memory is waited for.
func (s *Scheduler) IsAnyInUse() bool { return s.holds+s.onObjects > 0 }

// UserWithin returns a thread that holds something in a range of memory, or waits for it, and that thing. Else nil.
func (s *Scheduler) UserWithin(start memory.Pointer, size uint64) (user *Thread, used Hold) {
	for _, t := range s.live {
		if wait := &t.Wait; !wait.Object.IsNull() && wait.Object.Sub(start) < size {
			return t, Hold{Kind: wait.Kind, Lock: wait.Object}
		}
		for _, hold := range t.Held {
			if hold.Lock.Tag == start.Tag && hold.Lock.Sub(start) < size {
				return t, hold
			}
		}
	}
	return nil, Hold{}
}

// LockSet returns the number of the locks that the running thread has.
func (s *Scheduler) LockSet() LockSet {
	t := s.Running
	if t.lockSet == staleLockSet {
		t.lockSet = 0
		for _, hold := range t.Held {
			if hold.Kind != Initializer {
				t.lockSet = s.numberOf(lockSetNode{t.lockSet, hold.Lock.Identity(), hold.Kind == ReadLock})
			}
		}
	}
	return t.lockSet
}

func (l *locks) numberOf(node lockSetNode) LockSet {
	hash := (uint32(node.lock.Pointer().Address) + uint32(node.rest)) * 0x9e3779b1
	recent := &l.recentSets[hash>>(32-recentSetBits)]
	if *recent == 0 || *recent == UnknownLocks || l.sets[*recent-1] != node {
		*recent = l.intern(node)
	}
	return *recent
}

func (l *locks) intern(node lockSetNode) LockSet {
	if number, isKnown := l.setNumbers[node]; isKnown {
		return number
	}
	if len(l.sets)+1 == int(UnknownLocks) {
		return UnknownLocks
	}
	if l.setNumbers == nil {
		l.setNumbers = map[lockSetNode]LockSet{}
	}
	l.sets = append(l.sets, node)
	l.setNumbers[node] = LockSet(len(l.sets))
	return LockSet(len(l.sets))
}

// LocksIn returns the members of a set that is not [UnknownLocks], oldest first. Each is a Mutex or a ReadLock.
func (s *Scheduler) LocksIn(set LockSet) (holds []Hold) {
	for ; set != 0; set = s.sets[set-1].rest {
		hold := Hold{Kind: Mutex, Lock: s.sets[set-1].lock.Pointer()}
		if s.sets[set-1].isShared {
			hold.Kind = ReadLock
		}
		holds = append(holds, hold)
	}
	slices.Reverse(holds)
	return holds
}
