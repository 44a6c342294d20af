package toolchain

import (
	"context"
	"slices"

	"github.com/irrun/irrun/internal/support/files"
)

var clangFlags = []string{
	"-S", "-emit-llvm", "-g", "-O0", "-fno-discard-value-names",
	// Without this, -O0 leaves out the lifetime markers.
	"-Xclang", "-fsanitize-address-use-after-scope",
	// Without this, clang 18 and earlier do not tell delete the size, by which a wrong type is noticed.
	"-fsized-deallocation",
	// Without this, the debug info shortens an absolute path by the part that it shares with the current folder.
	"-fdebug-compilation-dir=.",
	// Nothing is linked, so -Werror would refuse the linker's flags as unused.
	"-Qunused-arguments",
}

// A compilation is the work on one C or C++ source.
type compilation struct {
	Toolchain
	clang    []string
	path     string
	language string
	flags    []string // the user's, adapted to the language
	encoded  []byte   // the source, if it must be decoded for clang
}

func (t Toolchain) compileC(ctx context.Context, path string) ([]byte, error) {
	clang, err := t.clang("compile " + path)
	if err != nil {
		return nil, err
	}
	// The language is always named, since clang does not know every ending in both upper and lower case.
	language := "c"
	if files.KindByName(path) == files.CXX {
		language = "c++"
	}
	flags, _ := adaptFlags(t.Flags, language)
	c := compilation{
		Toolchain: t, clang: clang, path: path, language: language, flags: flags, encoded: readIfNotUTF8(path),
	}
	return c.compileForTarget(ctx)
}

// run runs clang on the source, with some flags that choose a target and its headers.
func (c compilation) run(ctx context.Context, forTarget []string) ([]byte, error) {
	command := slices.Concat(c.clang, clangFlags, c.warningFlags(), forTarget, []string{"-x", c.language}, c.flags,
		[]string{c.path, "-o", "-"})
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
		return c.runClangInOverlay(ctx, command, view)
	})
}

// runClangInOverlay runs clang on a virtual file system, which is all that it sees if there is a sandbox.
func (t Toolchain) runClangInOverlay(ctx context.Context, command []string, view *overlay) ([]byte, error) {
	if t.Sandbox != nil {
		if err := t.Sandbox.confineClang(ctx, command, view); err != nil {
			return nil, err
		}
		command = append(command, confinedClangFlags...)
	}
	index, err := view.writeIndex()
	if err != nil {
		return nil, err
	}
	text, err := t.runClang(ctx, append(command, "-ivfsoverlay", index))
	return text, t.Sandbox.explain(err)
}

func (t Toolchain) runClang(ctx context.Context, command []string) ([]byte, error) {
	text, said, err := job{command: command}.run(ctx)
	if err == nil {
		t.passOn(clangWarningsIn(said))
	}
	return text, err
}
