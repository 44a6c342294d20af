package libc

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

func sleep(p *guest.Process, seconds uint32) uint32 {
	left, _ := signals.Sleep(p, time.Duration(seconds)*time.Second)
	return uint32(left / time.Second)
}

func usleep(p *guest.Process, microseconds uint32) int32 {
	_, err := signals.Sleep(p, time.Duration(microseconds)*time.Microsecond)
	return descriptor.Status(p, err)
}

// absoluteTime is the flag that makes a request a deadline.
const absoluteTime = 1

// sleepByClock stores the time that is left, if a handler cuts short a sleep that has no deadline.
func sleepByClock(p *guest.Process, id, flags int32, request, remaining guest.Pointer) errno.Code {
	named, exists := clocks.WithID(p, id)
	end, isValid := clocks.LoadTimespec(p, request)
	if !exists || !isValid || end.Unix() < 0 {
		return errno.EINVAL
	}
	if flags&absoluteTime != 0 {
		_, err := signals.SleepUntil(p, named.Until(p, end))
		return errno.Of(err)
	}
	left, err := signals.Sleep(p, end.Sub(clocks.Instant(0)))
	if err != nil && !remaining.IsNull() {
		p.StoreDuration(remaining, left, time.Nanosecond)
	}
	return errno.Of(err)
}

// clockNanosleep returns its error, and leaves errno alone.
func clockNanosleep(p *guest.Process, id, flags int32, request, remaining guest.Pointer) int32 {
	return sleepByClock(p, id, flags, request, remaining).Number(p.Target)
}

func nanosleep(p *guest.Process, request, remaining guest.Pointer) int32 {
	if code := sleepByClock(p, int32(clocks.Wall), 0, request, remaining); code != 0 {
		return errno.Fail(p, code)
	}
	return 0
}

func thrdSleep(p *guest.Process, request, remaining guest.Pointer) int32 {
	const interrupted, failure = -1, -2
	switch sleepByClock(p, int32(clocks.Wall), 0, request, remaining) {
	case 0:
		return 0
	case errno.EINTR:
		return interrupted
	}
	return failure
}

func sleepH() guest.Library {
	return guest.Library{Header: "time.h", Functions: []guest.Function{
		guest.Func1("sleep", sleep),
		guest.Func1("usleep", usleep),
		guest.Func2("nanosleep", nanosleep),
		guest.Func4("clock_nanosleep", clockNanosleep),
		guest.Func2("thrd_sleep", thrdSleep),
	}}
}
