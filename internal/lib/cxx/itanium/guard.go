package itanium

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// A static local's guard starts with two flags of a byte each. Inlined code tests the first, by an acquiring load.
const (
	guardDone    = 0 // the variable is initialised
	guardPending = 1 // its initialiser is running
	guardSize    = 2
)

// guardAcquire reports whether the caller is to run the initialiser.
func guardAcquire(p *guest.Process, guard guest.Pointer) bool {
	initializer := pthread.Initializer{At: guard}
	isOwn := func(hold sched.Hold) bool { return hold.Lock.Equal(guard) }
	for {
		switch flags := p.Synchronizer(guard, guardSize); {
		case flags[guardDone] != 0:
			initializer.Follow(p)
			return false
		case flags[guardPending] == 0:
			flags[guardPending] = 1
			initializer.Begin(p)
			return true
		case slices.ContainsFunc(p.Threads.Running.Held, isOwn):
			libc.AbortWith(p, "", "the initialiser of a static local needs that same variable")
		}
		initializer.Await(p)
	}
}

func guardRelease(p *guest.Process, guard guest.Pointer) {
	p.Synchronizer(guard, guardSize)[guardDone] = 1
	guardAbort(p, guard)
}

func guardAbort(p *guest.Process, guard guest.Pointer) {
	p.Synchronizer(guard, guardSize)[guardPending] = 0
	pthread.Initializer{At: guard}.End(p)
}
