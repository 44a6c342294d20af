package libc

import (
	"time"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

func loadTimespec(p *guest.Process, at guest.Pointer) (t time.Time, valid bool) {
	const farFuture = 1 << 40 // keeps time.Time from overflowing
	seconds, nanoseconds := p.LoadInt(at, timeSize(p)), p.LoadInt(at.Plus(timeSize(p)), p.Target.LongSize)
	return time.Unix(min(seconds, farFuture), nanoseconds), seconds >= 0 && 0 <= nanoseconds && nanoseconds < int64(time.Second)
}

func sleepFor(p *guest.Process, duration time.Duration) int32 {
	p.Host.Sleep(p.Done(), max(duration, 0))
	p.Poll()
	return 0
}

func sleep(p *guest.Process, seconds uint32) int32 {
	return sleepFor(p, time.Duration(seconds)*time.Second)
}

func usleep(p *guest.Process, microseconds uint32) int32 {
	return sleepFor(p, time.Duration(microseconds)*time.Microsecond)
}

// absoluteTime is the flag that makes a request a deadline.
const absoluteTime = 1

// clockNanosleep returns its error, and leaves errno alone.
func clockNanosleep(p *guest.Process, id, flags int32, request guest.Pointer) int32 {
	start, exists := readClock(p, id)
	end, valid := loadTimespec(p, request)
	if !exists || !valid {
		return int32(errno.EINVAL)
	}
	if flags&absoluteTime == 0 {
		start = asInstant(0)
	}
	return sleepFor(p, end.Sub(start))
}

func nanosleep(p *guest.Process, request guest.Pointer) int32 {
	if clockNanosleep(p, wallClock, 0, request) != 0 {
		return fail(p, errno.EINVAL)
	}
	return 0
}

func sleepH() guest.Library {
	return guest.Library{Header: "time.h", Functions: []guest.Function{
		guest.Func1("sleep", sleep),
		guest.Func1("usleep", usleep),
		guest.Func1("nanosleep", nanosleep),
		guest.Func3("clock_nanosleep", clockNanosleep),
	}}
}
