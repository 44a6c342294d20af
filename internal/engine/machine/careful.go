package machine

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
)

// executeCarefully executes a guarded instruction, whose operands may have undefined bits.
// If those decide something, it reports them. Otherwise it works out which bits of the result are undefined.
func (m *Machine) executeCarefully() {
	t := &m.fiber
	in, code := t.at.in, m.standIn(t.at.in)
	switch {
	case m.guardOf(in).alarm(t.tagsOf(t.at.r)) >= 0: // the inner loop has left it for some other reason
		m.executeSlowly(code)
	case code.Op.Calls():
		m.callCarefully(code)
	case code.Op == bytecode.Return, code.Op == bytecode.ReturnWords:
		m.returnCarefully(code)
	case code.Op.Jumps(), code.Op.Switches():
		m.branchCarefully(code)
	case code.Op == bytecode.Require: // if the value goes on to matter, that is the better report
		t.at.in = next(in)
	case code.Op == bytecode.Touch, code.Op == bytecode.Synchronize: // the access before it has been reported
		m.executeSlowly(code)
	default:
		m.checkDecidingOperands(code)
		m.carryThrough(code)
	}
}

// standIn returns a copy of the current instruction, or of its stand-in, with its own opcode.
func (m *Machine) standIn(in *instr) *instr {
	code, op := &m.fiber.at.standIn, m.opOf(in)
	*code = *in
	code.Op = op
	return code
}

// suspects appends the registers that the current instruction reads, and that may have undefined bits.
func (m *Machine) suspects(regs []bytecode.Reg, code *instr) []bytecode.Reg {
	if g := m.guardOf(m.fiber.at.in); g.always == 0 {
		return append(regs, g.watched[:g.count]...)
	}
	code.Extents(func(first bytecode.Reg, words uint64, role bytecode.Role) {
		for word := bytecode.Reg(0); role != bytecode.Def && uint64(word) < words; word++ {
			regs = append(regs, first+word)
		}
	})
	return regs
}

func (m *Machine) registers(first bytecode.Reg, words uint64) memory.Words {
	return m.fiber.words(m.fiber.at.r, first, int(words))
}

// undefinedIn reads a register of the current frame.
func (m *Machine) undefinedIn(reg bytecode.Reg) memory.Undefined {
	return m.Memory.UndefinedIn(m.fiber.word(m.fiber.at.r, reg))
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
		if m.fiber.at.r[code.D] == 0 {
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
	in := m.fiber.at.in
	if access, ok := code.Access(); ok && access.IsStore {
		m.storeCarefully(code, access)
		return
	}
	*code = code.Unchecked() // a result that is undefined already can become no worse
	var room [4]memory.Undefined
	result := m.undefinedResult(room[:0], code)
	if len(result) > 0 && m.guardOf(in).hasGivenPoison {
		m.watchFeedback(result[0])
	}
	if code.Op == bytecode.MemSet {
		at, size, u := m.fiber.pointerIn(code.B), m.fiber.at.r[code.D], m.undefinedIn(code.C)
		m.stepAsDefined(code)
		m.fillUndefined(at, size, u)
		return
	}
	m.stepAsDefined(code)
	for i, u := range result {
		m.setUndefined(in, bytecode.Reg(i), bytecode.Reg(len(result)), u)
	}
}

// setUndefined gives undefined bits to one word of an instruction's result, which has so many.
func (m *Machine) setUndefined(in *instr, word, words bytecode.Reg, u memory.Undefined) {
	if tags := m.Memory.TagsFor(u); tags != 0 {
		m.fiber.tagsOf(m.fiber.at.r)[in.A+word] = tags
		m.spreadFrom(in, words)
	}
}

// stepAsDefined executes the current instruction as if its operands were defined, and leaves them as they are.
func (m *Machine) stepAsDefined(code *instr) {
	type hiddenTags struct {
		reg  bytecode.Reg
		tags uint64
	}
	hidden, t := make([]hiddenTags, 0, 8), m.fiber.tagsOf(m.fiber.at.r)
	for _, reg := range m.suspects(make([]bytecode.Reg, 0, 8), code) {
		if !(memory.Word{Tags: t[reg]}).IsDefined() {
			hidden, t[reg] = append(hidden, hiddenTags{reg, t[reg]}), 0
		}
	}
	var written bytecode.Reg // from A on
	if role := code.Op.Result(); role == bytecode.Def || role == bytecode.Update {
		written = code.ResultWords()
	}
	m.step(code)
	for _, each := range hidden {
		if each.reg-code.A >= written {
			t[each.reg] = each.tags
		}
	}
}

// step executes some code in place of the current instruction. It must not move control.
func (m *Machine) step(code *instr) {
	at := &m.fiber.at
	m.alone[0], m.alone[1].Op = *code, bytecode.Stop
	if left, _, _ := loop(0, 0, 0, &m.alone[0], at.r, m.fiber.tagsOf(at.r), m, math.MaxInt); left == &m.alone[0] {
		m.executeSlowly(code)
	} else {
		at.in = next(at.in)
	}
}
