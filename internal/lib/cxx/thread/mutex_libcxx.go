package thread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// mutexMembers serves a class that is just a pthread_mutex_t.
func mutexMembers(class string) []guest.Function {
	scope, failure := "std::"+class+"::", class+" lock failed"
	return []guest.Function{
		guest.Proc1(scope+"lock()", func(p *guest.Process, this guest.Pointer) {
			check(p, pthread.Lock(p, this), failure)
		}),
		guest.Func1(scope+"try_lock()", func(p *guest.Process, this guest.Pointer) bool {
			return pthread.TryLock(p, this) == 0
		}),
		ignoring(scope+"unlock()", pthread.Unlock),
		ignoring(scope+"~"+class+"()", pthread.DestroyMutex),
	}
}

func libcxxMutexH() guest.Library {
	functions := []guest.Function{
		guest.Proc3("std::__call_once(unsigned long volatile&, void*, void (*)(void*))", pthread.CallOnce),
		guest.Proc1("std::recursive_mutex::recursive_mutex()", func(p *guest.Process, this guest.Pointer) {
			pthread.InitMutex(p, this, true)
		}),
	}
	functions = append(functions, mutexMembers("mutex")...)
	return guest.Library{Header: "mutex", Functions: append(functions, mutexMembers("recursive_mutex")...)}
}
