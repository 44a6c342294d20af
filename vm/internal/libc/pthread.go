package libc

import (
	"slices"

	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// A program has one thread. These are the functions that it may still call, and they return their errors.

func threadError(p *guest.Process, code errno.Code) int32 { return code.Number(p.Target) }

func pthreadCreate(p *guest.Process) {
	p.Unsupported("the program starts a second thread, and irrun runs only one")
}

// WaitForEver ends the run at a wait that only another thread could end.
func WaitForEver(p *guest.Process, what string) {
	p.Unsupported("the program waits for %s, and no other thread exists to end the wait", what)
}

var mainThread = staticBuffer("the main thread", 1)

func pthreadSelf(p *guest.Process) guest.Pointer { return p.AddressOf(mainThread) }

func pthreadEqual(_ *guest.Process, a, b guest.Pointer) bool { return a == b }

// pthreadExit ends the only thread, and with it the program.
func pthreadExit(p *guest.Process) {
	threadKeys.Of(p).runDestructors(p)
	exit(p, 0)
}

func schedYield(p *guest.Process) int32 { return sleepFor(p, 0) }

func pthreadOnce(p *guest.Process, control, function guest.Pointer) int32 {
	const running, done = 1, 2
	if p.Target.System == abi.Darwin {
		control = control.Plus(p.Target.LongSize) // past a signature
	}
	switch p.LoadUint(control, 4) {
	case running:
		WaitForEver(p, "the end of an initialiser from within it")
	case done:
	default:
		p.StoreUint(control, 4, running)
		if exception := p.Guard(func() { p.Call(function) }); exception != 0 {
			p.StoreUint(control, 4, 0) // so std::call_once tries again
			p.Call(p.Symbol("_Unwind_Resume"), uint64(exception))
		}
		p.StoreUint(control, 4, done)
	}
	return 0
}

type threadKey struct {
	inUse             bool
	value, destructor guest.Pointer
}

type threadKeyTable []threadKey

var threadKeys = guest.NewState[threadKeyTable](nil)

func (t *threadKeyTable) HeldPointers(visit func(guest.Pointer)) {
	for _, key := range *t {
		visit(key.value)
	}
}

// find returns nil for a number that is no key.
func (t *threadKeyTable) find(number uint32) *threadKey {
	if int(number) >= len(*t) || !(*t)[number].inUse {
		return nil
	}
	return &(*t)[number]
}

func (t *threadKeyTable) runDestructors(p *guest.Process) {
	const rounds = 4 // a destructor may set a value again
	for range rounds {
		for i := range len(*t) {
			if key := (*t)[i]; key.value != 0 && key.destructor != 0 {
				(*t)[i].value = 0
				p.Call(key.destructor, uint64(key.value))
			}
		}
	}
}

func pthreadKeyCreate(p *guest.Process, result, destructor guest.Pointer) int32 {
	const maxKeys = 1024
	keys, size := threadKeys.Of(p), 4
	if p.Target.System == abi.Darwin {
		size = p.Target.LongSize
	}
	number := slices.IndexFunc(*keys, func(key threadKey) bool { return !key.inUse })
	if number < 0 {
		if number = len(*keys); number == maxKeys {
			return threadError(p, errno.EAGAIN)
		}
		*keys = append(*keys, threadKey{})
	}
	(*keys)[number] = threadKey{inUse: true, destructor: destructor}
	p.StoreInt(result, size, int64(number))
	return 0
}

func pthreadKeyDelete(p *guest.Process, number uint32) int32 {
	if key := threadKeys.Of(p).find(number); key != nil {
		*key = threadKey{}
		return 0
	}
	return threadError(p, errno.EINVAL)
}

func pthreadGetspecific(p *guest.Process, number uint32) guest.Pointer {
	if key := threadKeys.Of(p).find(number); key != nil {
		return key.value
	}
	return 0
}

func pthreadSetspecific(p *guest.Process, number uint32, value guest.Pointer) int32 {
	if key := threadKeys.Of(p).find(number); key != nil {
		key.value = value
		return 0
	}
	return threadError(p, errno.EINVAL)
}

func pthreadH() guest.Library {
	return guest.Library{
		Header: "pthread.h",
		Functions: []guest.Function{
			guest.Proc0("pthread_create", pthreadCreate).Also("thrd_create"),
			guest.Func0("pthread_self", pthreadSelf).Also("thrd_current"),
			guest.Func2("pthread_equal", pthreadEqual).Also("thrd_equal"),
			guest.Proc0("pthread_exit", pthreadExit).Also("thrd_exit"),
			guest.Func0("sched_yield", schedYield).Also("thrd_yield"),
			guest.Func2("pthread_once", pthreadOnce).Also("call_once"),
			guest.Func2("pthread_key_create", pthreadKeyCreate).Also("__pthread_key_create"),
			guest.Func1("pthread_key_delete", pthreadKeyDelete),
			guest.Func1("pthread_getspecific", pthreadGetspecific),
			guest.Func2("pthread_setspecific", pthreadSetspecific),
		},
		Variables: []*guest.Variable{{
			Name: "__libc_single_threaded",
			Size: func(*abi.Target) int { return 1 },
			Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 1, 1) },
		}},
	}
}
