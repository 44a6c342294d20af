package toolchain

import (
	"context"
	"slices"

	"github.com/irrun/irrun/internal/support/files"
)

var clangFlags = []string{
	"-S", "-emit-llvm", "-g", "-O0", "-fno-discard-value-names",
	"-Xclang", "-fsanitize-address-use-after-scope", // or -O0 leaves out lifetime markers
	"-fdebug-compilation-dir=.", // or an absolute path loses what it shares with the current folder
	"-Qunused-arguments",        // nothing is linked, and -Werror would refuse the linker's flags
}

func (t Toolchain) compileC(ctx context.Context, path string) ([]byte, error) {
	clang, err := t.clang("compile " + path)
	if err != nil {
		return nil, err
	}
	language := "c" // clang does not know every case of an ending
	if files.KindByName(path) == files.CXX {
		language = "c++"
	}
	flags, _ := adaptFlags(t.Flags, language)
	command := slices.Concat(clang, clangFlags, []string{"-x", language}, flags, []string{path, "-o", "-"})
	data := undecoded(path)
	if data == nil && t.Sandbox == nil {
		text, _, err := job{command: command}.run(ctx)
		return text, err
	}
	return inScratch(func(scratch string) ([]byte, error) {
		view := newOverlay(scratch)
		if data != nil {
			if err := view.showDecoded(path, data); err != nil {
				return nil, err
			}
		}
		if t.Sandbox != nil {
			if err := t.Sandbox.confineClang(ctx, command, view); err != nil {
				return nil, err
			}
			command = append(command, confinedClangFlags...)
		}
		viewFlags, err := view.flags()
		if err != nil {
			return nil, err
		}
		text, _, err := job{command: append(command, viewFlags...)}.run(ctx)
		return text, t.Sandbox.explain(err)
	})
}
