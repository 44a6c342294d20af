package inspector

import (
	"iter"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A Thread is a thread of the program. It is good until the machine is rewound, and its number for longer.
type Thread = sched.Thread

// A Fiber numbers a stack of calls: a thread's own, or that of a context.
type Fiber = guest.Fiber

// Threads returns those that have not ended, in order. The slice must not be changed.
func (v *View) Threads() []*Thread { return v.engine.Process.Threads.Threads() }

// ThreadsStarted counts all that there have been, which are numbered from 0.
func (v *View) ThreadsStarted() int { return v.engine.Process.Threads.Started() }

// RunningThread returns the one that has the turn. After a deadlock it may have ended.
func (v *View) RunningThread() *Thread { return v.engine.Process.Threads.Running }

// Thread returns nil for one that has ended, or has yet to be made.
func (v *View) Thread(number int) *Thread {
	threads := v.Threads()
	if i, found := slices.BinarySearchFunc(threads, number, func(t *Thread, n int) int { return t.Number - n }); found {
		return threads[i]
	}
	return nil
}

// CreatorOf serves any thread that there has been, but the first.
func (v *View) CreatorOf(thread int) int { return v.engine.Process.Threads.OriginOf(thread).Creator }

// OfThread returns a view that has the calls and the thread-local variables of a thread that has not ended.
func (v *View) OfThread(thread *Thread) *View {
	return &View{run: v.run, engine: v.engine, thread: thread}
}

// OfFiber returns a view that has the calls of a fiber that has not ended.
func (v *View) OfFiber(fiber Fiber) *View {
	return &View{run: v.run, engine: v.engine, thread: v.thread, fiber: fiber}
}

// look has the engine stand in the view's thread and fiber for a while.
func (v *View) look(at func()) {
	switch {
	case v.fiber != 0:
		v.OfFiber(0).look(func() { v.engine.InFiber(v.fiber, at) })
	case v.thread != nil:
		v.engine.Process.InThread(v.thread, at)
	default:
		at()
	}
}

// Fiber returns the one whose calls the view has.
func (v *View) Fiber() (fiber Fiber) {
	v.look(func() { fiber = v.engine.Fiber() })
	return fiber
}

// Fibers returns those that have not ended, in order.
func (v *View) Fibers() []Fiber { return v.engine.AllFibers() }

// HasFiber reports whether a fiber has yet to end.
func (v *View) HasFiber(fiber Fiber) bool { return v.engine.HasFiber(fiber) }

// SuspendedContexts returns the fibers that have calls in progress and no thread, in order.
func (v *View) SuspendedContexts() []Fiber {
	hasThread := map[Fiber]bool{}
	for _, thread := range v.Threads() {
		hasThread[v.OfThread(thread).Fiber()] = true
	}
	return slices.DeleteFunc(v.Fibers(), func(fiber Fiber) bool {
		return hasThread[fiber] || v.OfFiber(fiber).InnermostCall() == Call{}
	})
}

// ActivityOf says what a thread that has not ended is doing, as in "waits for thread 2 to end".
// The outcome is zero unless the task is over.
func (v *View) ActivityOf(thread *Thread, end Outcome) string {
	switch isRunning := thread == v.RunningThread(); {
	case end.HasExited && isRunning:
		return "has ended the program"
	case end.HasExited:
		return "was cut off by the program's end"
	case thread.IsBlocked():
		return "waits " + v.run.Describer.WaitOf(thread)
	case end.Err != nil && isRunning:
		return "has failed"
	case isRunning:
		return "is running"
	}
	return "is ready to run"
}

// LocksOf names those that a thread holds, oldest first.
func (v *View) LocksOf(thread *Thread) (names []string) {
	for _, hold := range thread.Held {
		names = append(names, v.run.Describer.NameOfLock(hold.Kind, hold.Lock))
	}
	return names
}

// HoldersOf returns the threads that have a lock, of which some may have ended.
func (v *View) HoldersOf(lock memory.Pointer) []sched.Holder {
	return v.engine.Process.Threads.HoldersOf(lock)
}

// Unjoined returns the threads that have been neither joined nor detached.
func (v *View) Unjoined() []vm.UnjoinedThread { return v.run.Describer.Unjoined() }

// Allocas yields those of the view's fiber, oldest first, each with the number of its frame.
func (v *View) Allocas() iter.Seq2[memory.Object, uint32] {
	return func(yield func(memory.Object, uint32) bool) {
		v.look(func() { v.Space().StackObjects()(yield) })
	}
}

// AllAllocas yields those of every fiber.
func (v *View) AllAllocas() iter.Seq[memory.Object] {
	return func(yield func(memory.Object) bool) {
		for _, fiber := range v.Fibers() {
			for local := range v.OfFiber(fiber).Allocas() {
				if !yield(local) {
					return
				}
			}
		}
	}
}

// ThreadLocals returns the copies that threads other than the first have made of the program's variables.
func (v *View) ThreadLocals() (copies []memory.Pointer) {
	for _, thread := range v.Threads() {
		v.OfThread(thread).look(func() {
			own := v.engine.Process.ThreadLocals()
			for _, symbol := range slices.Sorted(maps.Keys(own)) {
				copies = append(copies, own[symbol])
			}
		})
	}
	return copies
}

// OwnCopy returns where the view's thread has a global, which is the same for all unless that is thread-local.
// A thread gets its copy at the first use, and until then this returns false.
func (v *View) OwnCopy(global ir.Global, linked memory.Pointer) (own memory.Pointer, exists bool) {
	own, exists = linked, true
	if variable, ok := global.(*ir.Variable); ok && variable.IsThreadLocal() && !variable.IsDeclaration() {
		v.look(func() {
			if v.RunningThread().Number != 0 {
				symbol, _ := v.engine.Program.Lookup(global.Name())
				own, exists = v.engine.Process.ThreadLocals()[symbol]
			}
		})
	}
	return own, exists
}

// Errno is [View.OwnCopy] for errno.
func (v *View) Errno() (own memory.Pointer, exists bool) {
	v.look(func() { own, exists = v.engine.Process.FindOwnVariable("errno") })
	return own, exists
}
