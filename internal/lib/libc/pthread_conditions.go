package libc

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// All that a condition variable has to remember is its clock.
const clockField = 8

func condInit(p *guest.Process, condition, attributes guest.Pointer) int32 {
	const conditionSize = 48
	clearObject(p, condition, conditionSize)
	p.StoreUint(condition.Plus(clockField), 4, attributeOf(p, attributes))
	return 0
}

// conditionWaitRefusal is for a wait with no deadline.
var conditionWaitRefusal = endlessWaitRefusal("a condition variable")

func condTimedwait(p *guest.Process, condition, mutex, deadline guest.Pointer) int32 {
	return condClockwait(p, condition, mutex, int32(p.LoadInt(condition.Plus(clockField), 4)), deadline)
}

func condClockwait(p *guest.Process, condition, mutex guest.Pointer, clock int32, deadline guest.Pointer) int32 {
	checkAlive(p, condition)
	if refusesUnlock(p, mutex) {
		return threadError(p, errno.EPERM)
	}
	return timeOut(p, clock, deadline)
}

// timeOut sleeps until a deadline, since there is no other thread to end the wait sooner.
func timeOut(p *guest.Process, clock int32, deadline guest.Pointer) int32 {
	switch {
	case clock != wallClock && clock != monotonicClock:
		return threadError(p, errno.EINVAL)
	case p.LoadInt(deadline, p.Target.TimeSize()) < 0:
		return threadError(p, errno.ETIMEDOUT)
	}
	for {
		code := sleepByClock(p, clock, absoluteTime, deadline, guest.Null)
		if code != errno.EINTR {
			return threadError(p, cmp.Or(code, errno.ETIMEDOUT))
		}
	}
}

func pthreadConditionsH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		guest.Func2("pthread_cond_init", condInit),
		guest.Refused("pthread_cond_wait", conditionWaitRefusal),
		guest.Func3("pthread_cond_timedwait", condTimedwait),
		guest.Func4("pthread_cond_clockwait", condClockwait),
		guest.Func1("pthread_cond_signal", checkAlive).Also("pthread_cond_broadcast", "pthread_cond_destroy"),
	}}
}
