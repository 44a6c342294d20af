package thread

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// onceDone is what the header looks for in a once_flag, by an acquiring load.
var onceDone = bytes.Repeat([]byte{0xff}, 8)

func callOnce(p *guest.Process, flag, argument, function guest.Pointer) {
	pthread.Initializer{At: flag}.RunOnce(p, onceDone, func() { p.Call(function, argument.Word()) })
}

// mutexMembers serves a class that is just a pthread_mutex_t.
func mutexMembers(class string) []guest.Function {
	scope, failure := "std::"+class+"::", class+" lock failed"
	return []guest.Function{
		guest.Proc1(scope+"lock()", func(p *guest.Process, this guest.Pointer) { check(p, pthread.Lock(p, this), failure) }),
		guest.Func1(scope+"try_lock()", func(p *guest.Process, this guest.Pointer) bool {
			return pthread.TryLock(p, this) == 0
		}),
		ignoring(scope+"unlock()", pthread.Unlock),
		ignoring(scope+"~"+class+"()", pthread.DestroyMutex),
	}
}

func libcxxMutexH() guest.Library {
	functions := []guest.Function{
		guest.Proc3("std::__call_once(unsigned long volatile&, void*, void (*)(void*))", callOnce),
		guest.Proc1("std::recursive_mutex::recursive_mutex()", func(p *guest.Process, this guest.Pointer) {
			pthread.InitMutex(p, this, true)
		}),
	}
	functions = append(functions, mutexMembers("mutex")...)
	return guest.Library{Header: "mutex", Functions: append(functions, mutexMembers("recursive_mutex")...)}
}
