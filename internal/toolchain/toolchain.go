// Package toolchain turns what users have, such as C source or bitcode, into IR text, with the compilers on PATH.
package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/internal/toolchain/cache"
)

// A Toolchain says how to compile. The zero value finds clang by itself.
type Toolchain struct {
	Compiler  []string     // a command to use in place of clang
	Flags     []string     // for clang; they follow irrun's own, so they can override them
	RustFlags []string     // likewise, for rustc
	Sandbox   *Sandbox     // nil lets the compilers read anything
	Target    Target       // of the IR that C and C++ will be linked with
	Cache     *cache.Cache // nil compiles every time
	// ShowsVariables asks for all that a debugger needs, which is slower. Rust is then unoptimised and has
	// debug info for its variables, as C always is, and each C++ source describes every class that it uses.
	ShowsVariables bool
	// OnWarnings, if set, gets what a compiler has said of a source that it accepted. Each warning has several lines.
	OnWarnings func(warnings []string)
	// OnDependency, if set, gets each file that a compile is about to read, and each that it will miss.
	OnDependency func(path string)

	onMessages func(string) // gets all that clang has said instead
}

// Handles reports whether a file's name marks it as source to compile.
func Handles(path string) bool {
	kind := files.KindByName(path)
	return kind.IsInput() && kind.IsSource()
}

// ToIR returns the IR for a file that [Handles] accepts.
func (t Toolchain) ToIR(ctx context.Context, path string) ([]byte, error) {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		path = "." + string(filepath.Separator) + path // or the compiler would take it for a flag or a response file
	}
	if files.KindByName(path) == files.Rust {
		return t.compileRust(ctx, path)
	}
	return t.compileC(ctx, Source{Path: path, Language: LanguageOf(path)})
}

// LanguageOf returns what -x calls the language of a C or C++ source. It is always named to clang,
// which does not know every ending in both upper and lower case.
func LanguageOf(path string) string {
	if files.KindByName(path) == files.CXX {
		return "c++"
	}
	return "c"
}

// Disassemble returns bitcode as text. It tries each disassembler, since none reads the bitcode of a later version.
func (t Toolchain) Disassemble(ctx context.Context, name string, bitcode []byte) ([]byte, error) {
	commands, err := t.disassemblers(name)
	if err != nil {
		return nil, err
	}
	var firstErr error
	for _, command := range commands {
		text, _, err := job{command: append(command, "-", "-o", "-"), input: bitcode, sandbox: t.Sandbox}.run(ctx)
		if outcome.Of(err) == outcome.Limit {
			return nil, err
		}
		if err == nil && len(command) > 1 { // llvm-dis is run with no flags, so this is clang
			return withTargetOfBitcode(text, bitcode), nil
		}
		if err == nil {
			return text, nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return nil, outcome.Errorf(outcome.Unsupported, "cannot read the bitcode in %s: %w", name, firstErr)
}

// disassemblers returns every llvm-dis that is installed. It returns clang instead if there is none,
// or if the user has named a compiler.
func (t Toolchain) disassemblers(name string) ([][]string, error) {
	var commands [][]string
	if t.Compiler == nil {
		for disassembler := range Installed("llvm-dis") {
			commands = append(commands, []string{disassembler})
		}
	}
	if commands != nil {
		return commands, nil
	}
	clang, err := t.clang("read the bitcode in " + name)
	if err != nil {
		return nil, err
	}
	flags := []string{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-x", "ir"}
	return [][]string{slices.Concat(clang, flags)}, nil
}

const scratchPrefix = "irrun"

// inScratch does some work in a folder that is then removed.
func inScratch(work func(folder string) ([]byte, error)) ([]byte, error) {
	folder, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, outcome.Errorf(outcome.Unsupported, "the compiler needs a temporary folder: %w", err)
	}
	text, err := work(folder)
	return text, errors.Join(err, os.RemoveAll(folder))
}
