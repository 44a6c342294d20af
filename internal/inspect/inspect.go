// Package inspect has the plain data that package vm and irrun's own debugger and
// tracer exchange. It keeps their dealings out of vm's public API.
package inspect

import (
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// Open takes vm.Options and returns a debug.Machine; both of their packages import this one. Package vm sets it.
var Open func(subject Subject, options any) (machine any, err error)

// A Subject is a verified module to be stepped through.
type Subject struct {
	Module        *ir.Module
	PlainPointers bool
}

// LineName is the name of the function that stands for a typed line.
const LineName = "(top level)"

// A Unit is IR that was typed, within the text that makes it a module.
type Unit struct {
	Typed string
	// Text has Typed, or its like with the same lines and columns, from its second line on.
	Text string
}

// InputName is what messages call typed IR.
const InputName = "<input>"

// A Value is an IR value, in the words that would hold it in memory.
type Value struct {
	Type  *ir.Type
	Words []uint64
}

// A Call is a call in progress.
type Call struct {
	Site        uint32          // names the place, for as long as the call lasts
	Frame       uint32          // the number that its allocas have; a deeper call has a greater one
	Instruction *ir.Instruction // nil in a function of the library's
}

// An Outcome is how a task has ended.
type Outcome struct {
	Err       error          // a fault, or another of vm's errors
	Corpse    memory.Pointer // the dead object that a fault is about, if any
	Culprit   memory.Pointer // the object that a fault is about, dead or alive
	HasExited bool
	Status    int
	Value     Value // of a typed line; it has no type if there is none
}

// A Variable describes a local, a global, a function, or an object of the library's.
type Variable struct {
	Name        string // empty if it has none worth giving
	Kind        string // such as "local of `main`" or "string literal"
	Owner       string // the function of a local
	Line        int    // where it is declared, in the source if there is debug info
	IsOfLibrary bool   // it is declared in a system header
	SourceType  *debuginfo.Type
	Storage     ir.Value // the alloca, byval parameter or global, if there is one
}
