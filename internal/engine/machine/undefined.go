package machine

import (
	"cmp"
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
)

// This file has the instructions that make undefined bits, and what comes of their use.

type undefinedState struct {
	// operands are the latest of each cause that is poison or an overrun.
	operands      map[memory.CauseID][2]uint64
	searchesWords map[*bytecode.Function]bool
}

// Use does what the user has chosen for undefined bits that decide something. It returns unless that is a fault.
func (m *Machine) Use(use ending.UndefinedUse) {
	id := m.Memory.RootOf(use.Cause)
	use.Operands = m.undefined.operands[id]
	switch root := m.Memory.Cause(id); root.Kind {
	case memory.Overrun:
		panic(use)
	case memory.Poison:
		// A line that was typed at the REPL loses its instruction when the next one replaces it.
		operation := cmp.Or(m.contexts.nodes[root.Place].instruction, m.innermostInstruction())
		m.raiseAt(operation, fault.ForUndefinedArithmetic, use)
		m.Memory.Excuse(id)
	default:
		if !m.mayUseUnwritten() {
			m.Raise(fault.ForUninitialized, use)
		}
	}
}

// mayUseUnwritten reports whether the library excuses the innermost of the program's functions.
func (m *Machine) mayUseUnwritten() bool {
	in := m.innermostInstruction()
	return in != nil && m.Program.Library.MayUseUnwritten(in.Block().Function().Name())
}

// worst chooses which of two sets of undefined bits to blame. A fault counts for more than a warning.
func (m *Machine) worst(a, b memory.Undefined) memory.Undefined {
	if a.Mask == 0 || b.Mask != 0 && m.isPoison(a) && !m.isPoison(b) {
		return b
	}
	return a
}

func (m *Machine) isPoison(u memory.Undefined) bool {
	return m.Memory.Cause(m.Memory.RootOf(u.Cause)).Kind == memory.Poison
}

// undefine serves an Undefine. One of a single word is a constant from then on.
func (m *Machine) undefine(code instr) {
	cause, check := memory.Cause{Kind: memory.Undef}, fault.ForUninitialized
	switch code.N {
	case bytecode.OfVariable:
		cause = memory.Cause{Kind: memory.NeverWritten, Region: memory.Stack, Origin: m.currentSite(), Size: code.E}
	case bytecode.OfPoison:
		cause.Kind, check = memory.Poison, fault.ForUndefinedArithmetic
		fallthrough
	default:
		cause.Place = m.Shortened(m.Here())
	}
	in, words := m.fiber.at.in, bytecode.Reg(code.Y)
	result := m.registers(code.A, code.Y)
	result.Clear()
	if m.LevelOf(check) != fault.Allow {
		id := m.Memory.Intern(cause)
		for word := range words {
			position := memory.Position(8*code.D + 64*word)
			m.setUndefined(in, word, words, memory.Undefined{Mask: code.X, Cause: id, Position: position})
		}
	}
	if words == 1 {
		m.rewrite(in, instr{Op: bytecode.Const, A: code.A, Y: result.Tags[0]})
	}
}

// maxRepeats is how often an instruction counts its poison, once that is reported. Then it runs at full speed again.
const maxRepeats = 10_000

// givePoison serves an instruction whose check of its arithmetic has failed.
func (m *Machine) givePoison(failed *instr) {
	in, r, code := m.fiber.at.in, m.fiber.at.r, m.standIn(failed)
	operands, mask := [2]uint64{r[code.B], r[code.C]}, code.Y
	switch {
	case code.Op == bytecode.Poison:
		operands, mask = [2]uint64{r[code.D], r[code.E]}, bytecode.Mask(int(code.K))
	case code.Op == bytecode.AddImmSigned && code.K == bytecode.Negated:
		operands[1] = -code.X & code.Y
	case code.Op == bytecode.AddImmSigned:
		operands[1] = code.X
	}
	repeat := m.warnings.repeats[warningPlace{fault.ForUndefinedArithmetic, m.innermostInstruction()}]
	here := m.Here()
	*code = code.Unchecked()
	m.step(code)
	switch g := m.guardOf(in); {
	case m.LevelOf(fault.ForUndefinedArithmetic) == fault.Allow || g.repeats == maxRepeats:
		m.rewrite(in, *code)
	case repeat != nil:
		g.repeats++
		repeat()
	default:
		id := m.Memory.Intern(memory.Cause{Kind: memory.Poison, Place: here})
		m.undefined.operands[id], g.hasGivenPoison = operands, true
		m.setUndefined(in, 0, 1, memory.Undefined{Mask: mask, Cause: id})
	}
}

// watchFeedback takes poison for used once it has come back many times to the instruction that gave it.
// A checksum is often printed only at the end, and would slow the whole run until then.
func (m *Machine) watchFeedback(result memory.Undefined) {
	const maxFeedbacks = 1000
	if g := m.guardOf(m.fiber.at.in); result.Mask != 0 && m.isPoison(result) {
		g.feedbacks++
		if g.feedbacks%maxFeedbacks == 0 {
			m.decide(result, ending.Feedback)
		}
	}
}

// convertAtLimit serves a checked F64ToInt whose number is not strictly within its limits.
func (m *Machine) convertAtLimit(code *instr) {
	if math.Trunc(f64(m.fiber.at.r[code.B])) != -f64(code.X) {
		m.givePoison(code)
		return
	}
	code = m.standIn(code)
	*code = code.Unchecked()
	m.step(code)
}
