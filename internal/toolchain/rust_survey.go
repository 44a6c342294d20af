package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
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
	if err != nil {
		return nil
	}
	_, said, err := expand.run(ctx)
	list, readErr := os.ReadFile(listPath)
	listed := filesInRules(string(list))
	t.dependOn(listed...)
	if err != nil || readErr != nil {
		t.dependOn(filesInRustErrors(said)...) // there may be no list
		return nil
	}
	read := newFingerprint(compile.command)
	read.addText(version)
	read.addText(list)
	for _, file := range listed {
		read.addFile(file)
	}
	return read
}

func filesInRules(list string) (paths []string) {
	for line := range strings.Lines(list) {
		if file, isRule := strings.CutSuffix(line, ":\n"); isRule { // each file has an empty rule of its own
			paths = append(paths, strings.ReplaceAll(file, `\ `, " "))
		}
	}
	return paths
}

// filesInRustErrors returns the files that rustc has found mistakes in, and those that it would have the user create.
func filesInRustErrors(said string) (paths []string) {
	mention := regexp.MustCompile(`(?m)^ *--> (.*):\d+:\d+$|create file "(.*)" or "(.*)"`)
	for _, found := range mention.FindAllStringSubmatch(colourCode.ReplaceAllString(said, ""), -1) {
		paths = append(paths, found[1:]...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

func mayNameFile(rustFlag string) bool {
	return hasAnyPrefix(rustFlag, []string{"-L", "-l", "--extern", "--sysroot", "--target", "--emit", "@", "-Z"}) ||
		strings.Contains(rustFlag, "profile")
}
