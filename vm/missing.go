package vm

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/boehm"
	"github.com/irrun/irrun/internal/lib/libc/standard"
	"github.com/irrun/irrun/ir"
)

func (r *run) absentObject(object *memory.Object) (what string, isAbsent bool) {
	if object == nil {
		return "", false
	}
	return r.Process.AbsentAt(object.First)
}

func (r *run) missingGlobal(object *memory.Object) ir.Global {
	if object == nil || object.Region != memory.Global || r.Program.Symbols[object.Origin].Binding != link.Missing {
		return nil
	}
	return r.Program.Symbols[object.Origin].Global
}

func (r *run) explainMissing(global ir.Global) error {
	return &UnsupportedError{describeGlobal(global) + " " + r.whyMissing(global.Name()), r.stack()}
}

// whyMissing tells a gap in irrun from a mistake in the program or in its list of files.
func (r *run) whyMissing(name string) string {
	const gap = ", which irrun lacks; the program may well be correct"
	reason := cmp.Or(itanium.ExplainAbsence(name, r.Program.Target), boehm.ExplainAbsence(name), compile.ExplainAbsence(name))
	if reason != "" {
		return reason
	}
	switch inC := r.Program.Target.LibraryName(name); {
	case standard.Has(inC):
		return "is a part of the C library" + gap
	case standard.IsReserved(inC) && !link.IsSectionEdge(name):
		return "is a part of the C library or of the compiler's runtime" + gap
	}
	return "is not defined, in the program or in irrun's library" + (&Program{r.Program}).suggestFunction(name)
}
