package inspector

import (
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A Subject is a verified module to be stepped through.
type Subject struct {
	Module *ir.Module
}

// A Value is an IR value.
type Value struct {
	Type *ir.Type
	machine.Snapshot
}

// A Call is a call in progress.
type Call struct {
	Site        machine.Site // names the place, for as long as the call lasts
	Fiber       Fiber
	Frame       uint32          // the number that its allocas have; a deeper call of the fiber has a greater one
	Instruction *ir.Instruction // nil in a function of the library's
}

// An Outcome is how a task has ended.
type Outcome struct {
	Err         error          // a fault, or another of vm's errors
	DeadCulprit memory.Pointer // the dead object that a fault is about, if any
	Culprit     memory.Pointer // the object that a fault is about, dead or alive
	Thread      int            // that has met the end, or that a deadlock's report leads with
	HasExited   bool
	Status      int
	Value       Value // of a typed line; it has no type if there is none
}
