package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// As in glibc, threads.h is pthread.h under other names, with these results in place of error numbers.
const (
	thrdSuccess = iota
	thrdBusy
	thrdError
	thrdNomem
	thrdTimedout
)

func threadStatus(p *guest.Process, number int32) int32 {
	switch errno.FromNumber(p.Target, number) {
	case 0:
		return thrdSuccess
	case errno.EBUSY:
		return thrdBusy
	case errno.ENOMEM:
		return thrdNomem
	case errno.ETIMEDOUT:
		return thrdTimedout
	}
	return thrdError
}

func withStatus1(name string, f func(*guest.Process, guest.Pointer) int32) guest.Function {
	return guest.Func1(name, func(p *guest.Process, a guest.Pointer) int32 { return threadStatus(p, f(p, a)) })
}

func withStatus2[A guest.Param](name string, f func(*guest.Process, A, guest.Pointer) int32) guest.Function {
	return guest.Func2(name, func(p *guest.Process, a A, b guest.Pointer) int32 { return threadStatus(p, f(p, a, b)) })
}

func thrdSleep(p *guest.Process, request, remaining guest.Pointer) int32 {
	const interrupted, failure = -1, -2
	switch sleepByClock(p, wallClock, 0, request, remaining) {
	case 0:
		return 0
	case errno.EINTR:
		return interrupted
	}
	return failure
}

func mtxInit(p *guest.Process, mutex guest.Pointer, flags uint32) int32 {
	const recursive = 1
	return mutexOfType(p, mutex, uint64(flags&recursive)*mutexABIOf(p).recursive)
}

func cndInit(p *guest.Process, condition guest.Pointer) int32 {
	return condInit(p, condition, guest.Null)
}

func cndTimedwait(p *guest.Process, condition, mutex, deadline guest.Pointer) int32 {
	return threadStatus(p, condTimedwait(p, condition, mutex, deadline))
}

func threadsH() guest.Library {
	return guest.Library{Header: "threads.h", Functions: []guest.Function{
		guest.Refused("thrd_create", secondThreadRefusal),
		guest.Func0("thrd_current", pthreadSelf),
		guest.Func2("thrd_equal", pthreadEqual),
		guest.Proc0("thrd_exit", pthreadExit),
		guest.Func0("thrd_yield", schedYield),
		guest.Func2("thrd_sleep", thrdSleep),
		withStatus1("thrd_join", pthreadJoin),
		withStatus1("thrd_detach", pthreadDetach),
		guest.Func2("call_once", pthreadOnce),

		guest.Func2("mtx_init", mtxInit),
		guest.Func1("mtx_destroy", mutexDestroy),
		withStatus1("mtx_lock", mutexLock.take),
		withStatus1("mtx_trylock", mutexTrylock),
		withStatus2("mtx_timedlock", mutexLock.takeBy),
		withStatus1("mtx_unlock", mutexUnlock),

		guest.Func1("cnd_init", cndInit),
		guest.Func1("cnd_signal", checkAlive).Also("cnd_broadcast", "cnd_destroy"),
		guest.Refused("cnd_wait", conditionWaitRefusal),
		guest.Func3("cnd_timedwait", cndTimedwait),

		withStatus2("tss_create", pthreadKeyCreate),
		guest.Func1("tss_delete", pthreadKeyDelete),
		guest.Func1("tss_get", pthreadGetspecific),
		withStatus2("tss_set", pthreadSetspecific),
	}}
}
