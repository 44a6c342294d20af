package itanium

import "github.com/irrun/irrun/internal/engine/guest"

// Other languages throw through the unwinder directly. No personality function is
// asked about such an exception: it runs every cleanup, and only a clause of null catches it.

// The unwinder's reason codes.
const (
	foreignExceptionCaught = 1
	fatalError             = 3
	endOfStack             = 5
)

// cleanupField is where an _Unwind_Exception has the function that frees it.
const cleanupField = 8

// raiseForeign returns only if no handler takes the exception.
func raiseForeign(p *guest.Process, object guest.Pointer) int32 {
	forget(p, object) // such a language does not say when it has caught one
	(&thrown{object: object}).raise(p)
	forget(p, object)
	return endOfStack
}

// forget ends the flights of an object, and those of any object that has been freed.
func forget(p *guest.Process, object guest.Pointer) {
	state := exceptions.Of(p)
	kept := state.flying[:0]
	for _, each := range state.flying {
		if !each.object.Equal(object) && p.Extent(each.object) > 0 {
			kept = append(kept, each)
		}
	}
	state.flying = kept
}

func deleteForeign(p *guest.Process, object guest.Pointer) {
	forget(p, object)
	if cleanup := p.LoadPointer(object.Plus(cleanupField)); !cleanup.IsNull() {
		p.Call(cleanup, guest.Number(foreignExceptionCaught), object.Word())
	}
}

const noBacktrace = "irrun cannot walk the stack for _Unwind_Backtrace, as it has no machine frames"

// backtrace has no frames to give, since they have no machine addresses. Rust's runtime asks
// only to add them to the message of a panic, which must not fail for that, so it is told of an error.
func backtrace(p *guest.Process) int32 {
	if p.Defined("rust_eh_personality").IsNull() {
		p.Unsupported(noBacktrace)
	}
	return fatalError
}

func unwindH() guest.Library {
	refusedBacktrace := guest.Func0("_Unwind_Backtrace", backtrace)
	refusedBacktrace.Refusal = noBacktrace // even Rust gets no frames
	return guest.Library{Header: "unwind.h", Functions: []guest.Function{
		guest.Func1("_Unwind_RaiseException", raiseForeign),
		guest.Proc1("_Unwind_Resume", resume).Also("_Unwind_Resume_or_Rethrow"),
		guest.Proc1("_Unwind_DeleteException", deleteForeign),
		refusedBacktrace,
	}}
}
