package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
)

// surveyRust has rustc expand a crate, and list the files and variables that it reads. The list leaves out other
// crates, and what their macros read, so it does not serve if the flags name a file.
func (t Toolchain) surveyRust(ctx context.Context, compile job, path, scratch string) *fingerprint {
	if !files.IsRegular(path) || slices.ContainsFunc(t.RustFlags, mayNameFile) { // a pipe can be read only once
		return nil
	}
	askVersion, expand := compile, compile
	askVersion.command = []string{compile.command[0], "-vV"}
	listPath := filepath.Join(scratch, "dependencies")
	expand.command = append(slices.Clone(compile.command), "--emit=dep-info="+listPath)
	version, _, err := askVersion.run(ctx)
	if err == nil {
		_, _, err = expand.run(ctx)
	}
	list, readErr := os.ReadFile(listPath)
	if err != nil || readErr != nil {
		return nil
	}
	read := newFingerprint(compile.command)
	read.addText(version)
	read.addText(list)
	for line := range strings.Lines(string(list)) {
		if file, isRule := strings.CutSuffix(line, ":\n"); isRule { // each file has an empty rule of its own
			read.addFile(strings.ReplaceAll(file, `\ `, " "))
		}
	}
	return read
}

func mayNameFile(rustFlag string) bool {
	return hasAnyPrefix(rustFlag, []string{"-L", "-l", "--extern", "--sysroot", "--target", "--emit", "@", "-Z"}) ||
		strings.Contains(rustFlag, "profile")
}
