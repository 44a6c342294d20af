package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/memory"
)

// Macros such as errno and isdigit call the library for the address of a variable. Native code takes that
// for a constant, once the interpreter has asked for it, and until a second thread has variables of its own.

type steadyResult struct {
	function int
	pointer  pointer
}

func (m *Machine) indexOfSteady(function int) int {
	return slices.IndexFunc(m.steadyResults, func(each steadyResult) bool { return each.function == function })
}

// noteSteadyResult follows a call of a function that is [guest.Function.IsSteady].
func (m *Machine) noteSteadyResult(function int, signature *abi.Signature) {
	if signature.Result.Class == abi.Pointer && m.indexOfSteady(function) < 0 {
		m.steadyResults = append(m.steadyResults, steadyResult{function, m.fiber.at.args.At(0).Pointer()})
	}
}

// steadyResultOf returns what a call of the library is sure to, or null.
func (m *Machine) steadyResultOf(call *instr) pointer {
	at := m.indexOfSteady(int(call.X))
	if at < 0 || m.Memory.Races != nil || m.signatures[call.K].Result.Class != abi.Pointer {
		return memory.Null
	}
	return m.steadyResults[at].pointer
}
