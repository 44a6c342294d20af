package machine

import (
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
)

// executeCarefully executes a guarded instruction, whose operands may have undefined bits.
// If those decide something, it reports them. Otherwise it works out which bits of the result are undefined.
func (m *Machine) executeCarefully() {
	in := m.thread.at.in
	code := *in
	code.Op = m.guardOf(in).op
	switch {
	case code.Op.Calls():
		m.callCarefully(&code)
	case code.Op == bytecode.Return, code.Op == bytecode.ReturnWords:
		m.returnCarefully(&code)
	case code.Op.Jumps(), code.Op.Switches():
		m.branchCarefully(&code)
	case m.areOperandsDefined(&code):
		m.step(&code)
	case code.Op == bytecode.Require: // if the value goes on to matter, that is the better report
		m.thread.at.in = next(in)
	default:
		m.checkDecidingOperands(&code)
		m.carryThrough(&code)
	}
}

func (m *Machine) areOperandsDefined(code *instr) bool {
	areDefined := true
	code.Extents(func(first bytecode.Reg, words uint64, role bytecode.Role) {
		areDefined = areDefined && (role == bytecode.Def || m.registers(first, words).AreDefined())
	})
	return areDefined
}

func (m *Machine) registers(first bytecode.Reg, words uint64) memory.Words {
	return m.thread.words(m.thread.at.r, first, int(words))
}

// undefinedIn reads a register of the current frame.
func (m *Machine) undefinedIn(reg bytecode.Reg) memory.Undefined {
	return m.Memory.UndefinedIn(m.thread.word(m.thread.at.r, reg))
}

// checkDecidingOperands reports the undefined bits of an address, a size or a divisor.
func (m *Machine) checkDecidingOperands(code *instr) {
	check := func(purpose ending.Purpose, regs ...bytecode.Reg) {
		for _, reg := range regs {
			m.decide(m.undefinedIn(reg), purpose)
		}
	}
	if access, ok := code.Access(); ok {
		check(ending.Address, code.B)
		if access.IsIndexed {
			check(ending.Address, code.C)
		}
		return
	}
	switch code.Op {
	case bytecode.UDiv, bytecode.URem, bytecode.SDiv, bytecode.SRem:
		check(ending.Divisor, code.C)
	case bytecode.Integer:
		for word := range divisorWords(code) {
			check(ending.Divisor, code.C+word)
		}
	case bytecode.MemCopy, bytecode.MemMove, bytecode.MemSet:
		check(ending.Size, code.D)
		if m.thread.at.r[code.D] == 0 {
			break
		}
		check(ending.Address, code.B)
		if code.Op != bytecode.MemSet {
			check(ending.Address, code.C)
		}
	case bytecode.AllocaArray:
		check(ending.Size, code.B)
	case bytecode.VaStart, bytecode.VaNext, bytecode.BadJump:
		check(ending.Address, code.B)
	}
}

// decide reports the undefined bits, if any, that the current instruction uses for a purpose.
func (m *Machine) decide(u memory.Undefined, purpose ending.Purpose) {
	if u.Mask != 0 {
		m.Use(ending.UndefinedUse{Undefined: u, Purpose: purpose})
	}
}

// carryThrough executes an instruction that only passes undefined bits on, to its result or to memory.
func (m *Machine) carryThrough(code *instr) {
	in := m.thread.at.in
	if access, ok := code.Access(); ok && access.IsStore {
		m.storeCarefully(code, access)
		return
	}
	var room [4]memory.Undefined
	result := m.undefinedResult(room[:0], code)
	unchecked := code.Unchecked() // a result that is undefined already can become no worse
	if code.Op == bytecode.MemSet {
		at, size, u := m.thread.pointerIn(code.B), m.thread.at.r[code.D], m.undefinedIn(code.C)
		m.stepAsDefined(&unchecked)
		m.fillUndefined(at, size, u)
		return
	}
	m.stepAsDefined(&unchecked)
	for i, u := range result {
		m.setUndefined(in, bytecode.Reg(i), bytecode.Reg(len(result)), u)
	}
}

// setUndefined gives undefined bits to one word of an instruction's result, which has so many.
func (m *Machine) setUndefined(in *instr, word, words bytecode.Reg, u memory.Undefined) {
	if tags := m.Memory.TagsFor(u); tags != 0 {
		m.thread.tagsOf(m.thread.at.r)[in.A+word] = tags
		m.spreadFrom(in, words)
	}
}

// stepAsDefined executes the current instruction as if its operands were defined, and leaves them as they are.
func (m *Machine) stepAsDefined(code *instr) {
	type hiddenTags struct {
		reg  bytecode.Reg
		tags uint64
	}
	hidden, t := make([]hiddenTags, 0, 8), m.thread.tagsOf(m.thread.at.r)
	code.Extents(func(first bytecode.Reg, words uint64, role bytecode.Role) {
		for reg := first; role != bytecode.Def && reg < first+bytecode.Reg(words); reg++ {
			if !(memory.Word{Tags: t[reg]}).IsDefined() {
				hidden, t[reg] = append(hidden, hiddenTags{reg, t[reg]}), 0
			}
		}
		if role == bytecode.Def || role == bytecode.Update { // it comes last
			isOverwritten := func(each hiddenTags) bool { return uint64(each.reg-first) < words }
			hidden = slices.DeleteFunc(hidden, isOverwritten)
		}
	})
	m.step(code)
	for _, each := range hidden {
		t[each.reg] = each.tags
	}
}

// step executes some code in place of the current instruction. It must not move control.
func (m *Machine) step(code *instr) {
	at := &m.thread.at
	m.alone[0], m.alone[1].Op = *code, bytecode.Stop
	if left, _, _ := loop(0, 0, 0, &m.alone[0], at.r, m.thread.tagsOf(at.r), m, math.MaxInt); left == &m.alone[0] {
		m.executeSlowly(code)
	} else {
		at.in = next(at.in)
	}
}
