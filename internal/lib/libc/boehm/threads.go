package boehm

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A program has one thread, which is registered from the start, so there is nothing to lock, to stop or to fork.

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
	return duplicate
}

func threadFunctions() []guest.Function {
	functions := []guest.Function{
		guest.Func2("GC_call_with_alloc_lock", callWith).Also("GC_do_blocking", "GC_call_with_gc_active"),
		guest.Func2("GC_call_with_stack_base", callWithStackBase),
		guest.Func1("GC_get_stack_base", stackBase),
		guest.Func0("GC_register_my_thread", registerThread),
		guest.Func0("GC_unregister_my_thread", func(*guest.Process) int32 { return success }),
		guest.Func0("GC_thread_is_registered", func(*guest.Process) bool { return true }),
		guest.Proc0("GC_allow_register_threads", func(p *guest.Process) { collectors.Of(p).admitsThreads = true }),
		guest.Proc0("GC_alloc_lock", doNothing).Also(
			"GC_alloc_unlock", "GC_stop_world_external", "GC_start_world_external",
			"GC_set_markers_count", "GC_start_mark_threads", "GC_register_altstack",
			"GC_set_handle_fork", "GC_atfork_prepare", "GC_atfork_parent", "GC_atfork_child"),
	}
	functions = append(functions, forwarder("GC_pthread_create", "pthread_create").Starting(guest.StartsThreads))
	for _, name := range []string{"join", "detach", "exit", "sigmask"} {
		functions = append(functions, forwarder("GC_pthread_"+name, "pthread_"+name))
	}
	return functions
}

func forwarder(name, to string) guest.Function {
	return guest.Function{Name: name, Run: func(p *guest.Process, call *guest.Call) { call.Forward(p.Symbol(to)) }}
}
