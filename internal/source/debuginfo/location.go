package debuginfo

import (
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"slices"

	"github.com/irrun/irrun/ir"
)

// A Location is a place in a source file. Whatever is unknown is left zero.
type Location struct {
	Function    string // as in the source, without namespace or class
	LinkageName string // the mangled name, where there is one
	File        string // may be relative to Directory
	Directory   string
	MD5         string // of the file as the compiler read it, in hexadecimal
	Line        int
	Column      int
}

// Locations returns where an instruction comes from, then each call that it was
// inlined through, innermost first. It returns nil without debug info.
func Locations(in *ir.Instruction) []Location {
	var locations []Location
	scopesLeft := 4 * longestChain // for all the calls together
	for node := range chain(in.Location(), "inlinedAt") {
		if node.Kind() != "DILocation" || scopesLeft < 0 {
			break
		}
		around := surroundingsOf(node)
		locations = append(locations, around.locate(node))
		scopesLeft -= around.depth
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

// subprogramOfBody finds a function's subprogram from the first of its instructions that has a location.
// It serves LLVM 3.7, whose functions do not name their subprograms.
func subprogramOfBody(f *ir.Function) *ir.Node {
	for in := range f.Instructions() {
		var outermost *ir.Node
		for node := range chain(in.Location(), "inlinedAt") {
			outermost = node
		}
		if outermost != nil {
			return surroundingsOf(outermost).subprogram
		}
	}
	return nil
}

// surroundings are the nearest subprogram and file among a node and its scopes. Either may be nil.
type surroundings struct {
	subprogram, file *ir.Node
	depth            int // how many nodes the search for them visited
}

func surroundingsOf(node *ir.Node) (around surroundings) {
	for scope := range chain(node, "scope") {
		around.file = cmp.Or(around.file, child(scope, "file"))
		switch scope.Kind() {
		case "DISubprogram":
			around.subprogram = cmp.Or(around.subprogram, scope)
		case "DIFile":
			around.file = cmp.Or(around.file, scope)
		}
		around.depth++
		if around.subprogram != nil && around.file != nil {
			break
		}
	}
	return around
}

// locate describes any node that has a line and a scope.
func locate(node *ir.Node) Location { return surroundingsOf(node).locate(node) }

func (s surroundings) locate(node *ir.Node) Location {
	declaration := child(s.subprogram, "declaration")
	return Location{
		Function:    cmp.Or(nameOf(s.subprogram), nameOf(declaration)),
		LinkageName: cmp.Or(text(s.subprogram, "linkageName"), text(declaration, "linkageName")),
		File:        text(s.file, "filename"),
		Directory:   text(s.file, "directory"),
		MD5:         md5Of(s.file),
		Line:        int(unsigned(node, "line")),
		Column:      int(unsigned(node, "column")),
	}
}

// md5Of tells that kind of checksum from the others by its length.
func md5Of(file *ir.Node) string {
	if checksum := text(file, "checksum"); len(checksum) == hex.EncodedLen(md5.Size) {
		return checksum
	}
	return ""
}

// NextLocated finds a source line for an instruction that clang gives none, such as an alloca.
// It returns the first instruction from there on in the block that has a location, or else the one given.
func NextLocated(in *ir.Instruction) *ir.Instruction {
	if in.Location() != nil {
		return in
	}
	block := in.Block()
	hasDebugInfo := block.Terminator().Location() != nil || block.Function().Attachments().Find("dbg") != nil
	if !hasDebugInfo {
		return in // a vain search for each instruction would be quadratic in a long block
	}
	code := block.Instructions()
	for _, later := range code[slices.Index(code, in):] {
		if later.Location() != nil {
			return later
		}
	}
	return in
}
