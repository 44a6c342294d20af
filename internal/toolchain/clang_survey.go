package toolchain

import (
	"bytes"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
)

// Flags that begin like these have clang write a file, or read one that the preprocessor's output does not show.
var uncachedClangFlags = []string{
	"-M", "-Wp,", "-P", "--no-line-commands", "-fuse-line-directives", "-dM", "-dependency-file",
	"-fmodule", "-fprebuilt-", "-fcxx-modules", "-fprofile-use", "-fprofile-instr-use",
	"-ftime-trace", "-fstack-usage", "-fsave-optimization-record", "--serialize-diagnostics", "-serialize-diagnostics",
}

// survey runs the preprocessor of a clang command. Its output has the value of each macro, such as __TIME__, and names
// each file. The files are read as well, since the output has lost their columns. -v shows the version, and the flags
// that a wrapper, a variable or a configuration file has added.
func (c compilation) survey(ctx context.Context, command []string) *fingerprint {
	isUncached := func(word string) bool { return hasAnyPrefix(word, uncachedClangFlags) }
	if !files.IsRegular(c.path) || slices.ContainsFunc(command, isUncached) { // a pipe can be read only once
		return nil
	}
	text, said, err := job{command: append(slices.Clone(command), "-E", "-v"), sandbox: c.Sandbox}.run(ctx)
	words, headers := frontEndCommandIn(said), headersIn(text)
	c.dependOn(headers...)
	if err != nil && words != nil {
		c.dependOn(missingHeadersIn(said, searchPathOf(words).named)...)
	}
	if err != nil || words == nil || slices.ContainsFunc(words, isUncached) {
		return nil
	}
	read := newFingerprint(command)
	read.addText(text)
	read.addText([]byte(said))
	read.addFile(c.path)
	for _, word := range words { // such as clang itself, a plugin or a precompiled header
		read.addFile(word[strings.LastIndex(word, "=")+1:])
	}
	for _, header := range headers {
		read.addFile(header)
	}
	return read
}

// headersIn returns the files that the preprocessor's line markers say it has entered.
func headersIn(preprocessed []byte) (headers []string) {
	marker := regexp.MustCompile(`^# 1 (".*[^>]") 1\b`) // but not "<built-in>"
	for line := range bytes.Lines(preprocessed) {
		if found := marker.FindSubmatch(line); found != nil {
			header, _ := strconv.Unquote(string(found[1])) // C and Go have the same escapes
			headers = append(headers, header)
		}
	}
	return headers
}

// missingHeadersIn returns where the user might put a header that clang has not found: beside the file that includes
// it, or in one of some folders.
func missingHeadersIn(said string, folders []string) (paths []string) {
	complaint := regexp.MustCompile(`(?m)^(.*?):\d+:\d+: (?:fatal )?error: '(.*)' file not found`)
	for _, found := range complaint.FindAllStringSubmatch(colourCode.ReplaceAllString(said, ""), -1) {
		includer, name := found[1], found[2]
		if filepath.IsAbs(name) {
			paths = append(paths, name)
			continue
		}
		for _, folder := range append([]string{filepath.Dir(includer)}, folders...) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}
