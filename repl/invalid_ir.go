package repl

import (
	"errors"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// invalidIR is the one check that is made as IR is typed, and so is unknown to the machine.
const invalidIR = "invalid-ir"

func (s *session) toleratesInvalidIR() bool {
	level := s.options.Machine.Checks[invalidIR]
	return level == vm.Allow || level == vm.Warn
}

// warnOfMended shows the mistakes for which a function would have been refused.
func (s *session) warnOfMended(name string, unit inspector.Unit) {
	unit.MendsDominance = false
	_, refusal := unit.Parse()
	mistakes, _ := errors.AsType[ir.ErrorList](refusal)
	for _, mistake := range mistakes {
		pos := mistake.Pos
		stack := vm.Stack{{
			Function: bare(name), File: pos.Source.Name, Line: int(pos.Line), Column: int(pos.Column), IR: pos,
		}}
		s.err.Warning(vm.Warning{Fault: vm.Fault{Kind: invalidIR, Message: mistake.Message, Stack: stack}, Count: 1})
	}
}
