package machine

import (
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/ir"
)

// This file has the checks for broken promises that need to see the calls in progress. Package compile has the rest.

// instructionOf returns the IR at which a frame stands, or nil for a bridge and for IR that has been deleted.
func (m *Machine) instructionOf(f frame) *ir.Instruction {
	if m.isBridge(f) {
		return nil
	}
	source, _ := m.sourceAt(m.siteOf(f))
	if m.Program.HasLostBody(source.Instruction.Block().Function()) {
		return nil
	}
	return source.Instruction
}

// A pairing is a call and a function that it has reached.
type pairing struct {
	call   *ir.Instruction
	callee *bytecode.Function
}

// checkAgreement compares the current call with a callee whose signature is not the same.
func (m *Machine) checkAgreement(callee *bytecode.Function, passed *abi.Signature) {
	if m.LevelOf(fault.ForBrokenPromise) == fault.Allow || callee.SignatureNumber == math.MaxUint16 {
		return // a function that was refused has no signature
	}
	call := m.instructionOf(m.fiber.innermostFrame())
	if call == nil || !call.IsCall() {
		return
	}
	if m.warnings.disagreements == nil {
		m.warnings.disagreements = map[pairing]ending.Ending{}
	}
	known, pair := m.warnings.disagreements, pairing{call, callee}
	if known[pair] == nil {
		mistake, found := m.Program.compiler.Disagreement(call, passed, callee.IR, callee.Signature)
		if !found {
			return
		}
		mistake.Kind = fault.BrokenPromise
		known[pair] = mistake
	}
	m.raiseAt(call, fault.ForBrokenPromise, known[pair])
}

// Looking for a loan is slow, and the access may be in a hot loop or deep in a recursion.
const (
	maxLoanLooks = 1 << 12 // at one access, which is then left alone
	maxLoanDepth = 16      // calls through which a pointer is followed
)

// checkLoan serves an access through a parameter. It follows the pointer back through the calls in
// progress, to see whether a tail call has lent it. See compile/loans.go.
func (m *Machine) checkLoan(mark *instr, param int) {
	if m.warnings.loanLooks == nil {
		m.warnings.loanLooks = map[*instr]int{}
	}
	m.warnings.loanLooks[mark]++
	if m.warnings.loanLooks[mark] >= maxLoanLooks {
		m.noteChange(mark)
		mark.Y = math.MaxUint64 // every value passes; the code is this machine's own copy
	}
	f := m.fiber.innermostFrame()
	for range maxLoanDepth {
		callee := m.functionAround(m.indexOf(f.in)).body.IR
		f = m.callerOf(f)
		call := m.instructionOf(f)
		if param < 0 || call == nil || !call.IsCall() || call.Callee() != callee {
			return
		}
		alloca, passedOn := compile.Lent(call, param)
		if alloca != nil {
			m.blame(f, fault.ForBrokenPromise, compile.BrokenLoan(call, alloca))
			return
		}
		param = slices.Index(call.Block().Function().Params(), passedOn)
	}
}

// blame raises a mistake where a frame stands. That must be within the current level of nesting.
func (m *Machine) blame(f frame, check fault.Check, mistake ending.Fault) {
	mistake.Kind = check.Kind()
	at := m.fiber.at
	m.goTo(f.in, f.r)
	m.Raise(check, mistake)
	m.goTo(at.in, at.r)
}

// reachUnreachable ends the run, and names a false noreturn if that is how the program got here.
func (m *Machine) reachUnreachable() {
	mistake := ending.Fault{Kind: fault.Unreachable, Message: "the program reached an unreachable instruction"}
	const consequence = "; native code would run on into whatever comes next"
	if in := m.instructionOf(m.fiber.innermostFrame()); in != nil && in.Op() == ir.Unreachable {
		function := in.Block().Function()
		if call := lastCallIn(in.Block()); call != nil && compile.IsNoReturn(call) {
			mistake.Hint = compile.NameOf(call.Callee()) + " has returned, but it is marked noreturn" + consequence
		} else if function.Attributes().Function.Has("noreturn") {
			mistake.Hint = compile.NameOf(function) + " is marked noreturn, but may have reached its end" + consequence
		}
	}
	panic(mistake)
}

// lastCallIn returns the call that comes just before a block's terminator, or nil. It may be an invoke that leads here.
func lastCallIn(block *ir.Block) *ir.Instruction {
	var before *ir.Instruction
	if code := block.Instructions(); len(code) > 1 {
		before = code[len(code)-2]
	} else if predecessors := block.Predecessors(); len(predecessors) == 1 {
		before = predecessors[0].Terminator()
	}
	if before == nil || !before.IsCall() {
		return nil
	}
	return before
}
