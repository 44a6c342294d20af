package libc

import (
	"slices"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// These are the calls of macOS that portable programs make under #ifdef __APPLE__.

// machTime counts nanoseconds, as its timebase says.
func machTime(p *guest.Process) int64 { return clocks.Monotonic.Read(p).UnixNano() }

func machTimebase(p *guest.Process, ratio guest.Pointer) int32 {
	p.StoreUint(ratio, 4, 1)
	p.StoreUint(ratio.Plus(4), 4, 1)
	return 0
}

func machWaitUntil(p *guest.Process, end int64) int32 {
	const aborted = 14 // KERN_ABORTED
	if _, err := signals.SleepUntil(p, clocks.Monotonic.Until(p, clocks.Instant(time.Duration(end)))); err != nil {
		return aborted
	}
	return 0
}

func clockNanoseconds(p *guest.Process, id int32) int64 {
	named, exists := clocks.WithID(p, id)
	if !exists {
		errno.Set(p, errno.EINVAL)
		return 0
	}
	return named.Read(p).UnixNano()
}

// A hardwareFact is an answer of sysctl's. Its number is 0 if it has only a name.
type hardwareFact struct {
	name   string
	number int64
	size   int
	value  uint64
}

var hardwareFacts = []hardwareFact{
	{"hw.ncpu", 3, 4, sched.Processors},
	{"hw.activecpu", 25, 4, sched.Processors},
	{"hw.logicalcpu", 0, 4, sched.Processors},
	{"hw.logicalcpu_max", 0, 4, sched.Processors},
	{"hw.physicalcpu", 0, 4, sched.Processors},
	{"hw.physicalcpu_max", 0, 4, sched.Processors},
	{"hw.pagesize", 7, 4, pageSize},
	{"hw.memsize", 24, 8, 4 << 30},
	{"hw.cachelinesize", 0, 8, 64},
}

// answerSysctl says of any other fact that there is none, for which callers must allow.
func answerSysctl(p *guest.Process, isWanted func(hardwareFact) bool, result, sizeAt, update guest.Pointer) int32 {
	index := slices.IndexFunc(hardwareFacts, isWanted)
	switch {
	case index < 0:
		return errno.Fail(p, errno.ENOENT)
	case !update.IsNull():
		return errno.Fail(p, errno.EPERM)
	case sizeAt.IsNull():
		return 0
	}
	fact := hardwareFacts[index]
	if !result.IsNull() {
		if p.LoadUint(sizeAt, 8) < uint64(fact.size) {
			return errno.Fail(p, errno.ENOMEM)
		}
		p.StoreUint(result, fact.size, fact.value)
	}
	p.StoreInt(sizeAt, 8, int64(fact.size))
	return 0
}

func sysctl(p *guest.Process, path guest.Pointer, length uint32, result, sizeAt, update guest.Pointer) int32 {
	const hardware = 6 // CTL_HW
	isWanted := func(fact hardwareFact) bool {
		return length == 2 && fact.number != 0 &&
			p.LoadInt(path, 4) == hardware && p.LoadInt(path.Plus(4), 4) == fact.number
	}
	return answerSysctl(p, isWanted, result, sizeAt, update)
}

func sysctlByName(p *guest.Process, name, result, sizeAt, update guest.Pointer) int32 {
	wanted := string(p.CString(name))
	return answerSysctl(p, func(fact hardwareFact) bool { return fact.name == wanted }, result, sizeAt, update)
}

func darwinH() guest.Library {
	const byExceptions = 2 // MATH_ERREXCEPT
	return guest.Library{Header: "macOS", Variables: []*guest.Variable{darwinMbCurMax}, Functions: []guest.Function{
		guest.Func0("__math_errhandling", func(*guest.Process) int32 { return byExceptions }),
		guest.Func0("mach_absolute_time", machTime).
			Also("mach_approximate_time", "mach_continuous_time", "mach_continuous_approximate_time"),
		guest.Func1("mach_timebase_info", machTimebase),
		guest.Func1("mach_wait_until", machWaitUntil),
		guest.Func1("clock_gettime_nsec_np", clockNanoseconds),
		guest.Func5("sysctl", sysctl),
		guest.Func4("sysctlbyname", sysctlByName),
		// __builtin_available finds the newest system.
		guest.Func0("__isPlatformVersionAtLeast", func(*guest.Process) bool { return true }).
			Also("__isOSVersionAtLeast"),
	}}
}
