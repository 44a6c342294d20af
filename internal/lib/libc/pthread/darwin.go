package pthread

import (
	"cmp"
	"math"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// This file has what only macOS offers for threads.

func runDarwinCleanups(p *guest.Process) {
	const argumentField, nextField = 8, 16 // of a handler, after its function
	list := guest.Untagged(Self(p)).Plus(cleanupListField)
	for handler := p.LoadPointer(list); !handler.IsNull(); handler = p.LoadPointer(list) {
		p.StorePointer(list, p.LoadPointer(handler.Plus(nextField)))
		p.Call(p.LoadPointer(handler), p.PassPointer(handler.Plus(argumentField)).Word())
	}
}

// getThreadID takes null for the running thread.
func getThreadID(p *guest.Process, handle uint64, result guest.Pointer) errno.Code {
	id := machThread(p, cmp.Or(handle, Self(p)))
	if id == 0 {
		return errno.ESRCH
	}
	p.StoreInt(result, 8, int64(id))
	return 0
}

func machThread(p *guest.Process, handle uint64) int32 {
	if r := find(p, handle, "asks the number of"); r != nil {
		return int32(p.Host.ProcessID() + r.Number)
	}
	return 0
}

func awaitConditionFor(p *guest.Process, at, mutex, timeout guest.Pointer) errno.Code {
	duration, isValid := p.LoadDuration(timeout, time.Nanosecond)
	if !isValid {
		return errno.EINVAL
	}
	return AwaitConditionUntil(p, at, mutex, p.Threads.After(duration))
}

// A dispatch_time_t is a reading of the monotonic clock, or one of these.
const dispatchNow, dispatchForever = 0, math.MaxUint64

func dispatchTime(p *guest.Process, from uint64, nanoseconds int64) uint64 {
	if from == dispatchNow {
		from = uint64(clocks.Monotonic.Read(p).UnixNano())
	}
	if from > math.MaxInt64 || nanoseconds > math.MaxInt64-int64(from) {
		return dispatchForever
	}
	return uint64(max(int64(from)+nanoseconds, 1))
}

func newDispatchSemaphore(p *guest.Process, value int64) guest.Pointer {
	if value < 0 {
		return guest.Null
	}
	at := p.Malloc(4)
	if !at.IsNull() {
		p.StoreInt(at, 4, min(value, math.MaxInt32))
	}
	return at
}

// awaitDispatchSemaphore returns 0 if it has taken it.
func awaitDispatchSemaphore(p *guest.Process, at guest.Pointer, end uint64) bool {
	limit := timeLimit{isNow: end == dispatchNow}
	if !limit.isNow && end <= math.MaxInt64 {
		limit.fixed = clocks.Monotonic.Until(p, clocks.Instant(time.Duration(end)))
	}
	for {
		if code := takeSemaphore(p, at, limit); code != errno.EINTR {
			return code != 0
		}
	}
}

func signalDispatchSemaphore(p *guest.Process, at guest.Pointer) (hasWoken bool) {
	hasWoken = len(p.Threads.Waiting(at.Address)) > 0
	_ = post(p, at)
	return hasWoken
}

func darwinH() guest.Library {
	return guest.Library{Header: "macOS", Functions: []guest.Function{
		func2(posix, "pthread_threadid_np", getThreadID),
		guest.Func1("pthread_mach_thread_np", machThread),
		guest.Func0("pthread_main_np", func(p *guest.Process) bool { return p.Threads.Running.Number == 0 }),
		guest.Func0("pthread_is_threaded_np", func(p *guest.Process) bool { return p.Threads.Started() > 1 }),
		func3(posix, "pthread_cond_timedwait_relative_np", awaitConditionFor),
		// The scheduler knows no priorities.
		guest.Func0("pthread_set_qos_class_self_np", func(*guest.Process) int32 { return 0 }).
			Also("pthread_attr_set_qos_class_np"),

		func1(posix, "os_unfair_lock_lock", acquirer(spinLock).forEver),
		guest.Func1("os_unfair_lock_trylock", func(p *guest.Process, at guest.Pointer) bool {
			return acquirer(spinLock).try(p, at) == 0
		}),
		func1(posix, "os_unfair_lock_unlock", spinUnlock),

		guest.Func2("dispatch_time", dispatchTime),
		guest.Func1("dispatch_semaphore_create", newDispatchSemaphore),
		guest.Func2("dispatch_semaphore_wait", awaitDispatchSemaphore),
		guest.Func1("dispatch_semaphore_signal", signalDispatchSemaphore),
		guest.Proc1("dispatch_release", (*guest.Process).Free), // nothing else makes an object, or retains one
		guest.Proc3("dispatch_once_f", CallOnce),
	}}
}
