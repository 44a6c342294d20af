package diagnose

import (
	"cmp"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// A Stack is a chain of calls, innermost first, inlined ones included.
type Stack []Frame

// A Frame is a function, and the place in it.
type Frame struct {
	// Function is the name as people write it.
	Function string
	// File, Line and Column are in the source where there is debug info, and else in the IR.
	// A function of irrun's library has none. File may be relative to Directory.
	File         string
	Directory    string
	Line, Column int
	// MD5 is the checksum of File as it was compiled, in hexadecimal, if the debug info has one.
	MD5 string
	// IR is where the instruction stands in the module.
	IR ir.Pos
	// Library is set for irrun's library, and for code from system headers and standard libraries.
	Library bool
	// Omitted counts the calls left out between this frame and the next, in a very deep stack.
	Omitted int
}

// Lead returns the frame to point at: the innermost that is the program's own, or else that has a file.
func (s Stack) Lead() (Frame, bool) {
	for _, suits := range []func(Frame) bool{
		func(f Frame) bool { return !f.Library },
		func(f Frame) bool { return f.File != "" },
	} {
		if i := slices.IndexFunc(s, suits); i >= 0 {
			return s[i], true
		}
	}
	return Frame{}, false
}

// innermost allows for an empty stack, which is what an access from Go has.
func (s Stack) innermost() Frame {
	if len(s) == 0 {
		return Frame{}
	}
	return s[0]
}

func (s Stack) has(function string) bool {
	return slices.ContainsFunc(s, func(frame Frame) bool { return frame.Function == function })
}

func (s Stack) prefix() string {
	if lead, ok := s.Lead(); ok && lead.File != "" { // built code has no file
		return fmt.Sprintf("%s:%d:%d: ", lead.File, lead.Line, lead.Column)
	}
	return ""
}

// A very deep stack keeps this many calls at each end.
const innermostCalls, outermostCalls = 200, 50

func (d *Describer) stack() Stack {
	stack := d.stackOf(d.machine.Stack())
	if len(stack) == 0 && d.IsWholeProgram { // as when a constructor or an exit handler is no function
		return Stack{{Function: "the code that starts and ends the program", Library: true}}
	}
	return stack
}

// recordedStack returns a stack that the machine has numbered, as it does at each allocation and free.
func (d *Describer) recordedStack(number uint32) Stack { return d.stackOf(d.machine.Recorded(number)) }

// instructionAt returns the program's innermost instruction in a recorded stack, or nil if that is gone.
func (d *Describer) instructionAt(number uint32) *ir.Instruction {
	if calls := d.callersIn(d.machine.Recorded(number)); calls != nil {
		return calls[0]
	}
	return nil
}

// isOnLineOf reports whether a report would quote the same line for two frames.
func (f Frame) isOnLineOf(other Frame) bool { return f.File == other.File && f.Line == other.Line }

func (d *Describer) stackOf(sites iter.Seq[machine.Site]) Stack {
	all := slices.Collect(sites)
	omitted := max(len(all)-innermostCalls-outermostCalls, 0)
	var stack Stack
	for i, site := range all {
		if i < innermostCalls || i >= innermostCalls+omitted {
			stack = append(stack, d.FramesAt(site)...)
		}
		if i == innermostCalls-1 {
			stack[len(stack)-1].Omitted = omitted
		}
	}
	return stack
}

// FramesAt gives a place in the code as reports do: one frame, or several if the front end inlined it.
func (d *Describer) FramesAt(site machine.Site) Stack {
	place := d.machine.Describe(site)
	switch {
	case place.Retired != nil:
		return place.Retired.(Stack)
	case place.Function == nil:
		return Stack{{Function: libraryName(place.Library), Library: true}}
	}
	return d.FramesOf(place.Instruction)
}

// FramesOf is like [Describer.FramesAt], for an instruction.
func (d *Describer) FramesOf(in *ir.Instruction) Stack {
	pos := d.ShowPosition(in.Pos())
	locations := debuginfo.Locations(in)
	if len(locations) == 0 {
		locations = debuginfo.Locations(debuginfo.NextLocated(in))
	}
	if len(locations) == 0 {
		return Stack{frameInIR(in.Block().Function(), pos)}
	}
	stack := make(Stack, len(locations))
	for i, location := range locations {
		stack[i] = frameInSource(location, pos)
	}
	return stack
}

func frameInIR(global ir.Global, pos ir.Pos) Frame {
	name := symbol.Readable(global.Name(), false)
	frame := Frame{Function: name, Line: int(pos.Line), Column: int(pos.Column), IR: pos}
	if pos.Source != nil {
		frame.File = pos.Source.Name
	}
	frame.Library = hasAnyPrefix(strings.TrimPrefix(name, "<"), "std::", "__gnu_cxx::", "core::", "alloc::")
	return frame
}

func frameInSource(location debuginfo.Location, pos ir.Pos) Frame {
	return Frame{
		Function:  symbol.Readable(cmp.Or(location.LinkageName, location.Function), false),
		File:      location.File,
		Directory: location.Directory,
		MD5:       location.MD5,
		Line:      location.Line,
		Column:    location.Column,
		IR:        pos,
		Library:   isLibraryFile(filepath.ToSlash(location.File)) || libraryFolder.MatchString(location.Directory),
	}
}

// libraryFolder matches those whose files have relative names: the crates that Rust's std uses, and Zig's std.
var libraryFolder = regexp.MustCompile(`^/rust/deps/|zig[^/]*/(lib/)?std(/|$)`)

// headerFolders are parts of the paths of the system's headers. The last three are those that zig cc brings.
var headerFolders = []string{
	"/include/c++/", "usr/include/", "/lib/clang/", "-linux-gnu/c++/",
	"/libcxx/include/", "/libcxxabi/include/", "/libc/include/any-",
}

// isLibraryFile holds for the system's headers, and for the source of Rust's standard library.
func isLibraryFile(path string) bool {
	isIn := func(folder string) bool { return strings.Contains(path, folder) }
	return slices.ContainsFunc(headerFolders, isIn) || hasAnyPrefix(path, "/rustc/", "library/", "/rust/deps/")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// libraryName is symbol.Readable for the library, which lists most C++ functions by their whole declarations.
func libraryName(name string) string {
	if operator, _, isCall := strings.Cut(name, "operator()"); isCall {
		return operator + "operator()"
	}
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "(anonymous namespace)::", ""), "(")
	return symbol.Readable(name, false)
}
