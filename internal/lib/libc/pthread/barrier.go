package pthread

import (
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A barrier has only the number of threads that make a round.
const partiesField = 0

// A round is kept apart from its barrier, which the first thread to leave may destroy and free.
type round struct {
	arrived int32
	isOver  bool
	clock   guest.Clock
}

var rounds = guest.NewState(func(*guest.Process) *map[guest.Identity]*round { return &map[guest.Identity]*round{} })

func barrierInit(p *guest.Process, at, _ guest.Pointer, parties int32) errno.Code {
	if parties <= 0 {
		return errno.EINVAL
	}
	initialize(p, at, 8+3*p.Target.PointerSize)
	p.StoreInt(at.Plus(partiesField), 4, int64(parties))
	return 0
}

func barrierDestroy(p *guest.Process, at guest.Pointer) errno.Code {
	return destroy(p, at, partiesField)
}

func barrierWait(p *guest.Process, at guest.Pointer) int32 {
	const serialThread = -1
	parties := field(p.Synchronizer(at, 4)).get()
	switch parties {
	case destroyed:
		return posix(p, reportDestroyed(p, sched.Barrier, at))
	case 0:
		barrier := sched.Hold{Kind: sched.Barrier, Lock: at}
		misuse(p, ending.Misuse{Message: "waits at %s, which has not been initialised", Object: barrier})
		return posix(p, errno.EINVAL)
	}
	open, key := *rounds.Of(p), p.Identify(at)
	if open[key] == nil {
		open[key] = new(round)
	}
	r := open[key]
	p.Release(&r.clock)
	r.arrived++
	isLast := r.arrived >= parties
	if isLast {
		r.isOver = true
		delete(open, key)
		p.Threads.WakeAll(r)
	}
	for !r.isOver {
		signals.Wait(p, sched.Wait{Kind: sched.Barrier, Object: key.Pointer(), Queue: r})
	}
	p.Acquire(&r.clock)
	if isLast {
		return serialThread
	}
	return 0
}

func barrierH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		func3(posix, "pthread_barrier_init", barrierInit),
		func1(posix, "pthread_barrier_destroy", barrierDestroy),
		guest.Func1("pthread_barrier_wait", barrierWait),
	}}
}
