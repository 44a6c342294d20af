// Package vm runs LLVM IR with every memory access checked.
//
// [Compile] a module once, then [Program.Run] it as often as you like, from any
// number of goroutines. By default a program reaches nothing of the host's: no
// files, no environment and no real clock.
//
// A run that does not end by itself gives a [*Fault], a [*SignalError], a
// [*LimitError], an [*UnsupportedError] or an [*AllocatorError]. Each has the stack
// at that moment. No panic crosses this API: a bug in irrun is an [*InternalError].
//
// To call functions one by one, and keep the program's memory between the calls,
// make a [Machine]. The program calls Go through [CompileOptions.Externals].
//
// # Lifetimes
//
// A [Program] holds only Go memory, and needs no closing. It keeps its module,
// which must not change, with one exception: the body of a function may be deleted,
// while no machine of the program is in use. A function is compiled at its first
// call, or when a machine gives a handle to it. From then on it runs on every machine
// without its body, and its faults have their stacks. To call one that lost its body
// before that is an [*UnsupportedError]. A new body has no effect on the program.
//
// A [Machine] holds memory outside Go's heap, which only [Machine.Close] gives back.
// It survives every error of a call. Once it is closed, its methods give [ErrClosed].
//
// A [Function] is good until it is released or its machine is closed, and then gives
// [ErrReleased] or [ErrClosed]. It need not be released.
//
// Machine code belongs to the machine that has made it, and goes when that is closed. A function's goes sooner if
// its last handle is released, or its body is deleted. Its calls go on in the interpreter until it is hot again.
//
// A [Pointer] belongs to the machine that gave it, and is good for as long as its object
// lives. Bytes, strings, errors and reports are copies, and outlive the machine.
package vm

import (
	"fmt"
	"io"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/ir"
)

// CompileOptions adjusts how a module is compiled. The zero value is the default.
type CompileOptions struct {
	// Unoptimized keeps every alloca in memory and gives every instruction its own
	// bytecode. Programs give the same results, and take more time, steps and stack.
	Unoptimized bool
	// Externals supplies functions that the module declares, by name, in preference to
	// irrun's library. One that the module defines, or does not mention, is left unused.
	Externals map[string]External
}

// A Program is a module that is ready to run.
type Program struct {
	compiled *machine.Program
}

// Compile verifies and lays out a module, which must not change afterwards, except as the package comment
// allows. Mistakes in it come back as an [ir.ErrorList].
func Compile(module *ir.Module, options CompileOptions) (program *Program, err error) {
	defer diagnose.CatchBug(&err)
	if err := ir.Verify(module); err != nil {
		return nil, err
	}
	image, err := link.New(module, lib.Catalog{})
	if err != nil {
		return nil, outcome.Mark(outcome.Unsupported, err) // the module is valid
	}
	if err := bindExternals(image, options.Externals); err != nil {
		return nil, err
	}
	mode := compile.Optimized
	if options.Unoptimized {
		mode = compile.Plain
	}
	return &Program{machine.NewProgram(image, mode)}, nil
}

// Dump writes the bytecode of every function, for people to read. The format may change.
func (p *Program) Dump(w io.Writer) error { return p.dump(w, p.compiled.Listing) }

// DumpNative is Dump with the machine code that this computer would first run for each instruction.
func (p *Program) DumpNative(w io.Writer) error { return p.dump(w, p.compiled.NativeListing) }

func (p *Program) dump(w io.Writer, list func(*ir.Function) string) (err error) {
	defer diagnose.CatchBug(&err)
	separator := ""
	for _, symbol := range p.compiled.Symbols {
		if function, ok := symbol.Global.(*ir.Function); ok && symbol.Binding == link.Defined {
			if _, err := fmt.Fprint(w, separator, list(function)); err != nil {
				return err
			}
			separator = "\n"
		}
	}
	return nil
}
