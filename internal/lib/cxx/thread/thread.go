// Package thread is what a program with one thread may use of <thread>, <mutex>,
// <condition_variable> and <future>, with the clocks of <chrono>.
//
// Locks are the C library's, which the headers call. Nobody else can end a wait,
// so one that has a deadline sleeps until then, and any other ends the run.
package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// Libraries returns what those headers leave out of line.
func Libraries() []guest.Library { return []guest.Library{threadH(), atomicH(), chronoH()} }

// inC returns a row that a function of the C library serves.
func inC(name, function string) guest.Function {
	return guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) { c.Forward(p.Symbol(function)) }}
}

// refuseUnstarted serves join and detach. No thread ever starts, so none is joinable.
func refuseUnstarted(p *guest.Process) { syserror.Throw(p, errno.EINVAL) }

// std::call_once leaves its function and that one's argument in two variables, and hands pthread_once a proxy.
var (
	onceCall     = &guest.Variable{Name: "std::__once_call", Size: guest.PointerSize}
	onceCallable = &guest.Variable{Name: "std::__once_callable", Size: guest.PointerSize}
)

func onceProxy(p *guest.Process) { p.Call(p.LoadPointer(p.AddressOf(onceCall))) }

func constructCondition(p *guest.Process, this guest.Pointer) {
	p.Call(p.Symbol("pthread_cond_init"), this.Word(), guest.Null.Word())
}

// futureWait returns a function that waits for a future to change, by some clock. Its result is false after a timeout.
func futureWait(name string, now func(*guest.Process) time.Time) guest.Function {
	const parameters = "(unsigned int*, unsigned int, bool, " +
		"std::chrono::duration<long, std::ratio<1l, 1l>>, std::chrono::duration<long, std::ratio<1l, 1000000000l>>)"
	return guest.Func6("std::__atomic_futex_unsigned_base::"+name+parameters,
		func(p *guest.Process, _, status guest.Pointer, current, hasDeadline uint32, seconds, nanoseconds int64) bool {
			if uint32(p.LoadUint(status, 4)) != current {
				return true
			}
			if hasDeadline&1 == 0 {
				libc.WaitForEver(p, "a future")
			}
			sleepUntil(p, time.Unix(seconds, nanoseconds), now)
			return false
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

func threadH() guest.Library {
	const condition = "std::condition_variable::"
	const state = "std::thread::_State"
	const statePointer = "std::unique_ptr<" + state + ", std::default_delete<" + state + ">>"
	library := guest.Library{Header: "thread", Functions: []guest.Function{
		inC("std::thread::_M_start_thread("+statePointer+", void (*)())", "pthread_create"),
		guest.Proc0("std::thread::join()", refuseUnstarted).Also("std::thread::detach()"),
		guest.Func0("std::thread::hardware_concurrency()", func(*guest.Process) uint32 { return 1 }),
		guest.Proc0("__once_proxy", onceProxy),
		guest.Proc1(condition+"condition_variable()", constructCondition),
		inC(condition+"~condition_variable()", "pthread_cond_destroy"),
		inC(condition+"notify_one()", "pthread_cond_signal").Also(condition + "notify_all()"),
		inC(condition+"wait(std::unique_lock<std::mutex>&)", "pthread_cond_wait"),
		futureWait("_M_futex_wait_until", systemTime),
		futureWait("_M_futex_wait_until_steady", steadyTime),
		inC("std::__atomic_futex_unsigned_base::_M_futex_notify_all(unsigned int*)", "pthread_cond_broadcast"),
		guest.Proc1(resultBase+"::_Result_base()", constructResult),
		guest.Proc1(resultBase+"::~_Result_base()", destroyResult),
	}}
	library.Variables = []*guest.Variable{
		onceCall, onceCallable, itanium.TypeInfo(resultBase, "NSt13__future_base12_Result_baseE"),
	}
	itanium.Define(&library, &itanium.Class{
		Name: state, Mangled: "NSt6thread6_StateE", Virtuals: []guest.Function{{Name: "_M_run()"}},
	})
	return library
}
