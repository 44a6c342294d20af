package guest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
)

// A Thread is a thread of the program.
type Thread = sched.Thread

// A Fiber numbers a stack of calls. A thread begins with one, and may go from one to another, as by swapcontext.
type Fiber uint32

// MaxFiber is above the number of any fiber.
const MaxFiber = 1 << 31

// Fibers is the part of an [Engine] that keeps them.
type Fibers interface {
	// Fiber returns the one that is running.
	Fiber() Fiber
	// NewFiber returns false if there is no room. The stack's size is the native one. The body must not return.
	NewFiber(stackBytes uint64, body func()) (Fiber, bool)
	// SwitchTo runs the fiber of another thread, and returns when that or a third switches back.
	SwitchTo(Fiber)
	// Enter moves the running thread to a new fiber, and does not return. Resume leads back, as to any other.
	Enter(Fiber)
	// InFiber lets a function look at the engine as if a fiber were running. It must not run any code.
	InFiber(fiber Fiber, look func())
	// DropCalls ends the calls of the running fiber, and their locals. The caller must not return.
	DropCalls()
	// EndFiber frees a fiber that its thread has left, or the running one as soon as that is left.
	EndFiber(Fiber)
	// WatchRaces sets [memory.Memory.Races], as the second thread begins.
	WatchRaces()
}

// storage holds library state and variables, either those of the whole process or those of one thread.
type storage struct {
	states    []any // by the index of a [State]
	variables map[*Variable]*placement
}

// A threadPart is what the process keeps for one thread: its errno, the exceptions that it
// has in flight, and whatever else is declared by [NewThreadState] or [Variable.IsPerThread].
type threadPart struct {
	storage
	fiber  Fiber           // while another thread runs
	clocks *race.Thread    // nil until there is a second thread
	locals map[int]Pointer // its copies of the program's thread-local variables, by symbol
}

// StartThread makes a thread that is ready to run, or returns nil if there is no room for one.
// The body must end in [Process.EndThread].
func (p *Process) StartThread(stackBytes uint64, body func()) *Thread {
	if len(p.Threads.Threads()) == sched.MaxThreads {
		return nil
	}
	fiber, hasRoom := p.NewFiber(stackBytes, body)
	if !hasRoom {
		return nil
	}
	if p.memory.Races == nil { // all that came before this happens before any thread
		p.WatchRaces()
		p.thread.clocks = p.memory.Races.Running()
	}
	started := p.Threads.Start(p.Here())
	clocks := p.memory.Races.Start(started.Number)
	p.parts[started] = &threadPart{fiber: fiber, clocks: clocks, locals: map[int]Pointer{}}
	return started
}

// EndThread ends the running thread, which is not the first and has no calls left. It does not return.
func (p *Process) EndThread() {
	p.releasePart(p.Threads.Running)
	p.EndFiber(p.Fiber())
	p.Threads.End()
}

func (p *Process) releasePart(thread *Thread) {
	part := p.parts[thread]
	for _, number := range slices.Sorted(maps.Keys(part.locals)) {
		p.memory.EndThreadLocal(part.locals[number])
	}
	byAddress := func(a, b *placement) int { return cmp.Compare(a.at.Address, b.at.Address) }
	for _, place := range slices.SortedFunc(maps.Values(part.variables), byAddress) {
		p.FreeObject(place.at)
	}
	p.memory.Races.End(part.clocks)
	delete(p.parts, thread)
}

// KeepOnly ends every thread but one, or but the first if given nil, after a run has stopped in the middle.
// It leaves their fibers to the engine.
func (p *Process) KeepOnly(kept *Thread) {
	kept = cmp.Or(kept, p.Threads.Threads()[0])
	for _, each := range p.Threads.Threads() {
		if each != kept {
			p.releasePart(each)
		}
	}
	p.Threads.KeepOnly(kept)
	p.become(kept)
}

// ThreadLocals returns the running thread's copies of the program's variables, by symbol, for the engine to add to.
func (p *Process) ThreadLocals() map[int]Pointer { return p.thread.locals }

// InThread lets a function look at the process as if a thread that has not ended were running.
// It may run code only while the scheduler is pinned.
func (p *Process) InThread(thread *Thread, look func()) {
	running, part := p.Threads.Running, p.thread
	if thread == running {
		look()
		return
	}
	part.fiber = p.Fiber()
	p.Threads.Running = thread
	p.become(thread)
	defer func() {
		p.Threads.Running = running
		p.use(part)
	}()
	p.InFiber(p.thread.fiber, look)
}

func (p *Process) become(thread *Thread) { p.use(p.parts[thread]) }

func (p *Process) use(part *threadPart) {
	p.thread = part
	if p.memory.Races != nil {
		p.memory.Races.Run(p.thread.clocks)
	}
}

// schedulersWorld implements [sched.World].
type schedulersWorld struct{ *Process }

func (w schedulersWorld) Switch(to *Thread) {
	w.thread.fiber = w.Fiber()
	w.become(to)
	w.SwitchTo(w.thread.fiber)
}

func (w schedulersWorld) LocksHaveChanged(of *Thread) {
	part := w.thread
	if of != w.Threads.Running {
		part = w.parts[of]
	}
	if part != nil && part.clocks != nil {
		w.memory.Races.BeginEra(part.clocks)
	}
}

func (w schedulersWorld) ExpectsSignal() (isExpected bool) {
	eachState(w.Process, func(watcher SignalWatcher) { isExpected = isExpected || watcher.ExpectsSignal(w.Process) })
	return isExpected
}

func (schedulersWorld) Deadlock(stuck []*Thread) {
	panic(ending.Deadlock{Threads: slices.Clone(stuck)})
}
