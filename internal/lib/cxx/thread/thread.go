// Package thread is what <thread>, <mutex>, <condition_variable>, <future> and <atomic> leave to the library,
// with the clocks of <chrono>. It is a thin layer over package pthread, which the headers call too.
package thread

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// Libraries returns what those headers leave out of line.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{
			threadH(), libcxxThreadH(), libcxxMutexH(), timedMutexH(), sharedMutexH(),
			libcxxFutureH(), libcxxAtomicH(), barrierH(), libcxxChronoH(),
		}
	}
	return []guest.Library{threadH(), libstdcxxThreadH(), libstdcxxFutureH(), libstdcxxAtomicH(), libstdcxxChronoH()}
}

// check throws a system_error if a call has failed. Only libc++ says which.
func check(p *guest.Process, code errno.Code, failure string) {
	switch {
	case code == 0:
	case p.Target.Cxx == abi.Libcxx:
		syserror.ThrowSaying(p, failure, syserror.Generic.Code(p, code.Number(p.Target)))
	default:
		syserror.Throw(p, code)
	}
}

// ignoring adapts a function of the C library whose result C++ has no use for.
func ignoring(name string, act func(*guest.Process, guest.Pointer) errno.Code) guest.Function {
	return guest.Proc1(name, func(p *guest.Process, this guest.Pointer) { _ = act(p, this) })
}

// disposing makes join or detach. A std::thread is a pthread_t, which is 0 unless it can be joined.
func disposing(verb string, dispose func(*guest.Process, uint64) errno.Code) guest.Function {
	return guest.Proc1("std::thread::"+verb+"()", func(p *guest.Process, this guest.Pointer) {
		code := errno.EINVAL
		if handle := p.LoadUint(this, p.Target.PointerSize); handle != 0 {
			code = dispose(p, handle)
		}
		check(p, code, "thread::"+verb+" failed")
		p.StoreUint(this, p.Target.PointerSize, 0)
	})
}

func join(p *guest.Process, handle uint64) errno.Code { return pthread.Join(p, handle, guest.Null) }

// A std::unique_lock has a pointer to its mutex, and then says whether it holds that.
const ownsField = 8

const (
	condition  = "std::condition_variable::"
	uniqueLock = "std::unique_lock<std::mutex>"
)

// notifyAtExit takes the mutex from a std::unique_lock.
func notifyAtExit(p *guest.Process, condition, lock guest.Pointer) {
	mutex := p.LoadPointer(lock)
	p.StorePointer(lock, guest.Null)
	p.StoreUint(lock.Plus(ownsField), 1, 0)
	notifyAndUnlockAtExit(p, condition, mutex)
}

func notifyAndUnlockAtExit(p *guest.Process, condition, mutex guest.Pointer) {
	atThreadExit(p, func() {
		_ = pthread.Broadcast(p, condition)
		_ = pthread.Unlock(p, mutex)
	}, condition, mutex)
}

// threadH has the rows that the two libraries share.
func threadH() guest.Library {
	return guest.Library{Header: "thread", Functions: []guest.Function{
		disposing("join", join),
		disposing("detach", pthread.Detach),
		guest.Func0("std::thread::hardware_concurrency()", func(*guest.Process) uint32 { return sched.Processors }),
		ignoring(condition+"~condition_variable()", pthread.DestroyCondition),
		ignoring(condition+"notify_one()", pthread.Signal),
		ignoring(condition+"notify_all()", pthread.Broadcast),
		guest.Proc2("std::notify_all_at_thread_exit(std::condition_variable&, "+uniqueLock+")", notifyAtExit),
		guest.Proc0(farewellsName, runFarewells),
	}}
}
