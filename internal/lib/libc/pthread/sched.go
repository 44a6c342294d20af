package pthread

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// Every thread has the ordinary policy and all the processors, and a request for anything else has no effect.

func yield(p *guest.Process) int32 {
	p.Threads.Yield()
	signals.Interrupt(p)
	return 0
}

func getAffinity(p *guest.Process, _ guest.Carried, size uint64, set guest.Pointer) errno.Code {
	if size == 0 {
		return errno.EINVAL
	}
	p.Zero(set, size)
	p.StoreUint(set, 1, 1<<sched.Processors-1)
	return 0
}

func setAffinity(p *guest.Process, _ guest.Carried, size uint64, set guest.Pointer) errno.Code {
	if size == 0 || p.Read(set, size)[0]&(1<<sched.Processors-1) == 0 {
		return errno.EINVAL
	}
	return 0
}

func countProcessors(p *guest.Process, size uint64, set guest.Pointer) (count int32) {
	for _, group := range p.Read(set, size) {
		count += int32(bits.OnesCount8(group))
	}
	return count
}

func getPolicy(p *guest.Process, _ uint64, policy, parameters guest.Pointer) errno.Code {
	p.StoreInt(policy, 4, ordinaryPolicy(p))
	p.Zero(parameters, 4)
	return 0
}

// ordinaryPolicy returns SCHED_OTHER.
func ordinaryPolicy(p *guest.Process) int64 {
	if p.Target.System == abi.Darwin {
		return 1
	}
	return 0
}

func setPolicy(p *guest.Process, _ uint64, policy int32, parameters guest.Pointer) errno.Code {
	return checkPolicy(p, int64(policy), p.LoadInt(parameters, 4))
}

func setOrdinaryPriority(p *guest.Process, _ uint64, priority int32) errno.Code {
	return checkPolicy(p, ordinaryPolicy(p), int64(priority))
}

// checkPolicy refuses a real-time one, as Linux does to an ordinary user. Darwin takes any as a hint.
func checkPolicy(p *guest.Process, policy, priority int64) errno.Code {
	switch {
	case p.Target.System == abi.Darwin:
		return 0
	case isRealTime(policy) != (priority > 0):
		return errno.EINVAL
	case isRealTime(policy):
		return errno.EPERM
	}
	return 0
}

func isRealTime(policy int64) bool {
	const firstInFirstOut, roundRobin = 1, 2
	return policy == firstInFirstOut || policy == roundRobin
}

// getProcessorClock gives the clock of the whole process, since the host counts no thread's time apart.
func getProcessorClock(p *guest.Process, _ guest.Carried, result guest.Pointer) errno.Code {
	p.StoreInt(result, 4, int64(clocks.Processor.ID(p)))
	return 0
}

// priorityBound makes a function that gives a bound for the real-time policies, and 0 for the others.
func priorityBound(name string, bound int32) guest.Function {
	return guest.Func1(name, func(_ *guest.Process, policy int32) int32 {
		if isRealTime(int64(policy)) {
			return bound
		}
		return 0
	})
}

func schedH() guest.Library {
	return guest.Library{Header: "sched.h", Functions: []guest.Function{
		guest.Func0("sched_yield", yield).Also("pthread_yield", "pthread_yield_np"),
		func3(viaErrno, "sched_getaffinity", getAffinity),
		func3(viaErrno, "sched_setaffinity", setAffinity),
		func3(posix, "pthread_getaffinity_np", getAffinity).Also("pthread_attr_getaffinity_np"),
		func3(posix, "pthread_setaffinity_np", setAffinity).Also("pthread_attr_setaffinity_np"),
		guest.Func2("__sched_cpucount", countProcessors),
		guest.Func0("get_nprocs", func(*guest.Process) int32 { return sched.Processors }).Also("get_nprocs_conf"),
		guest.Func0("sched_getcpu", func(p *guest.Process) int32 {
			return int32(p.Threads.Running.Number % sched.Processors)
		}),
		func3(posix, "pthread_getschedparam", getPolicy),
		func3(posix, "pthread_setschedparam", setPolicy),
		func2(posix, "pthread_setschedprio", setOrdinaryPriority),
		func2(posix, "pthread_getcpuclockid", getProcessorClock).Also("clock_getcpuclockid"),
		priorityBound("sched_get_priority_min", 1),
		priorityBound("sched_get_priority_max", int32(priority.greatest)),
	}}
}
