package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Checkpoint returns the place that the current library call will return to.
func (m *Machine) Checkpoint() guest.Checkpoint {
	return guest.Checkpoint{m.frameNumber(m.r), uint32(m.indexOf(m.in)), uint32(m.r[bytecode.Link]), uint32(m.Locals())}
}

// Resume returns a value from the call that made a checkpoint.
func (m *Machine) Resume(at guest.Checkpoint, value uint64) {
	number, index, back, locals := at[0], int(at[1]), at[2], at[3]
	if index < len(bridgeCode) || index >= m.codeSize || !isCall(m.codeMemory.Items[index].Op) {
		m.Process.Fault(fault.BadCall, 0, "longjmp is given a jmp_buf that setjmp has not filled")
	}
	call := &m.codeMemory.Items[index]
	for each := range m.frames() {
		if m.frameNumber(each.r) == number && uint32(each.r[bytecode.Link]) == back &&
			m.functionAround(m.indexOf(each.in)) == m.functionAround(index) {
			if each.depth <= m.fence {
				m.Process.Unsupported("longjmp cannot jump over a Go function")
			}
			m.PopFrames(number+1, uint32(m.indexOf(m.in)))
			m.PopScope(uint64(locals), number, uint32(m.indexOf(m.in)))
			each.r[call.A] = value & (^uint64(0) >> call.N)
			m.transfer(each, next(call))
		}
	}
	m.Process.Fault(fault.UseAfterReturn, 0, "longjmp to a setjmp whose function has returned")
}

func isCall(op bytecode.Op) bool { return op == bytecode.CallLibrary || op == bytecode.CallPointer }
