package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// From libstdc++ 16 on, atomics, semaphores and latches wait in the library.
// These are the fields of its __wait_args.
const (
	waitFlagsField  = 0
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

// awaited returns the value of the object, and whether it has changed.
func awaited(p *guest.Process, args guest.Pointer) (value uint64, hasChanged bool) {
	size := int(min(p.LoadUint(args.Plus(objectSizeField), 1), 8))
	value = p.LoadUint(p.LoadPointer(args.Plus(objectField)), size)
	return value, value != p.LoadUint(args.Plus(oldValueField), size)
}

// needsProxy is true of an object that cannot be compared as one word. The header then compares it by itself.
func needsProxy(p *guest.Process, args guest.Pointer) bool {
	if p.LoadUint(args.Plus(objectSizeField), 1) != 0 {
		return false
	}
	p.StorePointer(args.Plus(objectField), args.Plus(oldValueField)) // which no other thread can change
	return true
}

// wait returns at once if the object has changed. Otherwise it calls sleep, and then reports a timeout.
func wait(p *guest.Process, call *guest.Call, args guest.Pointer, sleep func()) {
	value, hasChanged := awaited(p, args)
	if hasChanged {
		call.ReturnWords(guest.Number(value), guest.Number(hasValue))
		return
	}
	if p.LoadUint(args.Plus(waitFlagsField), 4)&spinsOnly != spinsOnly {
		sleep()
	}
	call.ReturnWords(guest.Number(value), guest.Number(hasValue|timedOut))
}

func waitForChange(p *guest.Process, call *guest.Call) {
	_, args := call.Pointer(), call.Pointer()
	wait(p, call, args, func() { p.Threads.Yield() })
}

func waitUntil(p *guest.Process, call *guest.Call) {
	_, args := call.Pointer(), call.Pointer()
	deadline := p.LoadInt(call.Pointer(), 8)
	wait(p, call, args, func() { sleepUntil(p, time.Unix(0, deadline), steadyTime) })
}

func sleepUntil(p *guest.Process, deadline time.Time, now func(*guest.Process) time.Time) {
	_, _ = signals.Sleep(p, deadline.Sub(now(p)))
}

func atomicH() guest.Library {
	const detail, args = "std::__detail::", "std::__detail::__wait_args_base"
	const nanoseconds = "std::chrono::duration<long, std::ratio<1l, 1000000000l>>"
	return guest.Library{Header: "atomic", Functions: []guest.Function{
		{Name: detail + "__wait_impl(void const*, " + args + "&)", Run: waitForChange},
		{Name: detail + "__wait_until_impl(void const*, " + args + "&, " + nanoseconds + " const&)", Run: waitUntil},
		guest.Func1(detail+"__wait_args::_M_setup_proxy_wait(void const*)", needsProxy),
		// Nobody waits.
		guest.Proc0(detail+"__notify_impl(void const*, bool, "+args+" const&)", func(*guest.Process) {}),
	}}
}
