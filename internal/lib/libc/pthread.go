package libc

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A program has one thread. These are the functions that it may still call.
// They return an error number, and leave errno alone.

func threadError(p *guest.Process, code errno.Code) int32 { return code.Number(p.Target) }

const secondThreadRefusal = "the program starts a second thread, and irrun runs only one"

// WaitForEver ends the run at a wait that only another thread could end.
func WaitForEver(p *guest.Process, what string) { p.Unsupported("%s", endlessWaitRefusal(what)) }

func endlessWaitRefusal(what string) string {
	return "the program waits for " + what + ", and no other thread exists to end the wait"
}

// checkAlive serves the functions that have nothing else to do, with nobody to wake and nothing to free.
func checkAlive(p *guest.Process, object guest.Pointer) int32 {
	p.CheckWritable(object, 4)
	return 0
}

// clearObject writes all of a new object, as glibc does, though irrun uses only a field or two.
// The size is the least that the object has on any Linux target with such pointers.
func clearObject(p *guest.Process, object guest.Pointer, size int) {
	if p.Target.System == abi.Linux {
		p.Zero(object, uint64(size))
	}
}

var mainThread = staticBuffer("the main thread", 1)

func pthreadSelf(p *guest.Process) guest.Pointer { return p.AddressOf(mainThread) }

func pthreadEqual(_ *guest.Process, a, b guest.Pointer) bool { return a.Equal(b) }

// pthreadJoin always fails, since its argument is either the caller or no thread at all.
func pthreadJoin(p *guest.Process, thread guest.Pointer) int32 {
	if thread.Equal(pthreadSelf(p)) {
		return threadError(p, errno.EDEADLK)
	}
	return threadError(p, errno.ESRCH)
}

func pthreadDetach(p *guest.Process, thread guest.Pointer) int32 {
	if thread.Equal(pthreadSelf(p)) {
		return 0
	}
	return threadError(p, errno.ESRCH)
}

// schedYield has no other thread to give way to.
func schedYield(p *guest.Process) int32 {
	signals.Interrupt(p)
	return 0
}

func pthreadOnce(p *guest.Process, control, function guest.Pointer) int32 {
	const running, done = 1, 2
	if p.Target.System == abi.Darwin {
		control = control.Plus(p.Target.LongSize) // past a signature
	}
	switch p.LoadUint(control, 4) {
	case running:
		WaitForEver(p, "the end of an initialiser from within it")
	case done:
	default:
		p.StoreUint(control, 4, running)
		exception := p.CatchAll(func() { p.Call(function) })
		if !exception.IsNull() {
			p.StoreUint(control, 4, 0) // so std::call_once tries again
			p.Call(p.Symbol("_Unwind_Resume"), exception.Word())
		}
		p.StoreUint(control, 4, done)
	}
	return 0
}

func pthreadH() guest.Library {
	return guest.Library{
		Header: "pthread.h",
		Functions: []guest.Function{
			guest.Refused("pthread_create", secondThreadRefusal),
			guest.Func0("pthread_self", pthreadSelf),
			guest.Func2("pthread_equal", pthreadEqual),
			guest.Func1("pthread_join", pthreadJoin),
			guest.Func1("pthread_detach", pthreadDetach),
			guest.Proc0("pthread_exit", pthreadExit).Also("__pthread_unwind_next"),
			guest.Proc1("__pthread_register_cancel", registerCleanup),
			guest.Proc0("__pthread_unregister_cancel", unregisterCleanup),
			guest.Func0("sched_yield", schedYield),
			guest.Func2("pthread_once", pthreadOnce),
			guest.Func2("pthread_key_create", pthreadKeyCreate).Also("__pthread_key_create"),
			guest.Func1("pthread_key_delete", pthreadKeyDelete),
			guest.Func1("pthread_getspecific", pthreadGetspecific),
			guest.Func2("pthread_setspecific", pthreadSetspecific),
		},
		Variables: []*guest.Variable{{
			Name: "__libc_single_threaded",
			Size: func(*abi.Target) int { return 1 },
			Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 1, 1) },
		}},
	}
}
