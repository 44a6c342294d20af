// Package object reads and writes the files that irrun cc makes: objects, shared libraries and programs.
// Each holds the IR of some sources. Users keep these files, so every format that docs/building.md
// has ever recorded must stay readable.
package object

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// A Kind is what a file is for, as its heading names it.
type Kind string

// The kinds.
const (
	Relocatable Kind = "object"
	Shared      Kind = "library"
	Program     Kind = "program"
)

// A File is an object, a shared library or a program.
type File struct {
	Kind Kind `json:"-"`
	Part
	// Libraries are the shared libraries that it needs, with those that they need, in the order of search.
	Libraries []Library `json:"libraries,omitempty"`
}

// A Part is the units that are linked with each other by the static rules.
type Part struct {
	Units []*Unit `json:"units"`
	// These two concern only a shared library. See [ir.SharedLibrary].
	Hidden     []string `json:"hidden,omitempty"`
	IsSymbolic bool     `json:"symbolic,omitempty"`
}

// A Library is a copy of a shared library, and where that was found.
type Library struct {
	// Path is absolute. In a stored file it is relative to that file's folder, so that a build can be moved.
	Path string `json:"path"`
	Part
}

// Parts returns the file's own part, and then those of its libraries.
func (f *File) Parts() []Part {
	parts := []Part{f.Part}
	for _, library := range f.Libraries {
		parts = append(parts, library.Part)
	}
	return parts
}

// AllUnits returns the units of all the parts, in order.
func (f *File) AllUnits() (units []*Unit) {
	for _, part := range f.Parts() {
		units = append(units, part.Units...)
	}
	return units
}

// AddLibraries adds those that the file does not have yet.
func (f *File) AddLibraries(libraries ...Library) {
	for _, library := range libraries {
		if !slices.ContainsFunc(f.Libraries, func(known Library) bool { return known.Path == library.Path }) {
			f.Libraries = append(f.Libraries, library)
		}
	}
}

// A Unit is the IR of one source. Its symbols are listed so that an archive can be searched without parsing it.
type Unit struct {
	Name    string   `json:"name"` // of the source, as the compiler was given it
	Defines []string `json:"defines"`
	Needs   []string `json:"needs"` // but not weak references, which take nothing from an archive

	module *ir.Module // nil until a stored unit is parsed
	stored *storedUnit
}

// UnitOf makes a unit of a module that has just been parsed. The unit holds its text, and so misses later edits.
func UnitOf(name string, module *ir.Module) *Unit {
	unit := &Unit{Name: name, Defines: []string{}, Needs: []string{}, module: module}
	for _, global := range module.Globals() {
		switch linkage := global.Linkage(); {
		case strings.HasPrefix(global.Name(), "llvm."), linkage == ir.Private, linkage == ir.Internal:
		case linkage == ir.ExternWeak:
		case !global.IsDeclaration() && linkage != ir.AvailableExternally:
			unit.Defines = append(unit.Defines, global.Name())
		case global.IsUsed():
			unit.Needs = append(unit.Needs, global.Name())
		}
	}
	return unit
}

// Module returns the unit's IR, which is still to be verified. Each call returns the same module.
func (u *Unit) Module() (*ir.Module, error) {
	if u.module != nil {
		return u.module, nil
	}
	text, err := u.stored.text()
	if err != nil {
		return nil, err
	}
	u.module, err = ir.Parse(u.Name+" (as IR)", text)
	return u.module, err
}
