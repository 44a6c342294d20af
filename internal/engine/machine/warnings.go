package machine

import (
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/ir"
)

// A WarningHook describes a mistake as the machine stands, and returns what counts another at the same place.
type WarningHook func(mistake ending.Ending) (repeat func())

type warningTable struct {
	levels  fault.Levels
	hook    WarningHook
	repeats map[warningPlace]func()
	keyed   map[uint64]func() // those of [Machine.RaiseOnce]
	// disagreements spares a hot loop the wording of each.
	disagreements map[pairing]ending.Ending
	// loanLooks counts the calls of [Machine.checkLoan] for each access.
	loanLooks map[*instr]int
}

type warningPlace struct {
	check       fault.Check
	instruction *ir.Instruction
}

// OnWarning sets the hook. Without one, warnings are dropped.
func (m *Machine) OnWarning(hook WarningHook) { m.warnings.hook = hook }

// LevelOf says what comes of a check's mistakes.
func (m *Machine) LevelOf(check fault.Check) fault.Level { return m.warnings.levels.Of(check) }

// Raise does what the user has chosen for a mistake that the current instruction makes.
// It returns unless that is a fault.
func (m *Machine) Raise(check fault.Check, mistake ending.Ending) {
	m.raiseAt(m.innermostInstruction(), check, mistake)
}

// RaiseOnce implements [guest.Engine].
func (m *Machine) RaiseOnce(check fault.Check, key uint64, mistake func() ending.Ending) {
	switch table, level := &m.warnings, m.LevelOf(check); {
	case level == fault.Deny:
		panic(mistake())
	case level == fault.Allow, table.hook == nil:
	case table.keyed[key] != nil:
		table.keyed[key]()
	default:
		table.keyed[key] = table.hook(mistake())
	}
}

func (m *Machine) innermostInstruction() *ir.Instruction {
	for site := range m.Stack() {
		if instruction := m.Describe(site).Instruction; instruction != nil {
			return instruction
		}
	}
	return nil
}

func (m *Machine) raiseAt(instruction *ir.Instruction, check fault.Check, mistake ending.Ending) {
	table, place := &m.warnings, warningPlace{check, instruction}
	switch level := m.LevelOf(check); {
	case level == fault.Deny:
		panic(mistake)
	case level == fault.Allow, table.hook == nil:
	case table.repeats[place] != nil:
		table.repeats[place]()
	default:
		if table.repeats == nil {
			table.repeats = map[warningPlace]func(){}
		}
		table.repeats[place] = table.hook(mistake)
	}
}

// failRequirement serves a Require whose value is out of range.
func (m *Machine) failRequirement(in *instr) {
	t := &m.fiber
	body := m.currentBody()
	required := &body.Requirements[in.D]
	param, isLoanMark := compile.BorrowedAt(body, in)
	repeat := m.warnings.repeats[warningPlace{required.Check, m.innermostInstruction()}]
	switch {
	case m.LevelOf(required.Check) == fault.Allow:
	case isLoanMark:
		m.checkLoan(t.at.in, param)
	case repeat != nil: // which spares a hot loop the wording
		repeat()
	default:
		mistake := required.Explain(t.word(t.at.r, in.B), t.word(t.at.r, in.C))
		mistake.Kind = required.Check.Kind()
		m.Raise(required.Check, mistake)
	}
}
