package debug

import (
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/ir"
)

// A Place returns the instruction of a function before which to stop, or nil.
// It is asked anew for each function, so it outlasts their redefinition.
type Place func(View, *ir.Function) *ir.Instruction

func firstIn(function *ir.Function, suits func(*ir.Instruction) bool) *ir.Instruction {
	for _, block := range function.Blocks() {
		for _, in := range block.Instructions() {
			if suits(in) {
				return in
			}
		}
	}
	return nil
}

// InFunction is the start of each function that has a name, in the IR or in the source,
// with or without its class or namespace. It lies past the code that sets up the parameters.
func InFunction(name string) Place {
	return func(view View, function *ir.Function) *ir.Instruction {
		first := function.Blocks()[0].Instructions()[0]
		frames := view.FramesOf(first)
		if readable := frames[len(frames)-1].Function; function.Name() != name && readable != name && !strings.HasSuffix(readable, "::"+name) {
			return nil
		}
		if located := firstIn(function, func(in *ir.Instruction) bool { return in.Location() != nil && !IsLifetimeMarker(in) }); located != nil {
			return located
		}
		return first
	}
}

// isFile reports whether a name is a file's, or the end of its path.
func isFile(name, path string) bool {
	return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+strings.TrimPrefix(filepath.ToSlash(name), "/"))
}

// AtLine is the start of a line of a source file, or of an IR file that has no debug info.
func AtLine(file string, number int) Place {
	return func(view View, function *ir.Function) *ir.Instruction {
		return firstIn(function, func(in *ir.Instruction) bool {
			at := lineOf(view, in)
			return at.number == number && isFile(file, at.file)
		})
	}
}

// AtIRLine is a line of an IR file, whatever debug info it has.
func AtIRLine(file string, number int) Place {
	return func(_ View, function *ir.Function) *ir.Instruction {
		return firstIn(function, func(in *ir.Instruction) bool {
			return int(in.Pos().Line) == number && isFile(file, in.Pos().Source.Name)
		})
	}
}

// Find returns the instructions that a place stands for.
func (at Place) Find(view View) (found []*ir.Instruction) {
	for global := range view.Globals() {
		if function, ok := global.(*ir.Function); ok {
			if in := at(view, function); in != nil {
				found = append(found, in)
			}
		}
	}
	return found
}
