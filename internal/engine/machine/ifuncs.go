package machine

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// ResolveIFuncs asks the resolver of each ifunc that is used, as a dynamic linker does before any constructor.
func (m *Machine) ResolveIFuncs() {
	for _, symbol := range m.Program.Symbols {
		if symbol.Binding != link.Indirect {
			continue
		}
		if ifunc := symbol.Global.(*ir.Alias); ifunc.IsUsed() {
			m.resolve(ifunc)
		}
	}
}

// resolve returns the function that an ifunc stands for. Its resolver runs only once.
func (m *Machine) resolve(ifunc *ir.Alias) pointer {
	if target, isKnown := m.resolved[ifunc]; isKnown {
		return target
	}
	target := m.Call(m.Program.PointerOf(ifunc.Target())).Pointer()
	if m.resolved == nil {
		m.resolved = map[*ir.Alias]pointer{}
	}
	m.resolved[ifunc] = target
	return target
}

// calleeOf is resolve for a call, which could otherwise go from one ifunc to another for ever.
func (m *Machine) calleeOf(ifunc *ir.Alias) pointer {
	target := m.resolve(ifunc)
	if number, ok := m.Memory.FunctionAt(target); ok && m.symbolAt(number).Binding == link.Indirect {
		m.Process.Fault(fault.BadCall, guest.Null,
			"the resolver of %s gives an ifunc, not a function", ir.Describe(ifunc))
	}
	return target
}
