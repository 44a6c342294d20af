// Package driver reads a C compiler's command line, for irrun cc. It sorts the words into sources, flags for clang and
// the work of the linker, and runs nothing.
package driver

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
)

// A Command is one use of the compiler.
type Command struct {
	// Forwarded is set if the command makes nothing for irrun to run, as with -E. It has the words for clang.
	Forwarded []string

	Inputs       []Input
	Flags        []string // for clang
	CompilesOnly bool     // -c: each source gives an object
	Link         linker.Options
	// LibraryFolders are those of -L.
	LibraryFolders []string

	output       string
	dependencies dependencies
}

// An Input is a file or a library, in its place among the linker's flags.
type Input struct {
	Path      string // or a library's name, as -l has it
	IsLibrary bool
	Language  string // of a source, as -x names it
	IsStatic  bool   // a library must be an archive
	linker.Position
}

// IsHeader reports whether the input is a header, named as if it were a source.
func (in Input) IsHeader() bool { return strings.HasSuffix(in.Language, "-header") }

// Parse reads the words after "cc", or after "c++".
func Parse(words []string, isCXX bool) (*Command, error) {
	p := parser{isCXX: isCXX, Command: &Command{Link: linker.Options{Kind: object.Program}}}
	for flag := range toolchain.WithValues(words) {
		if err := p.read(flag); err != nil {
			return nil, err
		}
	}
	if p.forward(words) {
		return p.Command, nil
	}
	// gcc takes a header among the sources, and makes nothing of it that is linked.
	p.Inputs = slices.DeleteFunc(p.Inputs, Input.IsHeader)
	if err := p.check(); err != nil {
		return nil, err
	}
	return p.Command, nil
}

// Forward returns the command that hands some words to clang as they are.
func Forward(words []string, isCXX bool) *Command {
	command := &Command{Forwarded: forClang(words, isCXX)}
	for flag := range toolchain.WithValues(words) {
		if flag[0] == "-" {
			command.Inputs = append(command.Inputs, Input{Path: "-"})
		}
	}
	return command
}

func forClang(words []string, isCXX bool) []string {
	if isCXX {
		return slices.Concat([]string{"--driver-mode=g++"}, words)
	}
	return append([]string{}, words...)
}

// check refuses what irrun cannot build.
func (p *parser) check() error {
	for _, input := range p.Inputs {
		switch {
		case strings.HasPrefix(input.Language, "assembler"):
			return fmt.Errorf("%s is assembly, which irrun cannot run; configure the project to use C in its place",
				input.Path)
		case !slices.Contains([]string{"", "c", "c++", "cpp-output", "c++-cpp-output"}, input.Language):
			return fmt.Errorf("%s is %s, and irrun cc compiles only C and C++", input.Path, input.Language)
		}
	}
	if !p.CompilesOnly {
		return p.linkRefusal
	}
	p.Inputs = slices.DeleteFunc(p.Inputs, Input.isOnlyForLinker)
	switch {
	case len(p.Inputs) == 0:
		return errors.New("-c is given, but no source to compile")
	case len(p.Inputs) > 1 && p.output != "":
		return fmt.Errorf("-c makes an object of each of the %d sources, so -o cannot name them", len(p.Inputs))
	}
	return nil
}

func (in Input) isOnlyForLinker() bool {
	return in.Language == "" && (in.IsLibrary || !files.KindByName(in.Path).IsInput())
}

// Output returns the file that is linked, or that a forwarded command writes. The latter may be "".
func (c *Command) Output() string {
	if c.Forwarded != nil {
		return c.output
	}
	return cmp.Or(c.output, "a.out")
}

// ObjectOf returns the object that -c makes of a source.
func (c *Command) ObjectOf(source Input) string {
	return cmp.Or(c.output, withEnding(filepath.Base(source.Path), ".o"))
}

// Paths returns the files that the command names as inputs.
func (c *Command) Paths() (paths []string) {
	for _, input := range c.Inputs {
		if !input.IsLibrary {
			paths = append(paths, input.Path)
		}
	}
	return paths
}

func withEnding(path, ending string) string {
	path = strings.TrimSuffix(path, filepath.Ext(path)) + ending
	if strings.HasPrefix(path, "-") {
		return "./" + path // or it would be refused, as a flag that has slipped into a name's place
	}
	return path
}
