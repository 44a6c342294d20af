package diagnose

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/boehm"
	"github.com/irrun/irrun/internal/lib/libc/standard"
	"github.com/irrun/irrun/ir"
)

func (d *Describer) absentObject(object *memory.Object) (what string, isAbsent bool) {
	if object == nil {
		return "", false
	}
	return d.machine.Process.AbsentAt(object.First)
}

func (d *Describer) missingGlobal(object *memory.Object) ir.Global {
	if object == nil || object.Region != memory.Global || d.program.Symbols[object.Origin].Binding != link.Missing {
		return nil
	}
	return d.program.Symbols[object.Origin].Global
}

const undefined = "is not defined, in the program or in irrun's library"

func (d *Describer) explainMissing(global ir.Global) error {
	if isFromRustCrate(global) {
		return d.explainMissingCrate(global)
	}
	reason := gapBehind(global.Name(), d.program.Target)
	switch {
	case reason == "" && d.isInSource():
		return d.explainUndefined(global)
	case reason == "":
		reason = undefined + SuggestFunction(d.program.Image, global.Name())
	}
	return d.unsupported(describeGlobal(global) + " " + reason)
}

// IsGap reports whether a name that nothing defines is one that a native program would get from the system.
func IsGap(name string, target *abi.Target) bool { return gapBehind(name, target) != "" }

// gapBehind says what irrun lacks. It returns "" if the mistake is in the program, or in its list of files.
func gapBehind(name string, target *abi.Target) string {
	const gap = ", which irrun lacks; the program may well be correct"
	reason := cmp.Or(
		itanium.ExplainAbsence(name, target), boehm.ExplainAbsence(name), compile.ExplainAbsence(name),
	)
	if reason != "" {
		return reason
	}
	switch inC := target.LibraryName(name); {
	case standard.Has(inC):
		return "is a part of the C library" + gap
	case standard.IsReserved(inC) && !link.IsSectionEdge(name):
		return "is a part of the C library or of the compiler's runtime" + gap
	}
	return ""
}
