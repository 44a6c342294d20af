package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/translate"
)

// SetBody gives a function code that the compiler has not made.
func (p *Program) SetBody(body *bytecode.Function) { p.bodies[body.IR] = body }

// Roots visits what the collector would start from.
func (m *Machine) Roots(visit func(memory.Root)) { m.roots(visit) }

// Preload loads a function, and has each of its instructions start with some bets lost.
func (m *Machine) Preload(symbol int, lost func() translate.Doubt) {
	r := m.functionAround(m.indexOf(m.load(uint32(symbol)).start)).record
	if r.unit == nil {
		return
	}
	for i := range r.doubts {
		r.doubts[i] = lost()
	}
	m.discard(r)
	m.compile(r)
}
