// Package linker does for objects that hold IR what ld does for native ones. It finds libraries, takes from each
// archive the members that are needed, and looks for symbols that nothing defines. Package ir joins the modules.
package linker

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/internal/toolchain/object"
	"github.com/irrun/irrun/ir"
)

// Options are the linker's flags that apply to a whole link.
type Options struct {
	Kind          object.Kind
	Wanted        []string // -u: symbols to take from archives, though nothing needs them
	Wrapped       []string // --wrap
	VersionScript string
	IsSymbolic    bool // -Bsymbolic
	DropsUnused   bool // --gc-sections: what the program cannot reach may need what nothing defines
	// By default a program may have no undefined symbol, and a shared library any.
	AllowsUndefined, RefusesUndefined bool
}

// Gather returns the file that some inputs make. Its units are not yet linked with each other.
func Gather(inputs []Input, options Options) (*object.File, error) {
	for _, input := range inputs {
		if err := input.wrap(options.Wrapped); err != nil {
			return nil, err
		}
	}
	file := choose(inputs, options)
	if file.Kind == object.Relocatable && file.Libraries != nil {
		return nil, fmt.Errorf("%s is a shared library, which -r cannot put in an object", file.Libraries[0].Path)
	}
	if file.Units == nil {
		return nil, outcome.Errorf(outcome.CompileError,
			"nothing is linked into the %s; name its sources or objects", file.Kind)
	}
	if file.Kind != object.Shared {
		return file, nil
	}
	file.IsSymbolic = options.IsSymbolic
	if options.VersionScript == "" {
		return file, nil
	}
	script, err := readVersionScript(options.VersionScript)
	if err != nil {
		return nil, err
	}
	file.Hidden = script.hiddenIn(file.Units)
	return file, nil
}

// Join links a file's units, which must have been parsed and verified, and cannot be used afterwards.
func Join(file *object.File) (*ir.Module, error) {
	var parts []ir.SharedLibrary
	for _, part := range file.Parts() {
		var modules []*ir.Module
		var names []string
		for _, unit := range part.Units {
			module, err := unit.Module()
			if err != nil {
				return nil, err
			}
			modules, names = append(modules, module), append(names, unit.Name)
		}
		linked, err := ir.Link(modules...)
		if err != nil {
			return nil, outcome.Mark(outcome.CompileError, diagnose.ExplainLinkError(err, modules, names))
		}
		parts = append(parts, ir.SharedLibrary{Module: linked, Hidden: part.Hidden, IsSymbolic: part.IsSymbolic})
	}
	whole, err := ir.LinkShared(parts[0].Module, parts[1:]...)
	return whole, outcome.Mark(outcome.CompileError, err)
}

func defines(file *object.File, name string) bool {
	return slices.ContainsFunc(file.Units, func(unit *object.Unit) bool { return slices.Contains(unit.Defines, name) })
}
