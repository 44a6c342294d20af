package machine

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// The machine knows where exceptions can land, and how to get there.
// The library, which knows their types, chooses among those places.

// A catcher is a library function that is waiting for exceptions.
type catcher struct {
	at    place
	depth int // of nesting
}

type pad struct {
	guest.LandingPad
	start *instr
}

var catchAll = []guest.Clause{{Types: []pointer{guest.Null}}}

// LandingPads yields the places that an exception thrown now could go to, innermost first.
func (m *Machine) LandingPads() iter.Seq[guest.LandingPad] {
	return func(yield func(guest.LandingPad) bool) {
		catchers := len(m.fiber.catchers)
		for f := range m.frames() {
			if f.depth <= m.fiber.fence {
				return
			}
			for ; catchers > 0 && m.fiber.catchers[catchers-1].depth >= f.depth; catchers-- {
				if !yield(m.padOfCatcher(catchers - 1)) {
					return
				}
			}
			if found := m.padOf(f.in); found != nil && !yield(m.boundTo(f, found)) {
				return
			}
		}
	}
}

func (m *Machine) padOfCatcher(index int) guest.LandingPad {
	land := func(exception pointer, _ int32) { m.landOnCatcher(index, exception) }
	return guest.LandingPad{Clauses: catchAll, Land: land}
}

func (m *Machine) boundTo(f frame, found *pad) guest.LandingPad {
	bound := found.LandingPad
	bound.Land = func(exception pointer, selector int32) {
		m.fiber.exception = [2]guest.Word{exception.Word(), guest.Number(uint64(uint32(selector)))}
		m.popRootsAbove(m.fiber.frameNumber(f.r))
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
			invoke := function.body.SourceOf(index).Instruction
			found = &pad{m.readPad(invoke), &m.codeMemory.Items[function.start+start]}
		}
	}
	if m.pads == nil {
		m.pads = map[*instr]*pad{}
	}
	m.pads[call] = found
	return found
}

// readPad reads the clauses of an invoke's landing pad.
// A funclet, as Windows has in its place, counts as a cleanup, so that it is reached and refused.
func (m *Machine) readPad(invoke *ir.Instruction) guest.LandingPad {
	instructions := invoke.Operand(len(invoke.Operands()) - 1).(*ir.Block).Instructions()
	at := slices.IndexFunc(instructions, func(in *ir.Instruction) bool { return in.Op() == ir.LandingPad })
	if at < 0 {
		return guest.LandingPad{Cleanup: true}
	}
	read := guest.LandingPad{Cleanup: instructions[at].Has(ir.Cleanup)}
	for _, operand := range instructions[at].Operands() {
		types := m.Program.PointersIn(operand.(ir.Constant))
		if len(types) > 0 && !types[0].IsNull() {
			m.refuseOwnPersonality(invoke.Block().Function())
		}
		isFilter := operand.Type().Kind() == ir.ArrayKind
		read.Clauses = append(read.Clauses, guest.Clause{IsFilter: isFilter, Types: types})
	}
	return read
}

// refuseOwnPersonality is for a clause that names a type, which only the personality function can interpret.
func (m *Machine) refuseOwnPersonality(function *ir.Function) {
	personality, ok := function.Operands()[0].(ir.Constant)
	if !ok {
		return
	}
	number, ok := m.Memory.FunctionAt(m.Program.PointerOf(personality))
	if ok && m.symbolAt(number).Binding == link.Defined {
		m.Process.Unsupported("irrun cannot ask the program's own personality function, %s, what %s catches",
			ir.Describe(m.symbolAt(number).Global), ir.Describe(function))
	}
}

// Fence keeps exceptions and longjmp from leaving the calls that are made from now on,
// until the function that it returns is called.
func (m *Machine) Fence() (remove func()) {
	outer := m.fiber.fence
	m.fiber.fence = m.fiber.depth()
	return func() { m.fiber.fence = outer }
}

// OpenCatcher has exceptions land in the current library function, and returns the catcher's index.
func (m *Machine) OpenCatcher() int {
	m.fiber.catchers = append(m.fiber.catchers, catcher{m.fiber.at, m.fiber.depth()})
	return len(m.fiber.catchers) - 1
}

// CloseCatcher ends a catcher, and returns the exception that has landed on it, if any.
func (m *Machine) CloseCatcher(index int) (exception guest.Pointer, landed bool) {
	landed = len(m.fiber.catchers) == index // only a landing takes the innermost catcher away
	m.fiber.catchers = m.fiber.catchers[:min(index, len(m.fiber.catchers))]
	return m.fiber.exception[0].Pointer(), landed
}

func (m *Machine) landOnCatcher(index int, exception pointer) {
	t := &m.fiber
	to := t.catchers[index]
	m.popRootsAbove(t.frameNumber(to.at.r))
	m.popLocalsAbove(to.at.r)
	m.returnTo(to.at, to.depth)
	t.catchers = t.catchers[:index]
	t.exception[0] = exception.Word()
	panic(landing{})
}
