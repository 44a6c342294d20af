package linker

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/internal/toolchain"
)

// suppliedLibraries are those that irrun's own library stands in for, or whose work irrun does.
var suppliedLibraries = strings.Fields(`
	c m mvec pthread dl rt util System
	gcc gcc_s gcc_eh atomic ssp stdc++ stdc++fs supc++ c++ c++abi c++fs c++experimental unwind
	gc asan lsan ubsan tsan gcov`)

// Supplies reports whether irrun stands in for the library that -l names.
func Supplies(name string) bool { return slices.Contains(suppliedLibraries, name) }

// A Search is where -l looks.
type Search struct {
	Folders []string // those of -L
	Tools   toolchain.Toolchain
}

// Find returns the file of the library that -l names, or "" if irrun supplies that library.
func (s Search) Find(ctx context.Context, name string, isStatic bool) (string, error) {
	fileNames := fileNamesOf(name, isStatic)
	var native string
	for _, folder := range slices.Concat(s.Folders, filepath.SplitList(os.Getenv("LIBRARY_PATH"))) {
		for _, fileName := range fileNames {
			path := filepath.Join(folder, fileName)
			if HoldsObjects(path) {
				return path, nil
			}
			if files.IsRegular(path) {
				native = cmp.Or(native, path)
			}
		}
	}
	if slices.Contains(suppliedLibraries, name) {
		return "", nil
	}
	if native != "" { // reading it will say what is wrong with it
		return native, nil
	}
	const remedy = `Build the library from its source, with CC="irrun cc", and name that folder with -L; ` +
		"or configure the project to do without it."
	for _, fileName := range fileNames {
		if path := s.Tools.NativeLibrary(ctx, fileName); path != "" {
			return "", outcome.Errorf(outcome.Unsupported,
				"-l%s is %s, a library of machine code, which irrun cannot run\n%s",
				name, path, remedy)
		}
	}
	return "", outcome.Errorf(outcome.CompileError, "cannot find -l%s: no folder that -L names has %s\n%s",
		name, fileNames[len(fileNames)-1], remedy)
}

func fileNamesOf(library string, isStatic bool) []string {
	if exact, isExact := strings.CutPrefix(library, ":"); isExact {
		return []string{exact}
	}
	if isStatic {
		return []string{"lib" + library + ".a"}
	}
	return []string{"lib" + library + ".so", "lib" + library + ".dylib", "lib" + library + ".a"}
}

// IsSupplied reports whether a path names a native library that irrun supplies, as CMake's /usr/lib/libm.so does.
func IsSupplied(path string) bool {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	name, isLibrary := strings.CutPrefix(stem, "lib")
	isNative := files.IsRegular(path) && !HoldsObjects(path)
	return isLibrary && slices.Contains(suppliedLibraries, name) && isNative
}
