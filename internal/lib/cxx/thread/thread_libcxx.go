package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// The header starts a thread by pthread_create, and leaves a __thread_struct under a key. Natively that lists what is
// to be done as the thread ends. Here the farewells do, which also serve a thread that has no such struct.

const deleteThreadStructName = "std::__thread_specific_ptr<std::__thread_struct>::__at_thread_exit(void*)"

var threadStructKey = guest.NewState(func(p *guest.Process) *guest.Pointer {
	return new(newKey(p, deleteThreadStructName))
})

func destroyThread(p *guest.Process, this guest.Pointer) {
	if p.LoadUint(this, p.Target.PointerSize) != 0 {
		terminate(p)
	}
}

func terminate(p *guest.Process) { p.Call(p.Symbol("std::terminate()")) }

func sleepFor(p *guest.Process, nanoseconds guest.Pointer) {
	for left := time.Duration(p.LoadInt(nanoseconds, 8)); left > 0; {
		left, _ = signals.Sleep(p, left)
	}
}

// awaitConditionUntil is noexcept, so a failure ends the program.
func awaitConditionUntil(p *guest.Process, this, lock guest.Pointer, deadline sched.Deadline) {
	code, failure := errno.EPERM, "condition_variable::wait: mutex not locked"
	if p.LoadUint(lock.Plus(ownsField), 1) != 0 {
		code = pthread.AwaitConditionUntil(p, this, p.LoadPointer(lock), deadline)
		failure = "condition_variable wait failed"
	}
	if code != 0 && code != errno.ETIMEDOUT {
		itanium.Try(p, func() { check(p, code, failure) })
		terminate(p)
	}
}

func libcxxThreadH() guest.Library {
	const threadStruct = "std::__thread_struct::"
	return guest.Library{Header: "thread", Functions: []guest.Function{
		guest.Proc1("std::thread::~thread()", destroyThread),
		guest.Proc1("std::this_thread::sleep_for("+libcxxNanoseconds+" const&)", sleepFor),
		guest.Func0("std::__thread_local_data()", func(p *guest.Process) guest.Pointer {
			return *threadStructKey.Of(p)
		}),
		guest.Proc1(deleteThreadStructName, itanium.Delete),
		guest.Proc1(threadStruct+"__thread_struct()", func(p *guest.Process, this guest.Pointer) {
			p.StorePointer(this, guest.Null)
		}),
		guest.Proc0(threadStruct+"~__thread_struct()", func(*guest.Process) {}),
		guest.Proc3(threadStruct+"notify_all_at_thread_exit(std::condition_variable*, std::mutex*)",
			func(p *guest.Process, _, condition, mutex guest.Pointer) { notifyAndUnlockAtExit(p, condition, mutex) }),
		guest.Proc2(threadStruct+"__make_ready_at_thread_exit("+stateName+"*)",
			func(p *guest.Process, _, state guest.Pointer) { stateAt(p, state).makeReadyAtExit() }),
		guest.Proc2(condition+"wait("+uniqueLock+"&)", func(p *guest.Process, this, lock guest.Pointer) {
			awaitConditionUntil(p, this, lock, sched.Deadline{})
		}),
		guest.Proc3(condition+"__do_timed_wait("+uniqueLock+"&, "+systemTimePoint(libcxxNanoseconds)+")",
			func(p *guest.Process, this, lock guest.Pointer, end int64) {
				awaitConditionUntil(p, this, lock, clocks.Wall.Until(p, time.Unix(0, end)))
			}),
	}}
}
