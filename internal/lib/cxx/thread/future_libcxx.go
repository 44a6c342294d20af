package thread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
)

// The futures and promises of void are in the library. Each is a pointer to a [sharedState], or null.

func stateOf(p *guest.Process, handle guest.Pointer) sharedState {
	return stateAt(p, p.LoadPointer(handle))
}

func releaseState(p *guest.Process, handle guest.Pointer) { stateOf(p, handle).release() }

func constructFuture(p *guest.Process, this, state guest.Pointer) {
	p.StorePointer(this, state)
	stateAt(p, state).attachFuture()
}

func getFromFuture(p *guest.Process, this guest.Pointer) {
	state := stateOf(p, this)
	p.StorePointer(this, guest.Null)
	failure := itanium.Try(p, state.get)
	state.release()
	if failure != nil {
		failure.Rethrow()
	}
}

func assignSharedFuture(p *guest.Process, this, other guest.Pointer) guest.Pointer {
	state := stateOf(p, other)
	state.retain()
	releaseState(p, this)
	p.StorePointer(this, state.this)
	return this
}

func stateOfPromise(p *guest.Process, promise guest.Pointer) sharedState {
	state := stateOf(p, promise)
	if state.this.IsNull() {
		syserror.ThrowFutureError(p, syserror.NoState)
	}
	return state
}

func destroyPromise(p *guest.Process, this guest.Pointer) {
	state := stateOf(p, this)
	if !state.this.IsNull() && !state.isSatisfied() && loadQuietly(p, state.this.Plus(ownersField), 8) > 0 {
		state.lock()
		broken := itanium.Try(p, func() { syserror.ThrowFutureError(p, syserror.BrokenPromise) })
		itanium.CurrentException(p, state.exception())
		broken.Discard()
		state.announce()
		state.unlock()
	}
	state.release()
}

// setters returns the four members that a promise and its state have alike.
func setters(class string, find func(*guest.Process, guest.Pointer) sharedState) []guest.Function {
	pair := func(suffix string, tell func(sharedState)) []guest.Function {
		return []guest.Function{
			guest.Proc1(class+"::set_value"+suffix+"()", func(p *guest.Process, this guest.Pointer) {
				find(p, this).satisfy(guest.Null, tell)
			}),
			guest.Proc2(class+"::set_exception"+suffix+"(std::exception_ptr)",
				func(p *guest.Process, this, exception guest.Pointer) { find(p, this).satisfy(exception, tell) }),
		}
	}
	return append(pair("", sharedState.announce), pair("_at_thread_exit", sharedState.makeReadyAtExit)...)
}

func libcxxFutureH() guest.Library {
	const future, shared, promise = "std::future<void>", "std::shared_future<void>", "std::promise<void>"
	member := func(name string, act func(sharedState)) guest.Function {
		return guest.Proc1(stateName+"::"+name, func(p *guest.Process, this guest.Pointer) { act(stateAt(p, this)) })
	}
	functions := []guest.Function{
		member("__make_ready()", sharedState.makeReady),
		member("wait()", sharedState.wait),
		member("copy()", sharedState.get),
		guest.Proc2(stateName+"::__sub_wait("+uniqueLock+"&)", func(p *guest.Process, this, lock guest.Pointer) {
			stateAt(p, this).awaitUnder(lock)
		}),
		guest.Proc2(future+"::future("+stateName+"*)", constructFuture),
		guest.Proc1(future+"::~future()", releaseState),
		guest.Proc1(future+"::get()", getFromFuture),
		guest.Proc1(shared+"::~shared_future()", releaseState),
		guest.Func2(shared+"::operator=("+shared+" const&)", assignSharedFuture),
		guest.Proc1(promise+"::promise()", func(p *guest.Process, this guest.Pointer) {
			p.StorePointer(this, newState(p).this)
		}),
		guest.Proc1(promise+"::~promise()", destroyPromise),
		guest.Proc2(promise+"::get_future()", func(p *guest.Process, result, this guest.Pointer) {
			constructFuture(p, result, stateOfPromise(p, this).this)
		}),
	}
	library := guest.Library{
		Header:    "future",
		Functions: slices.Concat(functions, setters(stateName, stateAt), setters(promise, stateOfPromise)),
	}
	itanium.Define(&library, stateClass)
	return library
}
