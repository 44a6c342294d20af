package cli

import (
	"slices"
	"sync"

	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// invalidIR is the one check that is made while loading, and so is unknown to the machine.
const invalidIR = "invalid-ir"

// verify is [ir.Verify], which mends a use that is not dominated if the flags allow that.
func (inv *invocation) verify(module *ir.Module) error {
	refusal := ir.Verify(module)
	if refusal == nil || inv.flags.Lookup("allow") == nil {
		return refusal
	}
	mended, err := ir.MendDominance(module)
	isTolerated := inv.invalidIR == vm.Allow || inv.invalidIR == vm.Warn
	switch {
	case err != nil && isTolerated:
		return err
	case err != nil:
		return refusal
	case !isTolerated:
		return mendable{mended}
	case inv.invalidIR == vm.Warn:
		for _, mistake := range mended {
			warning := warningOf(module, mistake)
			inv.printer.Warning(warning)
			inv.loadWarnings.add(warning)
		}
	}
	return nil
}

// mendable holds mistakes that --allow=invalid-ir would let pass.
type mendable struct{ ir.ErrorList }

func (m mendable) Unwrap() error { return m.ErrorList }

func (m mendable) Error() string { return m.ErrorList.Error() + "\n" + m.Hint() }

// Hint makes it a [report.Hinter].
func (mendable) Hint() string {
	return "LLVM refuses this too; --allow=invalid-ir runs it, " +
		"and takes such a value to be unwritten on a path that has not computed it"
}

var _ report.Hinter = mendable{}

// A warningList has a lock, since loading that has run out of time is left running.
type warningList struct {
	mutex    sync.Mutex
	warnings []vm.Warning
}

func (l *warningList) add(warning vm.Warning) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.warnings = append(l.warnings, warning)
}

func (l *warningList) followedBy(later []vm.Warning) []vm.Warning {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Concat(l.warnings, later)
}

func warningOf(module *ir.Module, mistake *ir.Error) vm.Warning {
	function := functionAround(module, mistake.Pos)
	stackAt := func(pos ir.Pos) vm.Stack {
		return vm.Stack{{
			Function: function, File: pos.Source.Name, Line: int(pos.Line), Column: int(pos.Column), IR: pos,
		}}
	}
	described := vm.Fault{Kind: invalidIR, Message: mistake.Message, Stack: stackAt(mistake.Pos)}
	for _, note := range mistake.Notes {
		described.Notes = append(described.Notes, vm.Note{Message: note.Message, Stack: stackAt(note.Pos)})
	}
	return vm.Warning{Fault: described, Count: 1}
}

func functionAround(module *ir.Module, pos ir.Pos) (name string) {
	for _, global := range module.Globals() {
		if _, isFunction := global.(*ir.Function); isFunction && global.Pos().Line <= pos.Line {
			name = global.Name()
		}
	}
	return name
}
