// Package sched decides which thread runs. One runs at a time, and a seed makes every choice.
//
// The program is measured in ticks, which the compiler attaches to events of the IR: a round of a loop, a call of the
// library, an atomic access. They do not depend on the bytecode, so a seed gives the same run with and without
// optimisations, and in the debugger. A thread runs until it blocks or its slice of ticks is spent. Ticks are also
// the clock by which sleepers wake (time.go).
//
// The package knows nothing of stacks or of the C library. A place in the code is a number that its user interprets.
package sched

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/engine/host"
)

// MaxThreads bounds those that are alive at once, the first included.
const MaxThreads = 4096

// Processors is how many a program is told that it has. It is the same on every machine, so that a run is.
const Processors = 4

// EventTicks is what a call of the library or an atomic access counts for. A round of a loop counts for one.
const EventTicks = 16

// A Thread is a thread of the program.
type Thread struct {
	Number   int    // 0 for the one that runs main, and then in order of creation
	Name     string // that the program has given it
	Wait     Wait   // of no kind unless it is blocked
	Held     []Hold // oldest first
	HasEnded bool
	// IsAlerted asks it to look at its signals. Whoever does so clears it.
	IsAlerted bool

	outcome    Outcome // of its last wait
	worked     uint64  // in ticks
	timerIndex int
	lockSet    LockSet
	spin       spinWatch
}

// NameOf returns what reports call the thread of a number.
func NameOf(number int) string {
	if number == 0 {
		return "the main thread"
	}
	return "thread " + strconv.Itoa(number)
}

func (t *Thread) String() string { return NameOf(t.Number) }

// An Origin is where a thread was made.
type Origin struct {
	Creator int
	Place   uint32
}

// A World is what the scheduler needs of the rest.
type World interface {
	// Switch runs another thread, and returns when it is the caller's turn again.
	Switch(to *Thread)
	// LocksHaveChanged is told that a thread, which may have ended, has taken a lock or lost one.
	LocksHaveChanged(of *Thread)
	// ExpectsSignal reports whether a handler or a timer could yet end a wait.
	ExpectsSignal() bool
	// Deadlock ends the run.
	Deadlock(stuck []*Thread)
	// Poll ends the run if its time is up, and Done is closed when it is.
	Poll()
	Done() <-chan struct{}
}

// Config sets up a scheduler.
type Config struct {
	Seed uint64
	// HasFixedClock says that the host's clock is the same on every run, so the schedule may depend on it.
	HasFixedClock bool
}

// A Scheduler has the threads of one process. It must not be copied once it is open.
type Scheduler struct {
	// Budget is what is left of the running thread's slice. The machine counts it down, and then calls Preempt.
	Budget  int64
	Running *Thread

	Config
	world    World
	host     host.Host
	random   rand.PCG
	live     []*Thread // by number
	runnable []*Thread // but for the running one
	origins  []Origin  // of all that there have been, by number
	granted  int64     // the length of the slice
	isPinned bool
	waiters
	clock
	locks
}

// Open makes the first thread, which is running.
func (s *Scheduler) Open(config Config, world World, clocks host.Host) {
	s.Config, s.world, s.host = config, world, clocks
	s.random.Seed(config.Seed, 0)
	s.Running = &Thread{}
	s.live, s.origins = []*Thread{s.Running}, []Origin{{}}
	s.queues = map[any][]*Thread{}
	s.grant()
}

// Threads returns those that have not ended, in order. The slice must not be changed.
func (s *Scheduler) Threads() []*Thread { return s.live }

// IsAlone reports whether the running thread is the only one.
func (s *Scheduler) IsAlone() bool { return len(s.live) == 1 }

// Started returns how many threads there have been.
func (s *Scheduler) Started() int { return len(s.origins) }

// OriginOf serves any thread that there has been, but the first.
func (s *Scheduler) OriginOf(number int) Origin { return s.origins[number] }

// Start adds a thread that is ready to run. There must be fewer than [MaxThreads].
func (s *Scheduler) Start(place uint32) *Thread {
	started := &Thread{Number: len(s.origins)}
	s.origins = append(s.origins, Origin{s.Running.Number, place})
	s.live, s.runnable = append(s.live, started), append(s.runnable, started)
	s.settle()
	s.Running.worked = 0 // what the two do first is what most often goes wrong
	s.grant()
	return started
}

// End ends the running thread, and passes the turn on. It returns only if the world's Switch does.
func (s *Scheduler) End() {
	ended := s.Running
	ended.HasEnded = true
	s.live = slices.DeleteFunc(s.live, func(t *Thread) bool { return t == ended })
	s.orphanLocks(ended)
	s.passTurn()
}

// Spend counts ticks, and may let other threads run before it returns.
func (s *Scheduler) Spend(ticks int64) {
	s.Budget -= ticks
	if s.Budget <= 0 && !s.isPinned {
		s.runnable = append(s.runnable, s.Running)
		s.passTurn()
	}
}

// Yield lets another thread run, if there is one that can.
func (s *Scheduler) Yield() {
	if s.IsAlone() || s.isPinned {
		return
	}
	s.settle()
	s.wakeSleepers()
	if len(s.runnable) == 0 {
		s.grant()
		return
	}
	next := s.takeRunnable()
	s.runnable = append(s.runnable, s.Running)
	s.run(next)
}

// Pin keeps the turn with the running thread, and stops the clock, until the function that it returns is called.
// A wait that only another thread could end is then [Hopeless].
func (s *Scheduler) Pin() (unpin func()) {
	wasPinned, budget := s.isPinned, s.Budget
	s.isPinned = true
	return func() { s.isPinned, s.Budget = wasPinned, min(budget, s.granted) }
}

// IsPinned reports whether [Scheduler.Pin] is in force.
func (s *Scheduler) IsPinned() bool { return s.isPinned }

// KeepOnly ends all threads but one, which goes on running, after a run has stopped in the middle.
func (s *Scheduler) KeepOnly(kept *Thread) {
	for _, each := range s.live {
		s.Unblock(each)
		each.HasEnded = each != kept
	}
	s.settle()
	s.Running, s.live, s.runnable = kept, []*Thread{kept}, nil
	s.grant()
}

// passTurn is for a running thread that has blocked, has ended, or has joined the runnable ones.
func (s *Scheduler) passTurn() {
	s.settle()
	for s.wakeSleepers(); len(s.runnable) == 0; s.wakeSleepers() {
		s.idle()
	}
	s.run(s.takeRunnable())
}

func (s *Scheduler) run(next *Thread) {
	s.lookForCycleIfDue()
	previous := s.Running
	s.Running = next
	s.grant()
	if next != previous {
		s.world.Switch(next)
	}
}

func (s *Scheduler) takeRunnable() *Thread {
	chosen, last := s.below(uint64(len(s.runnable))), len(s.runnable)-1
	taken := s.runnable[chosen]
	s.runnable[chosen] = s.runnable[last]
	s.runnable = s.runnable[:last]
	return taken
}

// below uses the generator's raw output, which no version of Go will change.
func (s *Scheduler) below(bound uint64) uint64 { return s.random.Uint64() % bound }

// settle counts what has been spent of the slice.
func (s *Scheduler) settle() {
	spent := s.granted - s.Budget
	s.now += spent
	s.Running.worked += uint64(spent)
	s.granted, s.Budget = 0, 0
}

// grant begins a slice. A new thread's are short, so that even a brief program is interleaved. They grow with the work
// that it has done, so that a long one loses little time to switches, and they vary widely at any age.
func (s *Scheduler) grant() {
	const shortest, longest, scales = 4 * EventTicks, 1 << 16, 4
	length := int64(math.MaxInt64 / 4)
	if !s.IsAlone() {
		bound := max(min(s.Running.worked/4, longest)>>s.below(scales), shortest)
		length = min(1+int64(s.below(bound)), s.untilNextSleeper())
	}
	if s.Running.IsAlerted { // so that it comes to the end of a slice at once, where it looks
		length = 1
	}
	s.granted, s.Budget = length, length
}
