// Package thread is what <thread>, <mutex>, <condition_variable>, <future> and <atomic> leave to the library,
// with the clocks of <chrono>. It is a thin layer over package pthread, which the headers call too.
package thread

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// Libraries returns what those headers leave out of line.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return nil
	}
	return []guest.Library{threadH(), futureH(), atomicH(), chronoH()}
}

// A std::thread is a pthread_t, which is 0 unless it can be joined.

func startThread(p *guest.Process, this, owner guest.Pointer) {
	state := p.LoadPointer(owner)
	code := pthread.Start(p, this, state.Word(),
		func() { itanium.CallVirtual(p, state, itanium.FirstVirtualSlot) },
		func() { itanium.CallVirtual(p, state, itanium.DeletingSlot) })
	if code != 0 {
		syserror.Throw(p, code)
	}
	p.StorePointer(owner, guest.Null)
}

// disposing makes join or detach.
func disposing(name string, dispose func(*guest.Process, uint64) errno.Code) guest.Function {
	return guest.Proc1(name, func(p *guest.Process, this guest.Pointer) {
		code := errno.EINVAL
		if handle := p.LoadUint(this, p.Target.PointerSize); handle != 0 {
			code = dispose(p, handle)
		}
		if code != 0 {
			syserror.Throw(p, code)
		}
		p.StoreUint(this, p.Target.PointerSize, 0)
	})
}

func join(p *guest.Process, handle uint64) errno.Code { return pthread.Join(p, handle, guest.Null) }

// std::call_once leaves its function and that one's argument in two variables, and hands pthread_once a proxy.
var (
	onceCall     = &guest.Variable{Name: "std::__once_call", Size: guest.PointerSize, IsPerThread: true}
	onceCallable = &guest.Variable{Name: "std::__once_callable", Size: guest.PointerSize, IsPerThread: true}
)

func onceProxy(p *guest.Process) { p.Call(p.LoadPointer(p.AddressOf(onceCall))) }

func constructCondition(p *guest.Process, this guest.Pointer) {
	_ = pthread.InitCondition(p, this, guest.Null)
}

// onCondition adapts a function of the C library whose result C++ has no use for.
func onCondition(name string, act func(*guest.Process, guest.Pointer) errno.Code) guest.Function {
	return guest.Proc1(name, func(p *guest.Process, this guest.Pointer) { _ = act(p, this) })
}

// awaitCondition takes a std::unique_lock, which begins with a pointer to its mutex.
func awaitCondition(p *guest.Process, this, lock guest.Pointer) {
	_ = pthread.AwaitCondition(p, this, p.LoadPointer(lock))
}

// notifyAtExit takes the mutex from a std::unique_lock.
func notifyAtExit(p *guest.Process, condition, lock guest.Pointer) {
	const ownsField = 8
	mutex := p.LoadPointer(lock)
	p.StorePointer(lock, guest.Null)
	p.StoreUint(lock.Plus(ownsField), 1, 0)
	atThreadExit(p, func() {
		_ = pthread.Broadcast(p, condition)
		_ = pthread.Unlock(p, mutex)
	}, condition, mutex)
}

func threadH() guest.Library {
	const condition = "std::condition_variable::"
	const state = "std::thread::_State"
	const statePointer = "std::unique_ptr<" + state + ", std::default_delete<" + state + ">>"
	library := guest.Library{Header: "thread", Functions: []guest.Function{
		guest.Proc2("std::thread::_M_start_thread("+statePointer+", void (*)())", startThread).
			Starting(guest.StartsThreads),
		disposing("std::thread::join()", join),
		disposing("std::thread::detach()", pthread.Detach),
		guest.Func0("std::thread::hardware_concurrency()", func(*guest.Process) uint32 { return sched.Processors }),
		guest.Proc0("__once_proxy", onceProxy),
		guest.Proc1(condition+"condition_variable()", constructCondition),
		onCondition(condition+"~condition_variable()", pthread.DestroyCondition),
		onCondition(condition+"notify_one()", pthread.Signal),
		onCondition(condition+"notify_all()", pthread.Broadcast),
		guest.Proc2(condition+"wait(std::unique_lock<std::mutex>&)", awaitCondition),
		guest.Proc2("std::notify_all_at_thread_exit(std::condition_variable&, std::unique_lock<std::mutex>)",
			notifyAtExit),
		guest.Proc0(farewellsName, runFarewells),
	}}
	library.Variables = []*guest.Variable{onceCall, onceCallable}
	itanium.Define(&library, &itanium.Class{
		Name: state, Mangled: "NSt6thread6_StateE", Virtuals: []guest.Function{{Name: "_M_run()"}},
	})
	return library
}
