package toolchain

import (
	"context"
	"slices"
)

var clangFlags = []string{
	"-S", "-emit-llvm", "-g", "-O0", "-fno-discard-value-names",
	// Without this, -O0 leaves out the lifetime markers.
	"-Xclang", "-fsanitize-address-use-after-scope",
	// Without this, the debug info shortens an absolute path by the part that it shares with the current folder.
	"-fdebug-compilation-dir=.",
}

// clangLanguageFlags are needed even when no IR is made.
var clangLanguageFlags = []string{
	// Without this, clang 18 and earlier do not tell delete the size, by which a wrong type is noticed.
	"-fsized-deallocation",
	// Nothing is linked, so -Werror would refuse the linker's flags as unused.
	"-Qunused-arguments",
}

// A compilation is the work on one C or C++ source.
type compilation struct {
	Toolchain
	clang    []string
	path     string
	input    []byte
	language string
	flags    []string // the user's, adapted to the language
	encoded  []byte   // the source, if it must be decoded for clang
}

func (t Toolchain) compileC(ctx context.Context, source Source) ([]byte, error) {
	clang, err := t.clang("compile " + source.Path)
	if err != nil {
		return nil, err
	}
	c := compilation{Toolchain: t, clang: clang, path: source.Path, input: source.Input, language: source.Language}
	c.flags, _ = adaptFlags(t.Flags, c.language)
	c.encoded = readIfNotUTF8(c.path)
	return c.compileForTarget(ctx)
}

// run runs clang on the source, with some flags that choose a target and its headers.
func (c compilation) run(ctx context.Context, forTarget []string) ([]byte, error) {
	var forDebugger []string
	if c.ShowsVariables {
		forDebugger = []string{"-fstandalone-debug"}
	}
	command := slices.Concat(c.clang, clangFlags, forDebugger, clangLanguageFlags, c.warningFlags(), forTarget,
		[]string{"-x", c.language}, c.flags, []string{c.path, "-o", "-"})
	if c.encoded == nil && c.Sandbox == nil {
		return c.runClang(ctx, command)
	}
	return inScratch(func(scratch string) ([]byte, error) {
		view := newOverlay(scratch)
		if c.encoded != nil {
			if err := view.showDecoded(c.path, c.encoded); err != nil {
				return nil, err
			}
		}
		command, err := c.withOverlay(ctx, command, view)
		if err != nil {
			return nil, err
		}
		text, err := c.runClang(ctx, command)
		return text, c.Sandbox.explain(err)
	})
}

// withOverlay makes a clang command use a virtual file system, which is all that it sees if there is a sandbox.
func (t Toolchain) withOverlay(ctx context.Context, command []string, view *overlay) ([]string, error) {
	if t.Sandbox != nil {
		if err := t.Sandbox.confineClang(ctx, command, view); err != nil {
			return nil, err
		}
		command = append(command, confinedClangFlags...)
	}
	index, err := view.writeIndex()
	return append(command, "-ivfsoverlay", index), err
}

func (c compilation) runClang(ctx context.Context, command []string) ([]byte, error) {
	made, err := c.cached(func() *fingerprint { return c.survey(ctx, command) }, func() (product, error) {
		text, said, err := job{command: command, input: c.input, sandbox: c.Sandbox}.run(ctx)
		return product{text, said}, err
	})
	if err != nil {
		return nil, err
	}
	if c.onMessages != nil {
		c.onMessages(made.messages)
	}
	c.passOn(clangWarningsIn(made.messages))
	return made.text, nil
}
