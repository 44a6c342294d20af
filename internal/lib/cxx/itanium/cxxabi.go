package itanium

import (
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

func pureVirtual(p *guest.Process) {
	p.Fault(fault.BadCall, guest.Null, "call of a pure virtual function, "+
		"on an object that is being constructed or destroyed, or already has been")
}

func deletedVirtual(p *guest.Process) {
	p.Fault(fault.BadCall, guest.Null, "call of a deleted virtual function")
}

func initPrimaryException(p *guest.Process, object, class, destructor guest.Pointer) guest.Pointer {
	return register(p, object, class, destructor).object
}

func currentExceptionType(p *guest.Process) guest.Pointer {
	if handled := current(p); handled != nil {
		return handled.class
	}
	return guest.Null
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
	if !status.IsNull() {
		p.StoreInt(status, 4, outcome)
	}
	return result
}

func demangleInto(p *guest.Process, mangled, buffer, length guest.Pointer) (guest.Pointer, int64) {
	if mangled.IsNull() || !buffer.IsNull() && length.IsNull() {
		return guest.Null, invalidArgument
	}
	name, ok := demangleAny(string(p.CString(mangled)), styleOfNames(p))
	if !ok {
		return guest.Null, invalidName
	}
	if size := uint64(len(name)) + 1; buffer.IsNull() || p.LoadUint(length, p.Target.PointerSize) < size {
		buffer = p.Realloc(buffer, size)
		if buffer.IsNull() {
			return guest.Null, noMemoryToDemangle
		}
		if !length.IsNull() {
			p.StoreUint(length, p.Target.PointerSize, size)
		}
	}
	p.StoreCString(buffer, []byte(name))
	return buffer, demangled
}

// styleOfNames returns the options that demangle as the program's library does.
func styleOfNames(p *guest.Process) []demangle.Option {
	if p.Target.Cxx == abi.Libcxx {
		return []demangle.Option{demangle.LLVMStyle}
	}
	return nil
}

func demangleAny(mangled string, style []demangle.Option) (string, bool) {
	if !strings.HasPrefix(mangled, "_Z") {
		return demangleType(mangled, style...)
	}
	name, err := demangle.ToString(mangled, append(style, demangle.MaxLength(longestName))...)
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
