package debug

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A Place returns the instructions of a function before which to stop: one for each inlined copy of the code.
// It is asked anew for each function, so it outlasts their redefinition.
type Place func(*inspector.View, *ir.Function) []*ir.Instruction

// startsIn returns the first instruction of each inlined copy of some code. For an instruction of that code, depthOf
// returns which of its frames is the code's, counting from the innermost. For any other it returns a negative number.
func startsIn(function *ir.Function, depthOf func(*ir.Instruction) int) (starts []*ir.Instruction) {
	seen := map[*ir.Node]bool{}
	for in := range function.Instructions() {
		depth := depthOf(in)
		if depth < 0 {
			continue
		}
		if call := inlinedAt(in, depth); !seen[call] {
			seen[call] = true
			starts = append(starts, in)
		}
	}
	return starts
}

// inlinedAt returns the call that one of an instruction's frames replaced, or nil for the function's own.
func inlinedAt(in *ir.Instruction, depth int) *ir.Node {
	location := in.Location()
	for range depth + 1 {
		location, _ = location.Field("inlinedAt").(*ir.Node)
	}
	return location
}

// InFunction is the start of each function that has a name, in the IR or in the source,
// with or without its class or namespace. It lies past the code that sets up the parameters.
func InFunction(name string) Place {
	isNamed := func(frame vm.Frame) bool {
		return frame.Function == name || strings.HasSuffix(frame.Function, "::"+name)
	}
	return func(view *inspector.View, function *ir.Function) []*ir.Instruction {
		copies := startsIn(function, func(in *ir.Instruction) int {
			if inlinedAt(in, 0) == nil || IsLifetimeMarker(in) {
				return -1
			}
			frames := view.FramesOf(in)
			inlined := frames[:len(frames)-1]
			return slices.IndexFunc(inlined, isNamed)
		})
		start := pastPrologue(function)
		if frames := view.FramesOf(start); function.Name() == name || isNamed(frames[len(frames)-1]) {
			return slices.Insert(copies, 0, start)
		}
		return copies
	}
}

func pastPrologue(function *ir.Function) *ir.Instruction {
	for in := range function.Instructions() {
		if in.Location() != nil && !IsLifetimeMarker(in) {
			return in
		}
	}
	return function.Blocks()[0].Instructions()[0]
}

// isFile reports whether a name is a file's, or the end of its path.
func isFile(name, path string) bool {
	return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+strings.TrimPrefix(filepath.ToSlash(name), "/"))
}

// AtLine is the start of a line of a source file, or of an IR file that has no debug info.
func AtLine(file string, number int) Place {
	return func(view *inspector.View, function *ir.Function) []*ir.Instruction {
		return startsIn(function, func(in *ir.Instruction) int {
			if at := lineOf(view, in); at.number != number || !isFile(file, at.file) {
				return -1
			}
			return slices.IndexFunc(view.FramesOf(in), func(frame vm.Frame) bool { return !frame.Library })
		})
	}
}

// AtIRLine is a line of an IR file, whatever debug info it has.
func AtIRLine(file string, number int) Place {
	return func(_ *inspector.View, function *ir.Function) []*ir.Instruction {
		for in := range function.Instructions() {
			if int(in.Pos().Line) == number && isFile(file, in.Pos().Source.Name) {
				return []*ir.Instruction{in}
			}
		}
		return nil
	}
}

// Find returns the instructions that a place stands for.
func (at Place) Find(view *inspector.View) (found []*ir.Instruction) {
	for global := range view.Globals() {
		if function, ok := global.(*ir.Function); ok {
			found = append(found, at(view, function)...)
		}
	}
	return found
}
