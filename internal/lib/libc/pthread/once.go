package pthread

import (
	"bytes"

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

// runOnce does some work unless the flag that lies there says that it is done. The flag begins as 0, is 1 while a
// thread is at it, and ends as the given bytes, which are at least four.
func (i Initializer) runOnce(p *guest.Process, done []byte, work func()) {
	const fresh, running = 0, 1
	state := func() field { return p.Synchronizer(i.At, uint64(len(done))) }
	for state().get() == running {
		i.Await(p)
	}
	if bytes.Equal(state(), done) {
		i.Follow(p)
		return
	}
	state().set(running)
	i.Begin(p)
	exception := p.CatchAll(work)
	if !exception.IsNull() {
		state().set(fresh) // so std::call_once tries again
		i.End(p)
		p.Call(p.Symbol("_Unwind_Resume"), exception.Word())
	}
	copy(state(), done)
	i.End(p)
}

var onceDone, allOnes = []byte{2, 0, 0, 0}, bytes.Repeat([]byte{0xff}, 8)

// CallOnce serves the flags of libc++ and of libdispatch, whose headers look for a word of all ones.
func CallOnce(p *guest.Process, flag guest.Pointer, argument guest.Carried, function guest.Pointer) {
	Initializer{flag}.runOnce(p, allOnes, func() { p.Call(function, argument.Word()) })
}

func once(p *guest.Process, control, function guest.Pointer) errno.Code {
	if p.Target.System == abi.Darwin {
		control = control.Plus(p.Target.LongSize) // past a signature
	}
	Initializer{control}.runOnce(p, onceDone, func() { p.Call(function) })
	return 0
}

func onceH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{func2(posix, "pthread_once", once)}}
}
