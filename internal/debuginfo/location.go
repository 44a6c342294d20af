package debuginfo

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/ir"
)

// A Location is a place in a source file. Whatever is unknown is left zero.
type Location struct {
	Function    string // as in the source, without namespace or class
	LinkageName string // the mangled name, where there is one
	File        string // may be relative to Directory
	Directory   string
	Line        int
	Column      int
}

// Locations returns where an instruction comes from, then each call that it was
// inlined through, innermost first. It returns nil without debug info.
func Locations(in *ir.Instruction) []Location {
	var locations []Location
	for node := range chain(in.Location(), "inlinedAt") {
		if node.Kind() != "DILocation" {
			break
		}
		locations = append(locations, locate(node))
	}
	return locations
}

// OfFunction returns where a function is defined.
func OfFunction(f *ir.Function) (Location, bool) {
	subprogram := f.Attachments().Find("dbg")
	if subprogram == nil {
		subprogram = subprogramOfBody(f)
	}
	if subprogram.Kind() != "DISubprogram" {
		return Location{}, false
	}
	return locate(subprogram), true
}

// subprogramOfBody serves LLVM 3.7, whose functions do not name their subprograms.
func subprogramOfBody(f *ir.Function) *ir.Node {
	for in := range instructions(f) {
		var outermost *ir.Node
		for node := range chain(in.Location(), "inlinedAt") {
			outermost = node
		}
		if outermost != nil {
			return enclosingSubprogram(outermost)
		}
	}
	return nil
}

// locate describes any node that has a line and a scope.
func locate(node *ir.Node) Location {
	subprogram, file := enclosingSubprogram(node), enclosingFile(node)
	declaration := child(subprogram, "declaration")
	return Location{
		Function:    cmp.Or(text(subprogram, "name"), text(declaration, "name")),
		LinkageName: cmp.Or(text(subprogram, "linkageName"), text(declaration, "linkageName")),
		File:        text(file, "filename"),
		Directory:   text(file, "directory"),
		Line:        int(unsigned(node, "line")),
		Column:      int(unsigned(node, "column")),
	}
}

func enclosingSubprogram(node *ir.Node) *ir.Node {
	for scope := range chain(node, "scope") {
		if scope.Kind() == "DISubprogram" {
			return scope
		}
	}
	return nil
}

func enclosingFile(node *ir.Node) *ir.Node {
	for scope := range chain(node, "scope") {
		if scope.Kind() == "DIFile" {
			return scope
		}
		if file := child(scope, "file"); file != nil {
			return file
		}
	}
	return nil
}

// NextLocated finds a source line for an instruction that clang gives none, such as an alloca.
func NextLocated(in *ir.Instruction) *ir.Instruction {
	code := in.Block().Instructions()
	for _, later := range code[slices.Index(code, in):] {
		if later.Location() != nil {
			return later
		}
	}
	return in
}
