package toolchain

import (
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The clang on PATH may be irrun itself, through a link or a script that makes Makefiles use it. So irrun lists in
// this variable each tool that it has called. An irrun that finds it set hands its words on to the next clang.
const callersVariable = "IRRUN_CALLED"

// IsCalledByIrrun reports whether this process was started as irrun's compiler.
func IsCalledByIrrun() bool { return os.Getenv(callersVariable) != "" }

func calledTools() []string { return filepath.SplitList(os.Getenv(callersVariable)) }

// environmentFor returns irrun's own environment, with a tool marked as called.
func environmentFor(tool string) []string {
	called := strings.Join(append(calledTools(), tool), string(filepath.ListSeparator))
	return append(os.Environ(), callersVariable+"="+called)
}

// clang returns the command that runs clang. If there is none, the error says for what purpose it was needed.
func (t Toolchain) clang(purpose string) ([]string, error) {
	if t.Compiler != nil {
		return t.Compiler, nil
	}
	for path := range Installed("clang") {
		return []string{path}, nil
	}
	return nil, fmt.Errorf("irrun needs clang to %s, and there is none on PATH; install it "+
		"(apt install clang, xcode-select --install, or winget install LLVM.LLVM), or name it with --cc", purpose)
}

// Installed yields the paths of an LLVM tool: first under its own name,
// and then under versioned ones such as clang-22, newest first.
func Installed(tool string) iter.Seq[string] {
	const oldest, newest = 7, 40
	names := []string{tool}
	for version := newest; version >= oldest; version-- {
		names = append(names, fmt.Sprintf("%s-%d", tool, version))
	}
	return func(yield func(string) bool) {
		for _, name := range names {
			if path, isFound := findUncalled(name); isFound && !yield(path) {
				return
			}
		}
	}
}

// findUncalled is [exec.LookPath], but goes on past the tools through which this process has been called.
func findUncalled(name string) (path string, isFound bool) {
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(folder) { // it might be a submission's
			continue
		}
		path, err := exec.LookPath(filepath.Join(folder, name))
		if err == nil && !slices.Contains(calledTools(), path) {
			return path, true
		}
	}
	return "", false
}
