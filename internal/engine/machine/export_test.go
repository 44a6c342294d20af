package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

// SetBody gives a function code that the compiler has not made.
func (p *Program) SetBody(body *bytecode.Function) { p.bodies[body.IR] = body }

// Roots visits what the collector would start from.
func (m *Machine) Roots(visit func(memory.Root)) { m.roots(visit) }
