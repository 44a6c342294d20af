package itanium

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc"
)

// forcedUnwind is what pthread_exit throws. It needs no handler, and one that takes it must throw it on.
var forcedUnwind = &Class{Name: "__cxxabiv1::__forced_unwind", Mangled: "N10__cxxabiv115__forced_unwindE"}

// unwindThread runs the cleanups of all the calls in progress, and then ends the thread.
func unwindThread(p *guest.Process) {
	object := p.NewObject("the exception of pthread_exit", uint64(p.Target.PointerSize))
	forced := register(p, object, p.Symbol(forcedUnwind.typeInfoName()), guest.Null)
	forced.isForced = true
	forced.throw(p)
}

func abortUnwinding(p *guest.Process) {
	libc.AbortWith(p, "FATAL: exception not rethrown\n",
		"a handler caught the unwinding of pthread_exit, and did not throw it on")
}
