package itanium

import (
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc"
)

// A static local's guard has a byte that says it is initialised, and then one that says it is being so.
const (
	guardDone = iota
	guardPending
)

func guardAcquire(p *guest.Process, guard guest.Pointer) bool {
	state := p.Write(guard, 2)
	if state[guardDone] != 0 {
		return false
	}
	if state[guardPending] != 0 {
		libc.AbortWith(p, "", "the initialiser of a static local needs that same variable")
	}
	state[guardPending] = 1
	return true
}

func guardRelease(p *guest.Process, guard guest.Pointer) {
	state := p.Write(guard, 2)
	state[guardDone], state[guardPending] = 1, 0
}

func guardAbort(p *guest.Process, guard guest.Pointer) { p.Write(guard, 2)[guardPending] = 0 }

func pureVirtual(p *guest.Process) {
	p.Fault(fault.BadCall, 0, "call of a pure virtual function, on an object that is being constructed or destroyed, or already has been")
}

func deletedVirtual(p *guest.Process) {
	p.Fault(fault.BadCall, 0, "call of a deleted virtual function")
}

func initPrimaryException(p *guest.Process, object, class, destructor guest.Pointer) guest.Pointer {
	return register(p, object, class, destructor).object
}

func currentExceptionType(p *guest.Process) guest.Pointer {
	if handled := current(p); handled != nil {
		return handled.class
	}
	return 0
}

// The statuses of __cxa_demangle.
const (
	demangled = -iota
	noMemoryToDemangle
	invalidName
	invalidArgument
)

func cxaDemangle(p *guest.Process, mangled, buffer, length, status guest.Pointer) guest.Pointer {
	result, outcome := demangleInto(p, mangled, buffer, length)
	if status != 0 {
		p.StoreInt(status, 4, outcome)
	}
	return result
}

func demangleInto(p *guest.Process, mangled, buffer, length guest.Pointer) (guest.Pointer, int64) {
	if mangled == 0 || buffer != 0 && length == 0 {
		return 0, invalidArgument
	}
	name, ok := demangleAny(string(p.CString(mangled)))
	if !ok {
		return 0, invalidName
	}
	if size := uint64(len(name)) + 1; buffer == 0 || p.LoadUint(length, p.Target.PointerSize) < size {
		if buffer = p.Realloc(buffer, size); buffer == 0 {
			return 0, noMemoryToDemangle
		}
		if length != 0 {
			p.StoreUint(length, p.Target.PointerSize, size)
		}
	}
	p.StoreCString(buffer, []byte(name))
	return buffer, demangled
}

func demangleAny(mangled string) (string, bool) {
	if !strings.HasPrefix(mangled, "_Z") {
		return demangleType(mangled)
	}
	name, err := demangle.ToString(mangled, demangle.MaxLength(longestName))
	return name, err == nil
}

func cxxabiH() guest.Library {
	library := guest.Library{Header: "cxxabi.h", Functions: []guest.Function{
		guest.Proc0("__cxxabiv1::__unwind_thread", unwindThread),
		guest.Func1("__cxa_allocate_exception", allocateException),
		guest.Proc1("__cxa_free_exception", freeException),
		guest.Func3("__cxa_init_primary_exception", initPrimaryException),
		guest.Proc3("__cxa_throw", cxaThrow),
		guest.Proc0("__cxa_rethrow", rethrow),
		guest.Func1("__cxa_get_exception_ptr", getExceptionPointer),
		guest.Func1("__cxa_begin_catch", beginCatch),
		guest.Proc0("__cxa_end_catch", endCatch),
		guest.Func0("__cxa_current_exception_type", currentExceptionType),
		guest.Proc1("__cxa_call_unexpected", callUnexpected),
		guest.Proc1("__cxa_call_terminate", callTerminate),
		guest.Func1("__cxa_guard_acquire", guardAcquire),
		guest.Proc1("__cxa_guard_release", guardRelease),
		guest.Proc1("__cxa_guard_abort", guardAbort),
		guest.Proc0("__cxa_pure_virtual", pureVirtual),
		guest.Proc0("__cxa_deleted_virtual", deletedVirtual),
		guest.Func4("__cxa_demangle", cxaDemangle),
	}}
	Define(&library, forcedUnwind)
	return library
}
