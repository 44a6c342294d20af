package pthread

import (
	"math"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A futex orders nothing by itself. The program's own atomic accesses to the word do.

// AwaitChange waits, as a futex does, unless an integer of some size is not what the caller expects.
// Whoever wakes it uses the address as the queue. The kind is for reports.
func AwaitChange(
	p *guest.Process, kind sched.Kind, at guest.Pointer, size int, expected uint64, deadline sched.Deadline,
) errno.Code {
	var found uint64
	p.Untracked(func() { found = p.LoadUint(at, size) })
	p.NoteAtomicLoad(at, uint64(size), race.Relaxed)
	if found != expected {
		return errno.EAGAIN
	}
	switch outcome, _ := signals.Wait(p, sched.Wait{Kind: kind, Object: withTag(p, at), Deadline: deadline}); outcome {
	case sched.TimedOut:
		return errno.ETIMEDOUT
	case sched.Alerted:
		return errno.EINTR
	}
	return 0
}

// The operations, and their flags.
const (
	futexWait, futexWake, futexRequeue, futexCompareRequeue, futexWaitUntil, futexWakeSome = 0, 1, 3, 4, 9, 10

	futexPrivate, futexRealTime = 128, 256
)

// futex wakes every waiter where Linux would choose among them or move them, since a wakeup may always be spurious.
func futex(p *guest.Process, word guest.Pointer, operation int32, value uint32, rest guest.Rest) int32 {
	count := int(min(value, math.MaxInt32))
	switch command := operation &^ (futexPrivate | futexRealTime); command {
	case futexWait, futexWaitUntil:
		deadline, isValid := futexDeadline(p, operation, rest.Pointer())
		if !isValid {
			return errno.Fail(p, errno.EINVAL)
		}
		return viaErrno(p, AwaitChange(p, sched.Futex, word, 4, uint64(value), deadline))
	case futexWake:
	case futexWakeSome, futexRequeue, futexCompareRequeue:
		count = math.MaxInt32
	default:
		p.Unsupported("irrun's futex lacks operation %d", command)
	}
	count = min(count, len(p.Threads.Waiting(word.Address)))
	for range count {
		p.Threads.WakeFirst(word.Address)
	}
	return int32(count)
}

func futexDeadline(p *guest.Process, operation int32, timeout guest.Pointer) (_ sched.Deadline, isValid bool) {
	if timeout.IsNull() {
		return sched.Deadline{}, true
	}
	if operation&^(futexPrivate|futexRealTime) == futexWait {
		duration, isValid := p.LoadDuration(timeout, time.Nanosecond)
		return p.Threads.After(duration), isValid
	}
	clock := clocks.Monotonic
	if operation&futexRealTime != 0 {
		clock = clocks.Wall
	}
	end, isValid := clocks.LoadTimespec(p, timeout)
	return clock.Until(p, end), isValid
}

func futexH() guest.Library {
	return guest.Library{Header: "Linux", Functions: []guest.Function{guest.Func4("futex", futex)}}
}
