package libc

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

func loadTimespec(p *guest.Process, at guest.Pointer) (t time.Time, valid bool) {
	const farFuture = 1 << 40 // keeps time.Time from overflowing
	seconds := p.LoadInt(at, p.Target.TimeSize())
	nanoseconds := p.LoadInt(at.Plus(p.Target.TimeSize()), p.Target.LongSize)
	valid = seconds >= 0 && 0 <= nanoseconds && nanoseconds < int64(time.Second)
	return time.Unix(min(seconds, farFuture), nanoseconds), valid
}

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
	start, exists := readClock(p, id)
	end, valid := loadTimespec(p, request)
	if !exists || !valid {
		return errno.EINVAL
	}
	isRelative := flags&absoluteTime == 0
	if isRelative {
		start = asInstant(0)
	}
	left, err := signals.Sleep(p, end.Sub(start))
	if err != nil && isRelative && !remaining.IsNull() {
		p.StoreDuration(remaining, left, time.Nanosecond)
	}
	return errno.Of(err)
}

// clockNanosleep returns its error, and leaves errno alone.
func clockNanosleep(p *guest.Process, id, flags int32, request, remaining guest.Pointer) int32 {
	return sleepByClock(p, id, flags, request, remaining).Number(p.Target)
}

func nanosleep(p *guest.Process, request, remaining guest.Pointer) int32 {
	if code := sleepByClock(p, wallClock, 0, request, remaining); code != 0 {
		return errno.Fail(p, code)
	}
	return 0
}

func sleepH() guest.Library {
	return guest.Library{Header: "time.h", Functions: []guest.Function{
		guest.Func1("sleep", sleep),
		guest.Func1("usleep", usleep),
		guest.Func2("nanosleep", nanosleep),
		guest.Func4("clock_nanosleep", clockNanosleep),
	}}
}
