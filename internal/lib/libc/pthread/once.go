package pthread

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// An Initializer is what pthread_once and a static local of C++ share: one thread runs it, and the others wait.
// Its owner keeps the state, and this is where that lies.
type Initializer struct{ At guest.Pointer }

// Begin follows the running thread's claim to run it.
func (i Initializer) Begin(p *guest.Process) { noteTaken(p, sched.Initializer, i.At) }

// Await returns when it may no longer be running.
func (i Initializer) Await(p *guest.Process) {
	signals.Wait(p, sched.Wait{Kind: sched.Initializer, Object: withTag(p, i.At)})
}

// End follows its success or its failure.
func (i Initializer) End(p *guest.Process) {
	noteLeft(p, i.At)
	p.Threads.WakeAll(i.At.Address)
}

// Follow is for a thread that finds it done.
func (i Initializer) Follow(p *guest.Process) { p.Acquire(p.ClockAt(i.At)) }

func once(p *guest.Process, control, function guest.Pointer) errno.Code {
	const fresh, running, done = 0, 1, 2
	if p.Target.System == abi.Darwin {
		control = control.Plus(p.Target.LongSize) // past a signature
	}
	initializer := Initializer{control}
	state := func() field { return p.Synchronizer(control, 4) }
	for state().get() == running {
		initializer.Await(p)
	}
	if state().get() == done {
		initializer.Follow(p)
		return 0
	}
	state().set(running)
	initializer.Begin(p)
	exception := p.CatchAll(func() { p.Call(function) })
	if !exception.IsNull() {
		state().set(fresh) // so std::call_once tries again
		initializer.End(p)
		p.Call(p.Symbol("_Unwind_Resume"), exception.Word())
	}
	state().set(done)
	initializer.End(p)
	return 0
}

func onceH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{func2(posix, "pthread_once", once)}}
}
