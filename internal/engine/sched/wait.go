package sched

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Kind is a kind of thing to wait for, or to hold.
type Kind uint8

// The kinds. Those up to Initializer can be held.
const (
	Mutex Kind = iota + 1
	SpinLock
	ReadLock
	WriteLock
	Stream      // the lock of a FILE
	Initializer // of pthread_once, or of a static local
	Join
	Condition
	Semaphore
	Barrier
	Futex
	Future
	Pipe
	Input // of the host's, or one of its locks
	Signal
	Time
	OtherThreads // to end, as main does after pthread_exit
)

func (k Kind) canBeHeld() bool { return Mutex <= k && k <= Initializer }

// A Wait is why a thread is blocked.
type Wait struct {
	Kind   Kind
	Object memory.Pointer // the lock or the like, if it lies in the program's memory
	Joined *Thread
	// Queue is the key by which it is woken. If nil, that is the address of the Object, as a uint64.
	Queue    any
	Deadline Deadline
}

// An Outcome is how a wait has ended.
type Outcome uint8

// The outcomes.
const (
	Woken Outcome = iota
	TimedOut
	Alerted  // it should look at its signals, and may then wait again
	Hopeless // it waits for a signal that cannot come, or for a thread while it is pinned
)

type waiters struct {
	queues    map[any][]*Thread // each in order of arrival
	onObjects int               // how many wait for something in the program's memory
	nextLook  int64             // the tick at which to look for a cycle, or 0 if none can have formed
}

// IsBlocked reports whether the thread waits for something.
func (t *Thread) IsBlocked() bool { return t.Wait.Kind != 0 }

// Block lets other threads run until the running one is woken.
func (s *Scheduler) Block(wait Wait) Outcome {
	t := s.Running
	switch {
	case t.IsAlerted:
		return Alerted
	case s.isPinned:
		return s.waitAlone(wait.Deadline)
	}
	if !wait.Object.IsNull() {
		s.onObjects++
		if wait.Queue == nil {
			wait.Queue = wait.Object.Address
		}
	}
	t.Wait = wait
	if wait.Queue != nil {
		s.queues[wait.Queue] = append(s.queues[wait.Queue], t)
	}
	if wait.Deadline.isSet {
		s.addSleeper(t)
	} else if wait.Kind.canBeHeld() || wait.Kind == Join {
		s.suspectCycle()
	}
	s.passTurn()
	return t.outcome
}

// Waiting returns the threads that wait under a key, first come first. The slice is good until one wakes.
func (s *Scheduler) Waiting(queue any) []*Thread {
	if len(s.queues) == 0 {
		return nil
	}
	return s.queues[queue]
}

// Wake makes a blocked thread ready to run.
func (s *Scheduler) Wake(t *Thread) { s.wake(t, Woken) }

// WakeFirst wakes the thread that has waited longest under a key, if there is one.
func (s *Scheduler) WakeFirst(queue any) {
	if waiting := s.Waiting(queue); len(waiting) > 0 {
		s.Wake(waiting[0])
	}
}

// WakeAll wakes every thread that waits under a key.
func (s *Scheduler) WakeAll(queue any) {
	for range len(s.Waiting(queue)) {
		s.WakeFirst(queue)
	}
}

// Alert has a thread look at its signals as soon as it runs, and ends its wait.
func (s *Scheduler) Alert(t *Thread) {
	t.IsAlerted = true
	if t.IsBlocked() {
		s.wake(t, Alerted)
	}
}

func (s *Scheduler) wake(t *Thread, outcome Outcome) {
	s.Unblock(t)
	t.outcome = outcome
	s.runnable = append(s.runnable, t)
}

// Unblock forgets a thread's wait. By itself that suits only the running thread, after an
// ending has cut its wait short.
func (s *Scheduler) Unblock(t *Thread) {
	switch key, queue := t.Wait.Queue, s.queues[t.Wait.Queue]; {
	case len(queue) <= 1:
		delete(s.queues, key)
	case queue[0] == t:
		s.queues[key] = queue[1:]
	default:
		s.queues[key] = slices.DeleteFunc(queue, func(other *Thread) bool { return other == t })
	}
	if t.Wait.Deadline.isSet {
		s.removeSleeper(t)
	}
	if !t.Wait.Object.IsNull() {
		s.onObjects--
	}
	t.Wait = Wait{}
}

// idle is for when no thread can run. It moves the clock on, or waits for a signal, or ends the run.
func (s *Scheduler) idle() {
	awaitsSignal := slices.IndexFunc(s.live, func(t *Thread) bool { return t.Wait.Kind == Signal })
	if len(s.sleepers) == 0 && awaitsSignal < 0 && !s.world.ExpectsSignal() {
		s.world.Deadlock(s.live)
	}
	s.LookForCycle()
	switch {
	case len(s.sleepers) > 0:
		s.now = max(s.now, s.sleepers[0].Wait.Deadline.tick)
	case s.host.AwaitSignal(s.world.Done()):
		s.heedInterruption()
	case awaitsSignal >= 0:
		s.wake(s.live[awaitsSignal], Hopeless)
	default:
		s.world.Deadlock(s.live)
	}
}

// heedInterruption follows a wait that the host has cut short. The first thread passes on a signal that it blocks.
func (s *Scheduler) heedInterruption() {
	s.world.Poll()
	s.Alert(s.live[0])
}
