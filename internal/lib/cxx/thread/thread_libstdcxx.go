package thread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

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

// std::call_once leaves its function and that one's argument in two variables, and hands pthread_once a proxy.
var (
	onceCall     = &guest.Variable{Name: "std::__once_call", Size: guest.PointerSize, IsPerThread: true}
	onceCallable = &guest.Variable{Name: "std::__once_callable", Size: guest.PointerSize, IsPerThread: true}
)

func onceProxy(p *guest.Process) { p.Call(p.LoadPointer(p.AddressOf(onceCall))) }

func constructCondition(p *guest.Process, this guest.Pointer) {
	_ = pthread.InitCondition(p, this, guest.Null)
}

func awaitCondition(p *guest.Process, this, lock guest.Pointer) {
	_ = pthread.AwaitCondition(p, this, p.LoadPointer(lock))
}

func libstdcxxThreadH() guest.Library {
	const state = "std::thread::_State"
	const statePointer = "std::unique_ptr<" + state + ", std::default_delete<" + state + ">>"
	library := guest.Library{Header: "thread", Functions: []guest.Function{
		guest.Proc2("std::thread::_M_start_thread("+statePointer+", void (*)())", startThread).
			Starting(guest.StartsThreads),
		guest.Proc0("__once_proxy", onceProxy),
		guest.Proc1(condition+"condition_variable()", constructCondition),
		guest.Proc2(condition+"wait("+uniqueLock+"&)", awaitCondition),
	}}
	library.Variables = []*guest.Variable{onceCall, onceCallable}
	itanium.Define(&library, &itanium.Class{
		Name: state, Mangled: "NSt6thread6_StateE", Virtuals: []guest.Function{{Name: "_M_run()"}},
	})
	return library
}
