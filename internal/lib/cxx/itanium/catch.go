package itanium

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
)

func getExceptionPointer(p *guest.Process, object guest.Pointer) guest.Pointer {
	return exceptions.Of(p).flying[flightOf(p, object)].caughtAs
}

func beginCatch(p *guest.Process, object guest.Pointer) guest.Pointer {
	state := exceptions.Of(p)
	i := flightOf(p, object)
	landed := state.flying[i]
	state.flying = slices.Delete(state.flying, i, i+1)
	state.caught = append(state.caught, landed)
	return landed.caughtAs
}

func endCatch(p *guest.Process) {
	if handled := current(p); handled != nil {
		state := exceptions.Of(p)
		state.caught = state.caught[:len(state.caught)-1]
		handled.release(p)
	}
}

// current returns the exception that is being handled, or nil.
func current(p *guest.Process) *thrown {
	if caught := exceptions.Of(p).caught; len(caught) > 0 {
		return caught[len(caught)-1].thrown
	}
	return nil
}

func rethrow(p *guest.Process) {
	if handled := current(p); handled != nil {
		handled.throw(p)
	}
	terminate(p)
}

// A Caught is an exception that a library function is handling. It must end with Rethrow or Discard.
type Caught struct{ p *guest.Process }

// Try runs work inside a catch (...), and returns nil if nothing is thrown.
func Try(p *guest.Process, work func()) *Caught {
	object := p.CatchAll(work)
	if object.IsNull() {
		return nil
	}
	beginCatch(p, object)
	return &Caught{p}
}

// Discard ends the handler. The unwinding of a thread that is cancelled, as in a read from std::cin, goes on.
func (c *Caught) Discard() {
	if handled := current(c.p); handled != nil && handled.isForced {
		c.Rethrow()
	}
	endCatch(c.p)
}

// Rethrow ends the handler, and throws its exception on.
func (c *Caught) Rethrow() {
	handled := current(c.p)
	if handled == nil {
		terminate(c.p)
	}
	state := exceptions.Of(c.p)
	state.caught = state.caught[:len(state.caught)-1]
	handled.references-- // the new flight takes the handler's place
	handled.throw(c.p)
}
