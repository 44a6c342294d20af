// Package diagnose puts the state of a machine into words: why a run has ended, where it
// stands, what an object is called, and which blocks have leaked.
//
// The engine deals in facts, such as a pointer, a site in the bytecode and the record of an object.
// This package adds the names and lines of the source, and a hint at the likely cause.
// Its results are plain Go values that outlive the machine, and package vm exports their types.
package diagnose

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// A Describer describes one machine, and changes nothing in it.
type Describer struct {
	// IsWholeProgram says that the run goes from start-up to exit, and not by calls from Go.
	IsWholeProgram bool
	// ShowPosition gives the place to show for one in the IR. By default it is the same.
	ShowPosition func(ir.Pos) ir.Pos

	machine *machine.Machine
	program *machine.Program
	space   *memory.Memory
	locals  map[*ir.Function]map[ir.Value]debuginfo.Variable // a cache of debuginfo.Locals
}

// New returns a describer of a machine.
func New(m *machine.Machine) *Describer {
	return &Describer{
		ShowPosition: func(pos ir.Pos) ir.Pos { return pos },
		machine:      m,
		program:      m.Program,
		space:        &m.Memory,
		locals:       map[*ir.Function]map[ir.Value]debuginfo.Variable{},
	}
}

// Explain returns the error for an ending, with the stack as it stands now.
// Work that has returned, or has been abandoned, has none.
func (d *Describer) Explain(end ending.Ending) error {
	switch end := end.(type) {
	case ending.Race:
		return d.explainRace(end)
	case ending.Deadlock:
		return d.explainDeadlock(end)
	}
	err := d.explainInThread(end)
	if fault, isFault := err.(*Fault); isFault { //nolint:errorlint // one that is wrapped has its note already
		running := d.machine.Process.Threads.Running
		fault.Notes = append(fault.Notes, d.noteOnOrigin(running.Number, "this is "+running.String()+", which")...)
	}
	return err
}

// explainInThread is for an ending that concerns only the running thread.
func (d *Describer) explainInThread(end ending.Ending) error {
	switch end := end.(type) {
	case nil, ending.Abandoned:
		return nil
	case ending.Exit:
		return &ExitError{Status: end.Status}
	case ending.Killed:
		return d.explainKilled(end)
	case ending.BadAccess:
		return d.explainAccess(end.Violation)
	case ending.UndefinedUse:
		return d.explainUse(end)
	case ending.Fault:
		return d.explainFault(end)
	case ending.Misuse:
		return d.explainMisuse(end)
	case ending.Unsupported:
		return d.unsupported(end.Message)
	case ending.Missing:
		return d.blameForMissing(end.Global, d.explainMissing(end.Global))
	case ending.OutOfSteps:
		message := fmt.Sprintf("the program reached the limit of %d steps", end.Limit)
		return &LimitError{Message: message, Stack: d.stack()}
	case ending.OutOfOutput:
		message := "the program's output went past the limit of " + spell.Count(end.Limit, "byte")
		return &LimitError{Message: message, Stack: d.stack()}
	case ending.Cancelled:
		return &LimitError{Message: end.Cause.Error(), Stack: d.stack(), cause: end.Cause}
	case ending.BadAllocator:
		message := fmt.Sprintf("the allocator %q has a bug: %s", end.Name, end.Message)
		return &AllocatorError{Message: message, Stack: d.stack()}
	case ending.FailedExternal:
		return d.explainExternal(end)
	case ending.Bug:
		return blameIrrun(end, d.stack())
	}
	return blameIrrun(ending.Bug{Value: fmt.Sprintf("%T has no wording", end), Site: "diagnose"}, d.stack())
}

// explainAccess tells the program's own mistakes from accesses that fail only because irrun lacks something.
func (d *Describer) explainAccess(v *memory.Violation) error {
	if global := d.missingGlobal(v.Object); global != nil {
		return d.blameForMissing(global, d.explainMissing(global))
	}
	if v.Action == memory.Calling && v.Page != nil && v.Page.State&memory.Executable != 0 {
		return d.unsupported("the program calls machine code that it has made, and irrun runs none")
	}
	if what, isAbsent := d.absentObject(v.Object); isAbsent {
		return d.unsupported("the program uses " + what + ", which irrun does not have")
	}
	return d.explainViolation(v)
}

func (d *Describer) unsupported(message string) error {
	return &UnsupportedError{Message: message, Stack: d.stack()}
}

// explainExternal hands on the error of an external further in, which has the whole stack already.
func (d *Describer) explainExternal(failure ending.FailedExternal) error {
	if inner, ok := failure.Cause.(*ExternalError); ok { //nolint:errorlint // one that is wrapped says more
		return inner
	}
	message := fmt.Sprintf("the external %s failed: %v", ir.Describe(failure.Declaration), failure.Cause)
	return &ExternalError{Message: message, Stack: d.stack(), cause: failure.Cause}
}
