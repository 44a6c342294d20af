package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// Of any object of attributes, one int matters: the type of a mutex, or the clock of a condition variable.

func attributeOf(p *guest.Process, attributes guest.Pointer) uint64 {
	if attributes.IsNull() {
		return 0
	}
	return p.LoadUint(attributes, 4)
}

func setAttribute(p *guest.Process, attributes guest.Pointer, value uint32) int32 {
	p.StoreUint(attributes, 4, uint64(value))
	return 0
}

func getAttribute(p *guest.Process, attributes, result guest.Pointer) int32 {
	p.Move(result, attributes, 4)
	return 0
}

func attributesInit(p *guest.Process, attributes guest.Pointer) int32 {
	return setAttribute(p, attributes, 0)
}

// attributeSetter makes a function that takes the values from zero up to a greatest.
func attributeSetter(name string, greatest uint32) guest.Function {
	return guest.Func2(name, func(p *guest.Process, attributes guest.Pointer, value uint32) int32 {
		if value > greatest {
			return threadError(p, errno.EINVAL)
		}
		return setAttribute(p, attributes, value)
	})
}

const lastMutexType = 3

func threadAttributesInit(p *guest.Process, attributes guest.Pointer) int32 {
	clearObject(p, attributes, 16+5*p.Target.PointerSize)
	return checkAlive(p, attributes)
}

func pthreadAttributesH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		guest.Func1("pthread_mutexattr_init", attributesInit).Also("pthread_rwlockattr_init", "pthread_condattr_init"),
		guest.Func1("pthread_mutexattr_destroy", checkAlive).Also(
			"pthread_rwlockattr_destroy", "pthread_condattr_destroy"),
		attributeSetter("pthread_mutexattr_settype", lastMutexType),
		attributeSetter("pthread_condattr_setclock", monotonicClock),
		guest.Func2("pthread_mutexattr_gettype", getAttribute).Also("pthread_condattr_getclock"),
		// A thread's attributes let a program get as far as pthread_create, which says what is wrong.
		guest.Func1("pthread_attr_init", threadAttributesInit),
		guest.Func1("pthread_attr_destroy", checkAlive).Also(
			"pthread_attr_setstacksize", "pthread_attr_setdetachstate"),
	}}
}
