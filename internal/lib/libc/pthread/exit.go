package pthread

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/locks"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// On Linux, pthread_exit leaves each call in progress as an exception would, so destructors and cleanup handlers run.

// A cleanupStack has a jmp_buf for each cleanup handler, which is how C without exceptions registers them.
type cleanupStack []guest.Pointer

var cleanups = guest.NewThreadState[cleanupStack](nil)

func registerCleanup(p *guest.Process, buffer guest.Pointer) {
	const maxCleanups = 1 << 20
	p.CheckReadable(buffer, 1)
	stack := cleanups.Of(p)
	if len(*stack) == maxCleanups {
		p.Unsupported("the program has pushed %d cleanup handlers", maxCleanups)
	}
	*stack = append(*stack, buffer)
}

func unregisterCleanup(p *guest.Process) {
	stack := cleanups.Of(p)
	*stack = (*stack)[:max(len(*stack)-1, 0)]
}

func exit(p *guest.Process, result guest.Carried) {
	ownRecord(p).result = result.Word().Defined()
	signals.CancellationOf(p).IsDisabled = true
	locks.LeaveCalls(p)
	unwind(p)
}

// exitBySystemCall is Linux's exit, which ends the process only if it has no other thread.
func exitBySystemCall(p *guest.Process, status int32) {
	if p.Threads.IsAlone() {
		p.Call(p.Symbol("_Exit"), guest.Number(uint64(status)))
	}
	End(p)
}

// unwind is called again after each handler of C's.
func unwind(p *guest.Process) {
	if stack := *cleanups.Of(p); len(stack) > 0 {
		unregisterCleanup(p)
		p.Call(p.Symbol("longjmp"), stack[len(stack)-1].Word(), guest.Number(1))
	}
	if p.Target.System == abi.Darwin { // which runs no destructors
		runDarwinCleanups(p)
		End(p)
	}
	for range p.LandingPads() { // if there is any; the call does not return
		p.Call(p.Symbol("__cxxabiv1::__unwind_thread"))
	}
	End(p)
}

// End ends the running thread, which has no cleanup left to run. It does not return.
func End(p *guest.Process) {
	signals.CancellationOf(p).IsDisabled = true
	p.DropCalls()
	if r := ownRecord(p); r.finish != nil {
		finish := r.finish
		r.finish = nil
		finish()
	}
	p.Call(p.Symbol("__call_tls_dtors"))
	runKeyDestructors(p)
	abandonRobustMutexes(p)
	signals.SetMask(p, math.MaxUint64) // what is pending for the process goes to another thread

	t, r := tables.Of(p), ownRecord(p)
	r.isOver, r.argument = true, guest.Word{}
	p.Release(&t.anyEnded)
	p.Release(&r.ended)
	p.Threads.WakeAll(r)
	if r.isDetached {
		t.forget(p, r)
	}
	if r.Number != 0 {
		p.Threads.WakeAll(t)
		p.EndThread()
	}
	for !p.Threads.IsAlone() {
		signals.Wait(p, sched.Wait{Kind: sched.OtherThreads, Queue: t})
	}
	t.records[0] = r // exit handlers may ask for it
	p.Acquire(&t.anyEnded)
	p.Call(p.Symbol("exit"), guest.Number(0))
}

func cancel(p *guest.Process, handle uint64) errno.Code {
	return ifAlive(p, handle, "cancels", func(thread *guest.Thread) errno.Code {
		signals.Cancel(p, thread)
		return 0
	})
}

// setCancellation sets one of a thread's two flags, given the program's names for false and for true.
func setCancellation(p *guest.Process, flag *bool, names [2]int32, wanted int32, previous guest.Pointer) errno.Code {
	if wanted != names[0] && wanted != names[1] {
		return errno.EINVAL
	}
	old := names[0]
	if *flag {
		old = names[1]
	}
	if !previous.IsNull() {
		p.StoreInt(previous, 4, int64(old))
	}
	*flag = wanted == names[1]
	signals.CancelIfAsynchronous(p)
	return 0
}

func setCancelState(p *guest.Process, wanted int32, previous guest.Pointer) errno.Code {
	names := [2]int32{0, 1}
	if p.Target.System == abi.Darwin {
		names = [2]int32{1, 0}
	}
	return setCancellation(p, &signals.CancellationOf(p).IsDisabled, names, wanted, previous)
}

func setCancelType(p *guest.Process, wanted int32, previous guest.Pointer) errno.Code {
	names := [2]int32{0, 1}
	if p.Target.System == abi.Darwin {
		names = [2]int32{2, 0}
	}
	return setCancellation(p, &signals.CancellationOf(p).IsAsynchronous, names, wanted, previous)
}

func exitH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		guest.Proc1("pthread_exit", exit),
		guest.Proc1("irrun::exit_thread", exitBySystemCall),
		guest.Proc0("__pthread_unwind_next", unwind),
		guest.Proc1("__pthread_register_cancel", registerCleanup),
		guest.Proc0("__pthread_unregister_cancel", unregisterCleanup),
		func1(posix, "pthread_cancel", cancel),
		guest.Proc0("pthread_testcancel", signals.CancellationPoint),
		func2(posix, "pthread_setcancelstate", setCancelState),
		func2(posix, "pthread_setcanceltype", setCancelType),
	}}
}
