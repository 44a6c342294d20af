package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// futureWait returns a function that waits for a future to change, by some clock. Its result is false after a timeout.
func futureWait(name string, clock clocks.Clock) guest.Function {
	const parameters = "(unsigned int*, unsigned int, bool, " +
		"std::chrono::duration<long, std::ratio<1l, 1l>>, std::chrono::duration<long, std::ratio<1l, 1000000000l>>)"
	return guest.Func6("std::__atomic_futex_unsigned_base::"+name+parameters,
		func(p *guest.Process, _, status guest.Pointer, current, hasDeadline uint32, seconds, nanoseconds int64) bool {
			var deadline sched.Deadline
			if hasDeadline&1 != 0 {
				deadline = clock.Until(p, time.Unix(seconds, nanoseconds))
			}
			return pthread.AwaitChange(p, sched.Future, status, 4, uint64(current), deadline) != errno.ETIMEDOUT
		})
}

// After its vtable pointer, the result of a future has an exception_ptr.
const errorField = 8

const resultBase = "std::__future_base::_Result_base"

func constructResult(p *guest.Process, this guest.Pointer) {
	p.StorePointer(this.Plus(errorField), guest.Null)
}

func destroyResult(p *guest.Process, this guest.Pointer) {
	itanium.ReleaseExceptionPtr(p, this.Plus(errorField))
}

// makeReady takes a _Make_ready, which has a weak_ptr to the state of a future, and deletes it.
func makeReady(p *guest.Process, order guest.Pointer) {
	const (
		stateField, countsField = 16, 24 // of the _Make_ready
		usesField, weakField    = 8, 12  // of the counts
		destroySlot             = itanium.FirstVirtualSlot + 1
		statusField, ready      = 16, 1 // of the state
	)
	status, counts := p.LoadPointer(order.Plus(stateField)).Plus(statusField), p.LoadPointer(order.Plus(countsField))
	if itanium.AddToCount(p, counts.Plus(usesField), 4, 1) > 1 {
		p.Untracked(func() { p.StoreUint(status, 4, ready) })
		p.NoteAtomicUpdate(status, 4, race.Releases)
		wakeAll(p, status)
	}
	itanium.AddToCount(p, counts.Plus(usesField), 4, -1) // no other thread has run, so this is not the last user
	if itanium.AddToCount(p, counts.Plus(weakField), 4, -1) == 0 {
		itanium.CallVirtual(p, counts, destroySlot)
	}
	itanium.Delete(p, order)
}

func makeReadyAtExit(p *guest.Process, order guest.Pointer) {
	atThreadExit(p, func() { makeReady(p, order) }, order)
}

func libstdcxxFutureH() guest.Library {
	return guest.Library{
		Header: "future",
		Functions: []guest.Function{
			futureWait("_M_futex_wait_until", clocks.Wall),
			futureWait("_M_futex_wait_until_steady", clocks.Monotonic),
			guest.Proc1("std::__atomic_futex_unsigned_base::_M_futex_notify_all(unsigned int*)", wakeAll),
			guest.Proc1(resultBase+"::_Result_base()", constructResult),
			guest.Proc1(resultBase+"::~_Result_base()", destroyResult),
			guest.Proc1("std::__future_base::_State_baseV2::_Make_ready::_M_set()", makeReadyAtExit),
		},
		Variables: []*guest.Variable{itanium.TypeInfo(resultBase, "NSt13__future_base12_Result_baseE")},
	}
}
