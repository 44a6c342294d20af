package pthread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// As in glibc, threads.h is pthread.h under other names, with these results in place of error numbers.
func c11(_ *guest.Process, code errno.Code) int32 {
	const success, busy, failure, noMemory, timedOut = 0, 1, 2, 3, 4
	switch code {
	case 0:
		return success
	case errno.EBUSY:
		return busy
	case errno.ENOMEM:
		return noMemory
	case errno.ETIMEDOUT:
		return timedOut
	}
	return failure
}

func thrdCreate(p *guest.Process, handle, function guest.Pointer, argument guest.Carried) errno.Code {
	return create(p, handle, guest.Null, function, argument)
}

func thrdJoin(p *guest.Process, handle uint64, result guest.Pointer) errno.Code {
	value, code := join(p, handle, timeLimit{})
	if code == 0 && !result.IsNull() {
		p.StoreUint(result, 4, value.Bits)
	}
	return code
}

func mtxInit(p *guest.Process, mutex guest.Pointer, flags int32) errno.Code {
	const recursive = 1
	return mutexOfType(p, mutex, int64(flags&recursive*mutexABIOf(p).recursive))
}

func cndInit(p *guest.Process, condition guest.Pointer) errno.Code {
	return InitCondition(p, condition, guest.Null)
}

func threadsOfC11() guest.Library {
	return guest.Library{Header: "threads.h", Functions: []guest.Function{
		func3(c11, "thrd_create", thrdCreate).Starting(guest.StartsThreads),
		guest.Func0("thrd_current", Self),
		guest.Func2("thrd_equal", equal),
		guest.Proc1("thrd_exit", exit),
		guest.Func0("thrd_yield", yield),
		func2(c11, "thrd_join", thrdJoin),
		func1(c11, "thrd_detach", Detach),
		func2(c11, "call_once", once),

		func2(c11, "mtx_init", mtxInit),
		func1(c11, "mtx_destroy", DestroyMutex),
		func1(c11, "mtx_lock", Lock),
		func1(c11, "mtx_trylock", acquirer(lockMutex).try),
		func2(c11, "mtx_timedlock", acquirer(lockMutex).by),
		func1(c11, "mtx_unlock", Unlock),

		func1(c11, "cnd_init", cndInit),
		func1(c11, "cnd_destroy", DestroyCondition),
		func1(c11, "cnd_signal", Signal),
		func1(c11, "cnd_broadcast", Broadcast),
		func2(c11, "cnd_wait", AwaitCondition),
		func3(c11, "cnd_timedwait", awaitConditionBy),

		func2(c11, "tss_create", CreateKey),
		func1(c11, "tss_delete", deleteKey),
		guest.Func1("tss_get", getSpecific),
		func2(c11, "tss_set", SetSpecific),
	}}
}
