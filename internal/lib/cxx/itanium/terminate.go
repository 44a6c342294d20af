package itanium

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc"
)

const verboseTerminateName = "__gnu_cxx::__verbose_terminate_handler()"

// A hook is a function that the program may replace with its own.
type hook struct {
	state    *guest.State[installed]
	standard string // the row that serves until it does, if any
}

// An installed function comes after whatever was done before it was set.
type installed struct {
	function guest.Pointer
	set      guest.Clock
}

var (
	terminateHook  = hook{state: guest.NewState[installed](nil), standard: verboseTerminateName}
	unexpectedHook = hook{state: guest.NewState[installed](nil), standard: "std::terminate()"}
	newHook        = hook{state: guest.NewState[installed](nil)}
)

func (h hook) get(p *guest.Process) guest.Pointer {
	if function := h.own(p); !function.IsNull() || h.standard == "" {
		return function
	}
	return p.Symbol(h.standard)
}

// own returns the program's function, or null.
func (h hook) own(p *guest.Process) guest.Pointer {
	state := h.state.Of(p)
	p.Acquire(&state.set)
	return state.function
}

func (h hook) set(p *guest.Process, function guest.Pointer) (previous guest.Pointer) {
	previous = h.get(p)
	state := h.state.Of(p)
	state.function = function
	p.Release(&state.set)
	return previous
}

// terminate is std::terminate.
func terminate(p *guest.Process) {
	handler := terminateHook.own(p)
	if handler.IsNull() {
		verboseTerminate(p)
	}
	p.CatchAll(func() { p.Call(handler) })
	libc.AbortWith(p, "", "the terminate handler did not end the program")
}

// lastWords are the formats in which a library says why it terminates.
var lastWords = [...]struct{ withNone, withType, withMessage string }{
	abi.Libstdcxx: {
		withNone:    "terminate called without an active exception\n",
		withType:    "terminate called after throwing an instance of '%s'\n",
		withMessage: "terminate called after throwing an instance of '%s'\n  what():  %s\n",
	},
	abi.Libcxx: {
		withNone:    "libc++abi: terminating\n",
		withType:    "libc++abi: terminating due to uncaught exception of type %s\n",
		withMessage: "libc++abi: terminating due to uncaught exception of type %s: %s\n",
	},
}

// verboseTerminate prints what the program's library prints.
func verboseTerminate(p *guest.Process) {
	words, handled := lastWords[p.Target.Cxx], current(p)
	if handled == nil || handled.class.IsNull() {
		libc.AbortWith(p, words.withNone, "the program called std::terminate")
	}
	name := typeRef{p: p, at: handled.class}.String()
	message := fmt.Sprintf(words.withType, name)
	if standard, ok := handled.as(p, p.Symbol(Exception.typeInfoName())); ok {
		what := AskVirtual(p, standard, FirstVirtualSlot).Pointer()
		message = fmt.Sprintf(words.withMessage, name, p.CString(what))
	}
	libc.AbortWith(p, message, "an exception of type "+strings.ReplaceAll(name, "__1::", "")+" was not caught")
}

func unexpected(p *guest.Process) {
	p.Call(unexpectedHook.get(p))
	terminate(p)
}

// callUnexpected serves a function that has thrown what its dynamic exception specification forbids.
// It calls the unexpected handler. If that throws something allowed, the exception goes on.
// Otherwise it is replaced by a bad_exception if that is allowed, and failing that the program ends.
func callUnexpected(p *guest.Process, object guest.Pointer) {
	allowed := exceptions.Of(p).flying[flightOf(p, object)].allowed
	beginCatch(p, object)
	replacement := p.CatchAll(func() {
		caught := Try(p, func() { unexpected(p) })
		if handled := current(p); handled != nil && handled.isAnyOf(p, allowed) {
			caught.Rethrow()
		}
		standIn := thrown{class: p.Symbol(badException.typeInfoName())}
		if !standIn.isAnyOf(p, allowed) {
			terminate(p)
		}
		caught.Discard()
		Throw(p, badException, nil)
	})
	endCatch(p)
	resume(p, replacement)
}

func callTerminate(p *guest.Process, object guest.Pointer) {
	if !object.IsNull() {
		beginCatch(p, object)
	}
	terminate(p)
}
