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
	// Without this, the debug info shortens an absolute path by the part that it shares with the current folder.
	"-fdebug-compilation-dir=.",
	// Nothing is linked, so -Werror would refuse the linker's flags as unused.
	"-Qunused-arguments",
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
	command := slices.Concat(clang, clangFlags, []string{"-x", language}, flags, []string{path, "-o", "-"})
	encoded := readIfNotUTF8(path)
	if encoded == nil && t.Sandbox == nil {
		text, _, err := job{command: command}.run(ctx)
		return text, err
	}
	return inScratch(func(scratch string) ([]byte, error) {
		view := newOverlay(scratch)
		if encoded != nil {
			if err := view.showDecoded(path, encoded); err != nil {
				return nil, err
			}
		}
		return t.runClangInOverlay(ctx, command, view)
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
	text, _, err := job{command: append(command, "-ivfsoverlay", index)}.run(ctx)
	return text, t.Sandbox.explain(err)
}
