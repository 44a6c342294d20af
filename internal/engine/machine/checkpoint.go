package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// Checkpoint returns the place that the current library call will return to.
func (m *Machine) Checkpoint() guest.Checkpoint {
	t := &m.fiber
	return guest.Checkpoint{
		t.frameNumber(t.at.r), m.currentSite(), t.at.r.callOffset(), uint32(t.locals.Count()),
		uint32(m.running.number),
	}
}

// Resume returns a value from the call that made a checkpoint.
func (m *Machine) Resume(at guest.Checkpoint, value uint64) {
	t := &m.fiber
	number, index, callOffset, locals, owner := at[0], int(at[1]), at[2], at[3], guest.Fiber(at[4])
	if index < len(bridgeCode) || index >= m.codeSize || !isCall(m.opOf(&m.codeMemory.Items[index])) {
		m.Process.Fault(fault.BadCall, guest.Null, "longjmp is given a jmp_buf that setjmp has not filled")
	}
	if owner != m.running.number {
		m.jumpTo(owner, &jump{at, value})
	}
	call := &m.codeMemory.Items[index]
	for each := range m.frames() {
		isSameCall := t.frameNumber(each.r) == number && each.r.callOffset() == callOffset &&
			m.functionAround(m.indexOf(each.in)) == m.functionAround(index)
		if !isSameCall {
			continue
		}
		if each.depth <= t.fence {
			m.Process.Unsupported("longjmp cannot jump over a Go function")
		}
		m.popLocalsAbove(each.r)
		t.locals.PopScope(uint64(locals), number, m.currentSite())
		t.setWord(each.r, call.A, memory.Number(value&resultMask(call)))
		m.transfer(each, next(call))
	}
	m.Process.Fault(fault.UseAfterReturn, guest.Null, "longjmp to a setjmp whose function has returned")
}

func isCall(op bytecode.Op) bool { return op == bytecode.CallLibrary || op == bytecode.CallPointer }
