package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
)

// From libstdc++ 16 on, atomics, semaphores and latches wait in the library.
// These are the fields of its __wait_args.
const (
	waitFlagsField  = 0
	orderField      = 4
	oldValueField   = 8
	objectField     = 24
	objectSizeField = 32

	spinsOnly = 4 | 8 // the flags __do_spin and __spin_only
)

// The bits that go with the value in a __wait_result_type.
const (
	hasValue = 1 << iota
	timedOut
)

// setUpProxy is called before the header looks at the object, and again after each wait.
func setUpProxy(p *guest.Process, args guest.Pointer) bool {
	proxy := p.AddressOf(notifications)
	p.StorePointer(args.Plus(objectField), proxy)
	p.StoreUint(args.Plus(objectSizeField), 1, 4)
	p.StoreUint(args.Plus(oldValueField), 8, p.LoadUint(proxy, 4))
	return true
}

// wait returns at once if the object, or its proxy, has changed. Either way the waiter is
// woken by the object's address.
func wait(p *guest.Process, call *guest.Call, object, args guest.Pointer, deadline sched.Deadline) {
	watched, size := p.LoadPointer(args.Plus(objectField)), int(min(p.LoadUint(args.Plus(objectSizeField), 1), 8))
	var value uint64
	p.Untracked(func() { value = p.LoadUint(watched, size) })
	p.NoteAtomicLoad(watched, uint64(size), libc.MemoryOrder(int32(p.LoadInt(args.Plus(orderField), 4))))
	var outcome uint64
	switch {
	case value != p.LoadUint(args.Plus(oldValueField), size):
		outcome = hasValue
	case p.LoadUint(args.Plus(waitFlagsField), 4)&spinsOnly == spinsOnly:
		p.Threads.Yield()
		outcome = hasValue | timedOut
	default:
		if awaitNotification(p, object, deadline) == sched.TimedOut {
			outcome = timedOut
		}
	}
	call.ReturnWords(guest.Number(value), guest.Number(outcome))
}

func waitForChange(p *guest.Process, call *guest.Call) {
	wait(p, call, call.Pointer(), call.Pointer(), sched.Deadline{})
}

func waitUntil(p *guest.Process, call *guest.Call) {
	object, args := call.Pointer(), call.Pointer()
	wait(p, call, object, args, clocks.Monotonic.Until(p, time.Unix(0, p.LoadInt(call.Pointer(), 8))))
}

// notify reads nothing of the object, which a thread that has seen it change may have destroyed.
func notify(p *guest.Process, object guest.Pointer, wakesAll int32) {
	countNotification(p)
	if wakesAll&1 != 0 {
		wakeAll(p, object)
	} else {
		wakeOne(p, object)
	}
}

func libstdcxxAtomicH() guest.Library {
	const detail, args = "std::__detail::", "std::__detail::__wait_args_base"
	const nanoseconds = "std::chrono::duration<long, std::ratio<1l, 1000000000l>>"
	return guest.Library{Header: "atomic", Functions: []guest.Function{
		{Name: detail + "__wait_impl(void const*, " + args + "&)", Run: waitForChange},
		{Name: detail + "__wait_until_impl(void const*, " + args + "&, " + nanoseconds + " const&)", Run: waitUntil},
		guest.Func1(detail+"__wait_args::_M_setup_proxy_wait(void const*)", setUpProxy),
		guest.Proc2(detail+"__notify_impl(void const*, bool, "+args+" const&)", notify),
	}}
}
