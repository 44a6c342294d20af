package pthread

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// The fields of a condition variable. It orders nothing by itself; its mutex does.
const (
	conditionStateField = 4
	clockField          = 8
)

// conditionAt returns a condition variable's clock. Its use is in no race, since a
// thread that has been woken may destroy it while the call that woke it is still to return.
func conditionAt(p *guest.Process, at guest.Pointer) (clock int32, code errno.Code) {
	var state field
	p.Untracked(func() { state = p.Synchronizer(at, clockField+4) })
	if state[conditionStateField:].get() == destroyed {
		return 0, reportDestroyed(p, sched.Condition, at)
	}
	return state[clockField:].get(), 0
}

// ConditionSize is that of a pthread_cond_t.
const ConditionSize = 48

// InitCondition is pthread_cond_init.
func InitCondition(p *guest.Process, at, wanted guest.Pointer) errno.Code {
	initialize(p, at, ConditionSize)
	p.StoreInt(at.Plus(clockField), 4, conditionClock.in(p, wanted))
	return 0
}

// DestroyCondition is pthread_cond_destroy.
func DestroyCondition(p *guest.Process, at guest.Pointer) errno.Code {
	return destroy(p, at, conditionStateField)
}

// Signal is pthread_cond_signal.
func Signal(p *guest.Process, at guest.Pointer) errno.Code {
	_, code := conditionAt(p, at)
	p.Threads.WakeFirst(at.Address)
	return code
}

// Broadcast is pthread_cond_broadcast.
func Broadcast(p *guest.Process, at guest.Pointer) errno.Code {
	_, code := conditionAt(p, at)
	p.Threads.WakeAll(at.Address)
	return code
}

// AwaitWakeup leaves a mutex for the time of a wait, whose object is a condition variable.
// It takes a signal's handler for a spurious wakeup, as POSIX allows.
// A thread that is cancelled has the mutex again before its cleanup handlers run.
func AwaitWakeup(p *guest.Process, mutex guest.Pointer, wait sched.Wait) errno.Code {
	if p.Threads.Running.IsAlerted {
		signals.Deliver(p)
	}
	signals.CancellationPoint(p)
	if code := unlockFor(p, mutex, "waits on a condition variable with"); code != 0 {
		return code
	}
	wait.Object = withTag(p, wait.Object)
	outcome, _ := signals.Wait(p, wait)
	code := Lock(p, mutex)
	switch outcome {
	case sched.Alerted:
		signals.CancellationPoint(p)
	case sched.TimedOut:
		code = cmp.Or(code, errno.ETIMEDOUT)
	}
	return code
}

// AwaitCondition is pthread_cond_wait.
func AwaitCondition(p *guest.Process, at, mutex guest.Pointer) errno.Code {
	return AwaitConditionUntil(p, at, mutex, sched.Deadline{})
}

// AwaitConditionUntil is pthread_cond_timedwait.
func AwaitConditionUntil(p *guest.Process, at, mutex guest.Pointer, deadline sched.Deadline) errno.Code {
	if _, code := conditionAt(p, at); code != 0 {
		return code
	}
	return AwaitWakeup(p, mutex, sched.Wait{Kind: sched.Condition, Object: at, Deadline: deadline})
}

func awaitConditionBy(p *guest.Process, at, mutex, end guest.Pointer) errno.Code {
	clock, _ := conditionAt(p, at)
	return awaitConditionByClock(p, at, mutex, clock, end)
}

func awaitConditionByClock(p *guest.Process, at, mutex guest.Pointer, clock int32, end guest.Pointer) errno.Code {
	p.CheckReadable(end, 1)
	deadline, code := timeLimit{clock: clock, end: end}.deadline(p)
	if code != 0 {
		return code
	}
	return AwaitConditionUntil(p, at, mutex, deadline)
}

func conditionH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		func2(posix, "pthread_cond_init", InitCondition),
		func1(posix, "pthread_cond_destroy", DestroyCondition),
		func1(posix, "pthread_cond_signal", Signal),
		func1(posix, "pthread_cond_broadcast", Broadcast),
		func2(posix, "pthread_cond_wait", AwaitCondition),
		func3(posix, "pthread_cond_timedwait", awaitConditionBy),
		func4(posix, "pthread_cond_clockwait", awaitConditionByClock),
	}}
}
