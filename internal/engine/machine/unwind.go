package machine

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// The machine knows where exceptions can land, and how to get there. Which of those places one goes to is up to the library.
type unwinding struct {
	exception [2]uint64 // the one that has just landed, and its selector
	guards    []guard
	pads      map[*instr]*pad // by call; nil for one that is no invoke
	fence     int             // no exception or longjmp lands at this depth of nesting, or further out
	shadow    shadowStack
}

// A guard is a library function that is waiting for exceptions.
type guard struct {
	place
	depth int // of nesting
}

type pad struct {
	guest.LandingPad
	start *instr
}

var catchAll = []guest.Clause{{Types: []pointer{0}}}

// LandingPads yields the places that an exception thrown now could go to, innermost first.
func (m *Machine) LandingPads() iter.Seq[guest.LandingPad] {
	return func(yield func(guest.LandingPad) bool) {
		guards := len(m.guards)
		for f := range m.frames() {
			if f.depth <= m.fence {
				return
			}
			for ; guards > 0 && m.guards[guards-1].depth >= f.depth; guards-- {
				index := guards - 1
				if !yield(guest.LandingPad{Clauses: catchAll, Land: func(exception pointer, _ int32) { m.landOnGuard(index, exception) }}) {
					return
				}
			}
			if found := m.padOf(f.in); found != nil && !yield(m.boundTo(f, found)) {
				return
			}
		}
	}
}

func (m *Machine) boundTo(f frame, found *pad) guest.LandingPad {
	bound := found.LandingPad
	bound.Land = func(exception pointer, selector int32) {
		m.exception = [2]uint64{uint64(exception), uint64(uint32(selector))}
		m.popRootsAbove(m.frameNumber(f.r))
		m.transfer(f, found.start)
	}
	return bound
}

func (m *Machine) padOf(call *instr) *pad {
	found, known := m.pads[call]
	if known {
		return found
	}
	function := m.functionAround(m.indexOf(call))
	if index := m.indexOf(call) - function.start; function.body != nil {
		if start, isInvoke := function.body.Handlers[index]; isInvoke {
			found = &pad{m.readPad(function.body.SourceOf(index).Instruction), &m.codeMemory.Items[function.start+start]}
		}
	}
	if m.pads == nil {
		m.pads = map[*instr]*pad{}
	}
	m.pads[call] = found
	return found
}

// readPad takes a funclet for a cleanup, so that it is reached and refused.
func (m *Machine) readPad(invoke *ir.Instruction) guest.LandingPad {
	instructions := invoke.Operand(len(invoke.Operands()) - 1).(*ir.Block).Instructions()
	at := slices.IndexFunc(instructions, func(in *ir.Instruction) bool { return in.Op() == ir.LandingPad })
	if at < 0 {
		return guest.LandingPad{Cleanup: true}
	}
	read := guest.LandingPad{Cleanup: instructions[at].Has(ir.Cleanup)}
	for _, operand := range instructions[at].Operands() {
		types := m.Program.PointersIn(operand.(ir.Constant))
		if len(types) > 0 && types[0] != 0 {
			m.refuseOwnPersonality(invoke.Block().Function())
		}
		read.Clauses = append(read.Clauses, guest.Clause{IsFilter: operand.Type().Kind() == ir.ArrayKind, Types: types})
	}
	return read
}

// refuseOwnPersonality is for a clause that names a type, which only the personality function can interpret.
func (m *Machine) refuseOwnPersonality(function *ir.Function) {
	personality, ok := function.Operands()[0].(ir.Constant)
	if !ok {
		return
	}
	number, ok := m.FunctionAt(pointer(m.Program.Evaluate(personality)[0]))
	if ok && m.symbolAt(number).Binding == link.Defined {
		m.Process.Unsupported("irrun cannot ask the program's own personality function, %s, what %s catches",
			ir.Describe(m.symbolAt(number).Global), ir.Describe(function))
	}
}

// Fence keeps exceptions and longjmp from leaving the calls that are made from now on, until the function that it returns is called.
func (m *Machine) Fence() (remove func()) {
	outer := m.fence
	m.fence = len(m.nestings)
	return func() { m.fence = outer }
}

// A guardLanding is the panic that carries an exception to a guard.
type guardLanding struct{}

// OpenGuard has exceptions land in the current library function, and returns the guard's index.
func (m *Machine) OpenGuard() int {
	m.guards = append(m.guards, guard{m.place, len(m.nestings)})
	return len(m.guards) - 1
}

// CloseGuard ends a guard, and returns the exception that has landed on it, if any.
func (m *Machine) CloseGuard(index int) (exception guest.Pointer, landed bool) {
	landed = len(m.guards) == index // only a landing takes the innermost guard away
	m.guards = m.guards[:min(index, len(m.guards))]
	return pointer(m.exception[0]), landed
}

func (m *Machine) landOnGuard(index int, exception pointer) {
	to := m.guards[index]
	m.popRootsAbove(m.frameNumber(to.r))
	m.PopFrames(m.frameNumber(to.r)+1, uint32(m.indexOf(m.in)))
	m.goTo(to.in, to.r)
	m.place, m.nestings, m.guards, m.exception[0] = to.place, m.nestings[:to.depth], m.guards[:index], uint64(exception)
	panic(guardLanding{})
}
