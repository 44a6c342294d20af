package machine

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// adaptArguments serves a call whose types differ from the callee's, as far as a real calling convention would.
func (m *Machine) adaptArguments(
	frame *registers, callee *bytecode.Function, passed *abi.Signature, args memory.Words,
) {
	taken := callee.Signature
	isFromGo := m.fiber.at.in == m.code // the library passes plain words, whatever the callee's types
	params := m.fiber.words(frame, bytecode.FirstParam, taken.Words())
	params.Clear()
	rest := args
	for i, want := range taken.Params {
		if i < len(passed.Params) {
			got := passed.Params[i]
			if !isPassedAlike(want, got) && !isFromGo {
				m.Process.Fault(fault.BadCall, guest.Null, "argument %d of %s should be %v, but the call passes %v",
					i+1, ir.Describe(callee.IR), want, got)
			}
			if copied := params.First(want.Words()).CopyFrom(rest.First(got.Words())); copied > 0 {
				params.Bits[0] = got.Extend(params.Bits[0])
				params.Bits[copied-1] &= lastWordMask(want, got)
			}
			rest = rest.From(got.Words())
		} else if i < callee.NeededParams && !isFromGo {
			m.Process.Fault(fault.BadCall, guest.Null, "%s takes %d arguments, but the call passes %d",
				ir.Describe(callee.IR), len(taken.Params), len(passed.Params))
		}
		params = params.From(want.Words())
	}
	if taken.Variadic {
		hidden := m.fiber.words(frame, bytecode.FirstParam+bytecode.Reg(taken.Words()), bytecode.VariadicWords)
		m.passVariadic(hidden, frame, passed.Params, args, len(taken.Params))
	}
}

func isPassedAlike(want, got abi.Type) bool {
	isWord := func(s abi.Type) bool { return s.IsIntOrPointer() || s.Class == abi.ByValue }
	if isWord(want) && isWord(got) {
		return true
	}
	return (want.Class == abi.Float) == (got.Class == abi.Float) &&
		want.Format == got.Format && want.Words() == got.Words()
}

// lastWordMask keeps an integer within its width when it is filled from something wider, or sign-extended.
func lastWordMask(want, got abi.Type) uint64 {
	if !want.IsIntOrPointer() || got.Words() < want.Words() {
		return ^uint64(0)
	}
	return ^uint64(0) >> (-want.Bits & 63)
}
