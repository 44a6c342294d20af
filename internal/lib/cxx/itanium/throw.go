package itanium

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// A thrown object is a heap block of just its own size. What a native runtime
// keeps in a header before it is kept here, out of the program's reach.
type thrown struct {
	object     guest.Pointer
	class      guest.Pointer // null for an exception of another language's
	destructor guest.Pointer
	references int         // flights, handlers and exception_ptrs
	isForced   bool        // it is that of pthread_exit
	released   guest.Clock // its destructor comes after every thread's use of it
}

// A flight is one throw of an object, and then the handler that it reaches.
type flight struct {
	*thrown
	caughtAs guest.Pointer
	// allowed has the types in the exception specification that it has broken, if it has.
	allowed []guest.Pointer
}

// thrownObjects is shared, since an exception_ptr can carry an object to another thread.
var thrownObjects = guest.NewState(func(*guest.Process) *map[guest.Identity]*thrown {
	return &map[guest.Identity]*thrown{}
})

type exceptionState struct {
	flying, caught []flight
	dying          []guest.Pointer // whose destructors are running
}

var exceptions = guest.NewThreadState[exceptionState](nil)

func (s *exceptionState) HeldPointers(visit func(guest.Pointer)) {
	for _, each := range slices.Concat(s.flying, s.caught) {
		visit(each.object)
	}
	for _, object := range s.dying {
		visit(object)
	}
}

const (
	// maxExceptions bounds those in flight or in handlers,
	// which a program could pile up by leaving handlers with longjmp.
	maxExceptions = 1 << 20
	// maxRecords bounds all that have not been released.
	// A record outlasts an object that is freed in some other way.
	maxRecords = 2 * maxExceptions
)

// exceptionAlignments are what each library asks for, which decides the function of the program's that serves it.
var exceptionAlignments = [...]uint64{abi.Libstdcxx: 1, abi.Libcxx: 16}

// allocateException falls back on the library's own memory, so that bad_alloc can be thrown.
func allocateException(p *guest.Process, size uint64) guest.Pointer {
	if object := p.MallocFor(memory.Malloc, size, exceptionAlignments[p.Target.Cxx]); !object.IsNull() {
		return object
	}
	return p.NewObject("an exception", size)
}

func freeException(p *guest.Process, object guest.Pointer) {
	delete(*thrownObjects.Of(p), p.Identify(object))
	if found, _ := p.Find(object); found.Region == memory.Runtime {
		p.FreeObject(object)
	} else {
		p.Free(object)
	}
}

func register(p *guest.Process, object, class, destructor guest.Pointer) *thrown {
	p.CheckReadable(object, 1)
	if len(*thrownObjects.Of(p)) == maxRecords {
		p.Unsupported("the program holds %d exceptions", maxRecords)
	}
	record := &thrown{object: object, class: class, destructor: destructor}
	(*thrownObjects.Of(p))[p.Identify(object)] = record
	return record
}

func recordOf(p *guest.Process, object guest.Pointer) *thrown {
	record := (*thrownObjects.Of(p))[p.Identify(object)]
	if record == nil {
		p.CheckReadable(object, 1) // the likely cause is that it is gone
		p.Fault(fault.BadCall, object, "this pointer is not to an exception")
	}
	return record
}

func (t *thrown) release(p *guest.Process) {
	t.references--
	if t.references > 0 {
		p.Release(&t.released)
		return
	}
	p.Acquire(&t.released)
	if t.isForced {
		abortUnwinding(p)
	}
	if t.class.IsNull() {
		deleteForeign(p, t.object)
		return
	}
	if !t.destructor.IsNull() {
		state := exceptions.Of(p)
		outer := len(state.dying)
		state.dying = append(state.dying, t.object)
		defer func() { state.dying = state.dying[:outer] }()
		p.Call(t.destructor, t.object.Word())
	}
	freeException(p, t.object)
}

func cxaThrow(p *guest.Process, object, class, destructor guest.Pointer) {
	register(p, object, class, destructor).throw(p)
}

// Throw throws a new object of a class. Its fields are set by construct, which may be nil.
func Throw(p *guest.Process, class *Class, construct func(this guest.Pointer)) {
	object := allocateException(p, class.Size)
	class.Construct(p, object)
	if construct != nil {
		if failure := Try(p, func() { construct(object) }); failure != nil {
			freeException(p, object)
			failure.Rethrow()
		}
	}
	cxaThrow(p, object, p.Symbol(class.typeInfoName()), p.Symbol(class.destructor()))
}

// throw does not return: an exception that no handler takes ends the program.
func (t *thrown) throw(p *guest.Process) {
	t.raise(p)
	beginCatch(p, t.object)
	terminate(p)
}

// raise is the search phase of unwinding. It returns, with the stack as it was, if no handler will take the exception.
func (t *thrown) raise(p *guest.Process) {
	state := exceptions.Of(p)
	if len(state.flying)+len(state.caught) >= maxExceptions {
		p.Fault(fault.StackOverflow, guest.Null, "%d exceptions are in flight or being handled", maxExceptions)
	}
	t.references++
	state.flying = append(state.flying, flight{thrown: t, caughtAs: t.object})
	if t.isForced {
		resume(p, t.object)
	}
	for pad := range p.LandingPads() {
		if _, _, caught := t.match(p, pad); caught {
			resume(p, t.object)
		}
	}
}

// resume is the cleanup phase: it jumps to the next landing pad that has work to do.
// A pad that only cleans up ends by calling it again, as _Unwind_Resume.
func resume(p *guest.Process, object guest.Pointer) {
	flying := &exceptions.Of(p).flying[flightOf(p, object)]
	for pad := range p.LandingPads() {
		selector, caughtAs, caught := flying.match(p, pad)
		if !caught && !pad.Cleanup {
			continue
		}
		flying.caughtAs = caughtAs
		if selector == filterSelector {
			isBroken := func(c guest.Clause) bool { return c.IsFilter && !flying.isAnyOf(p, c.Types) }
			flying.allowed = pad.Clauses[slices.IndexFunc(pad.Clauses, isBroken)].Types
		}
		pad.Land(object, selector)
	}
	if flying.isForced {
		exceptions.Of(p).flying = nil
		freeException(p, object)
		pthread.End(p)
	}
	beginCatch(p, object)
	terminate(p)
}

// flightOf returns the index of an object's latest flight.
func flightOf(p *guest.Process, object guest.Pointer) int {
	for i, each := range slices.Backward(exceptions.Of(p).flying) {
		if p.Identify(each.object) == p.Identify(object) {
			return i
		}
	}
	p.Fault(fault.BadCall, object, "this is not an exception in flight")
	return 0
}

// filterSelector tells a pad that an exception has broken its function's specification.
const filterSelector = -1

// match finds the first clause of a pad that takes the exception.
func (t *thrown) match(p *guest.Process, pad guest.LandingPad) (selector int32, caughtAs guest.Pointer, caught bool) {
	for _, clause := range pad.Clauses {
		if clause.IsFilter {
			if !t.isAnyOf(p, clause.Types) {
				return filterSelector, t.object, true
			}
		} else if adjusted, ok := t.as(p, clause.Types[0]); ok {
			return abi.Selector(clause.Types[0].Address), adjusted, true
		}
	}
	return 0, t.object, false
}

// as returns what a handler for a type is given, and whether it takes the exception. A null type is catch (...).
func (t *thrown) as(p *guest.Process, handler guest.Pointer) (guest.Pointer, bool) {
	if handler.IsNull() || t.class.IsNull() {
		return t.object, handler.IsNull()
	}
	return catchAs(typeRef{p: p, at: handler}, typeRef{p: p, at: t.class}, t.object)
}

func (t *thrown) isA(p *guest.Process, class guest.Pointer) bool {
	_, ok := t.as(p, class)
	return ok
}

func (t *thrown) isAnyOf(p *guest.Process, classes []guest.Pointer) bool {
	return slices.ContainsFunc(classes, func(class guest.Pointer) bool { return t.isA(p, class) })
}
