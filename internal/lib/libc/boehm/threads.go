package boehm

import (
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A mutator is the collector's part of a thread.
type mutator struct {
	isRegistered bool
	finalizing   []finalizer // those that it is running, outermost first
}

var mutators = guest.NewThreadState[mutator](nil)

func (m *mutator) HeldPointers(visit func(guest.Pointer)) { visitDue(m.finalizing, visit) }

// requireRegistration reports a thread whose stack libgc would not scan, though irrun's collector does.
func requireRegistration(p *guest.Process) {
	if !mutators.Of(p).isRegistered {
		p.Raise(fault.ForThreadMisuse, ending.Misuse{
			Message: p.Threads.Running.String() + " uses the collector, but is not registered with it",
			Hint: "define GC_THREADS before including gc.h, so that pthread_create registers each thread, " +
				"or call GC_register_my_thread",
		})
	}
}

func createThread(p *guest.Process, call *guest.Call) {
	collectors.Of(p).admitsThreads = true
	number := p.Threads.Started()
	call.Forward(p.Symbol("pthread_create"))
	if all := p.Threads.Threads(); all[len(all)-1].Number == number {
		mutators.OfThread(p, all[len(all)-1]).isRegistered = true
	}
}

func lockAllocation(p *guest.Process)   { collectors.Of(p).lock.Lock(p) }
func unlockAllocation(p *guest.Process) { collectors.Of(p).lock.Unlock(p) }

func callWithLock(p *guest.Process, function guest.Pointer, data guest.Carried) guest.Pointer {
	lockAllocation(p)
	result := callWith(p, function, data)
	unlockAllocation(p)
	return result
}

func stopWorld(p *guest.Process) {
	c := collectors.Of(p)
	lockAllocation(p)
	p.StopTheWorld(&c.lastUses)
	p.Acquire(&c.lastUses)
	if c.restartWorld == nil {
		c.restartWorld = p.Threads.Pin()
	}
}

func startWorld(p *guest.Process) {
	if c := collectors.Of(p); c.restartWorld != nil {
		c.restartWorld()
		c.restartWorld = nil
	}
	unlockAllocation(p)
}

func callWith(p *guest.Process, function guest.Pointer, data guest.Carried) guest.Pointer {
	return p.Call(function, data.Pointer().Word()).Pointer()
}

// stackBase stores the end of the oldest local.
func stackBase(p *guest.Process, result guest.Pointer) int32 {
	var bottom guest.Pointer
	for oldest := range p.Heap().StackObjects() {
		bottom = oldest.First.After(oldest.Size)
		break
	}
	p.StorePointer(result, bottom)
	return success
}

func callWithStackBase(p *guest.Process, function guest.Pointer, data guest.Carried) guest.Pointer {
	record := p.NewObject("a GC_stack_base", uint64(p.Target.PointerSize))
	defer p.FreeObject(record)
	stackBase(p, record)
	return p.Call(function, record.Word(), data.Pointer().Word()).Pointer()
}

func registerThread(p *guest.Process) int32 {
	if !collectors.Of(p).admitsThreads {
		p.Fault(fault.BadCall, guest.Null, "GC_allow_register_threads should be called before a thread is registered")
	}
	if isRegistered(p) {
		return duplicate
	}
	mutators.Of(p).isRegistered = true
	return success
}

func unregisterThread(p *guest.Process) int32 {
	collectors.Of(p) // or it would register this thread later
	mutators.Of(p).isRegistered = false
	return success
}

func isRegistered(p *guest.Process) bool {
	collectors.Of(p) // which registers the first threads
	return mutators.Of(p).isRegistered
}

func threadFunctions() []guest.Function {
	functions := []guest.Function{
		guest.Func2("GC_call_with_alloc_lock", callWithLock),
		guest.Func2("GC_do_blocking", callWith).Also("GC_call_with_gc_active"),
		guest.Func2("GC_call_with_stack_base", callWithStackBase),
		guest.Func1("GC_get_stack_base", stackBase),
		guest.Func0("GC_register_my_thread", registerThread),
		guest.Func0("GC_unregister_my_thread", unregisterThread),
		guest.Func0("GC_thread_is_registered", isRegistered),
		guest.Proc0("GC_allow_register_threads", func(p *guest.Process) { collectors.Of(p).admitsThreads = true }),
		guest.Proc0("GC_alloc_lock", lockAllocation),
		guest.Proc0("GC_alloc_unlock", unlockAllocation),
		guest.Proc0("GC_stop_world_external", stopWorld),
		guest.Proc0("GC_start_world_external", startWorld),
		{Name: "GC_pthread_create", Run: createThread, Starts: guest.StartsThreads},
		// There are no threads that mark, and there is no fork.
		guest.Proc0("GC_set_markers_count", doNothing).Also(
			"GC_start_mark_threads", "GC_register_altstack",
			"GC_set_handle_fork", "GC_atfork_prepare", "GC_atfork_parent", "GC_atfork_child"),
	}
	for _, name := range []string{"join", "detach", "exit", "cancel", "sigmask"} {
		functions = append(functions, forwarder("GC_pthread_"+name, "pthread_"+name))
	}
	return functions
}

func forwarder(name, to string) guest.Function {
	return guest.Function{Name: name, Run: func(p *guest.Process, call *guest.Call) { call.Forward(p.Symbol(to)) }}
}
