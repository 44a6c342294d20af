package machine

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// callCarefully makes a call. Arguments are only copies, so they may be undefined until the callee uses them.
func (m *Machine) callCarefully(code *instr) {
	if code.Op == bytecode.CallLibrary {
		if m.isArithmetic() {
			m.computeInLibrary(code)
			return
		}
	} else if code.Op != bytecode.Call {
		m.decide(m.undefinedIn(code.E), ending.Callee)
		tags := &m.fiber.tagsOf(m.fiber.at.r)[code.E]
		*tags = memory.Word{Tags: *tags}.Defined().Tags
	}
	m.executeSlowly(code)
}

// isArithmetic reports whether the current call of the library stands for an
// instruction such as llvm.sin, which an optimiser may run on values that it will not use.
func (m *Machine) isArithmetic() bool {
	call := m.innermostInstruction()
	if !call.IsCall() {
		return false
	}
	callee, isDirect := call.Callee().(*ir.Function)
	return isDirect && strings.HasPrefix(callee.Name(), "llvm.") && call.Type().Scalar().Kind() == ir.FloatKind
}

func (m *Machine) computeInLibrary(code *instr) {
	t := &m.fiber
	in, signature := t.at.in, m.passArguments(code)
	var u memory.Undefined
	for i := range signature.Words() {
		u = m.worst(u, m.Memory.UndefinedIn(t.at.args.At(i)))
	}
	t.at.args.Define()
	m.callLibrary(int(code.X), signature)
	t.at.in = next(in)
	if u.Mask != 0 && signature.Result.Words() == 1 {
		m.setUndefined(in, 0, 1, u.Becoming(maskOfBytes(uint64(signature.Result.Size))))
	}
}

// guardParameters follows the start of a function that may have been passed undefined bits.
func (m *Machine) guardParameters(callee *entry) {
	params := m.registers(bytecode.FirstParam, uint64(callee.body.Signature.Words()))
	if params.AreDefined() {
		return
	}
	for i := range params.Len() {
		if !params.At(i).IsDefined() {
			m.guardReaders(callee.start, bytecode.FirstParam+bytecode.Reg(i), 1)
		}
	}
}

// watchForMissingResult makes the returns of a function careful, if the current call uses more than it returns.
func (m *Machine) watchForMissingResult(callee *entry, passed *abi.Signature) {
	if callee.mayLackResult || passed.Result.Size == 0 || callee.body.Signature.Result.Size != 0 {
		return
	}
	if len(m.innermostInstruction().Uses()) == 0 {
		return
	}
	callee.mayLackResult = true
	for i := range callee.body.Code {
		if callee.body.Code[i].Op == bytecode.Return {
			m.placeGuard(advance(callee.start, i*bytecode.InstrSize)).beAlwaysAlarmed()
		}
	}
}

func (m *Machine) returnCarefully(code *instr) {
	t := &m.fiber
	call := m.callOf(t.at.r)
	result := m.borrow(m.registers(code.B, uint64(code.ReturnedWords())))
	if code.Op == bytecode.Return {
		result.Bits[0] += code.X
	}
	if call == m.code {
		for i := 0; i < result.Len() && t.at.asksResult; i++ {
			m.decide(m.Memory.UndefinedIn(result.At(i)), ending.Result)
		}
		result.Define()
		m.returnWords(result)
		return
	}
	if expected := m.signatures[call.K].Result; expected.Words() == 1 && m.currentBody().Signature.Result.Size == 0 {
		cause := m.Memory.Intern(memory.Cause{Kind: memory.MissingResult, Place: m.Here()})
		result.Tags[0] = m.Memory.TagsFor(memory.Undefined{Mask: maskOfBytes(uint64(expected.Size)), Cause: cause})
	}
	isDefined := result.AreDefined()
	m.returnWords(result)
	if isDefined {
		return
	}
	tags := &t.tagsOf(t.at.r)[call.A]
	*tags = m.narrowed(*tags, resultMask(call))
	m.spreadFrom(call, 1)
	if result.Len() > 1 {
		m.guardReaders(next(call), bytecode.Reg(call.Y)+bytecode.FirstParam, bytecode.Reg(result.Len()))
	}
}

// narrowed returns the tags of a word, with no undefined bits outside a mask.
func (m *Machine) narrowed(tags, mask uint64) uint64 {
	if word := (memory.Word{Tags: tags}); !word.IsDefined() {
		return m.Memory.TagsFor(m.Memory.UndefinedIn(word).Only(mask))
	}
	return tags
}
