package libc

import "github.com/irrun/irrun/internal/engine/guest"

// pthread_exit leaves each call in progress as an exception would, so that destructors and cleanup handlers run.

// A cleanupStack has a jmp_buf for each cleanup handler, which is how C without exceptions registers them.
type cleanupStack []guest.Pointer

var cleanups = guest.NewThreadState[cleanupStack](nil)

func registerCleanup(p *guest.Process, buffer guest.Pointer) {
	p.CheckReadable(buffer, 1)
	stack := cleanups.Of(p)
	if len(*stack) == maxExitHandlers {
		p.Unsupported("the program has pushed %d cleanup handlers", maxExitHandlers)
	}
	*stack = append(*stack, buffer)
}

func unregisterCleanup(p *guest.Process) {
	stack := cleanups.Of(p)
	*stack = (*stack)[:max(len(*stack)-1, 0)]
}

// pthreadExit is called again after each handler of C's, as __pthread_unwind_next.
func pthreadExit(p *guest.Process) {
	if stack := *cleanups.Of(p); len(stack) > 0 {
		unregisterCleanup(p)
		longjmp(p, stack[len(stack)-1], 1)
	}
	for range p.LandingPads() { // if there is any; the call does not return
		p.Call(p.Symbol("__cxxabiv1::__unwind_thread"))
	}
	EndThread(p)
}

// EndThread ends the only thread, whose calls have all been left, and with it the program.
func EndThread(p *guest.Process) {
	threadKeys.Of(p).runDestructors(p)
	exit(p, 0)
}
