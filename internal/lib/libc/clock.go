package libc

import (
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func currentTime(p *guest.Process, result guest.Pointer) int64 {
	now := clocks.Wall.Read(p).Unix()
	if !result.IsNull() {
		p.StoreInt(result, p.Target.TimeSize(), now)
	}
	return now
}

func difftime(_ *guest.Process, end, start int64) float64 {
	if end < start {
		return -float64(uint64(start - end))
	}
	return float64(uint64(end - start))
}

func clock(p *guest.Process) int64 {
	if p.Target.System == abi.Windows {
		return p.Host.Monotonic().Milliseconds()
	}
	return p.Host.CPUTime().Microseconds()
}

func clockGettime(p *guest.Process, id int32, result guest.Pointer) int32 {
	named, exists := clocks.WithID(p, id)
	if !exists {
		return errno.Fail(p, errno.EINVAL)
	}
	p.StoreTime(result, named.Read(p), time.Nanosecond)
	return 0
}

func clockGetres(p *guest.Process, id int32, result guest.Pointer) int32 {
	if _, exists := clocks.WithID(p, id); !exists {
		return errno.Fail(p, errno.EINVAL)
	}
	if !result.IsNull() {
		p.StoreTime(result, clocks.Instant(time.Nanosecond), time.Nanosecond)
	}
	return 0
}

// timeUTC is the only base of timespec_get.
const timeUTC = 1

func timespecGet(p *guest.Process, result guest.Pointer, base int32) int32 {
	if base != timeUTC {
		return 0
	}
	clockGettime(p, int32(clocks.Wall), result)
	return base
}

func timespecGetres(p *guest.Process, result guest.Pointer, base int32) int32 {
	if base != timeUTC {
		return 0
	}
	clockGetres(p, int32(clocks.Wall), result)
	return base
}

func gettimeofday(p *guest.Process, result, zone guest.Pointer) int32 {
	if !result.IsNull() {
		p.StoreTime(result, clocks.Wall.Read(p), time.Microsecond)
	}
	if !zone.IsNull() {
		bzero(p, zone, 8) // two ints that no system fills any more
	}
	return 0
}

// getrusage counts all processor time as the user's, and gives the heap's peak for the resident size.
// The other fields are zero.
func getrusage(p *guest.Process, who int32, result guest.Pointer) int32 {
	const children, thread = -1, 1 // the least and the greatest RUSAGE_ value
	const counters = 14            // the longs after the two timevals, of which ru_maxrss is the first
	timevalsSize := 4 * p.Target.TimeSize()
	if who < children || who > thread {
		return errno.Fail(p, errno.EINVAL)
	}
	bzero(p, result, uint64(timevalsSize+counters*p.Target.LongSize))
	if who != children {
		p.StoreTime(result, clocks.Instant(p.Host.CPUTime()), time.Microsecond)
		peak := p.Heap().HeapStats().PeakBytes + pageSize
		if p.Target.System != abi.Darwin {
			peak /= 1024 // only Darwin counts bytes
		}
		p.StoreUint(result.Plus(timevalsSize), p.Target.LongSize, peak)
	}
	return 0
}

func times(p *guest.Process, result guest.Pointer) int64 {
	const tick = time.Second / 100
	if !result.IsNull() {
		bzero(p, result, uint64(4*p.Target.LongSize))
		p.StoreInt(result, p.Target.LongSize, int64(p.Host.CPUTime()/tick))
	}
	return int64(p.Host.Monotonic() / tick)
}

func clockH() guest.Library {
	return guest.Library{Header: "time.h", Functions: []guest.Function{
		guest.Func1("time", currentTime).Also("_time64"),
		guest.Func2("difftime", difftime).Also("_difftime64"),
		guest.Func0("clock", clock),
		guest.Func2("clock_gettime", clockGettime),
		guest.Func2("clock_getres", clockGetres),
		guest.Func2("timespec_get", timespecGet),
		guest.Func2("timespec_getres", timespecGetres),
		guest.Func2("gettimeofday", gettimeofday),
		guest.Func2("getrusage", getrusage),
		guest.Func1("times", times),
	}}
}
