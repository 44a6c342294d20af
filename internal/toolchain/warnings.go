package toolchain

import (
	"regexp"
	"slices"
	"strings"
)

// clangWarningFlags adjust clang's defaults towards warnings that mean a bug, and away from those about style.
var clangWarningFlags = []string{
	"-Wno-unknown-warning-option", // an older clang lacks some of these

	"-Wuninitialized", "-Winfinite-recursion", "-Wmisleading-indentation", "-Wfor-loop-analysis",
	"-Wtautological-compare", "-Wtautological-overlap-compare", "-Wtautological-bitwise-compare",
	"-Wtautological-unsigned-zero-compare", "-Wint-in-bool-context", "-Wbool-operation", "-Wself-move",

	"-Wno-deprecated-non-prototype", "-Wno-deprecated-declarations", "-Wno-vla-cxx-extension", "-Wno-pointer-sign",
	"-Wno-parentheses-equality", "-Wno-switch", "-Wno-c++17-extensions", "-Wno-c++20-extensions",
	"-Wno-c++23-extensions", "-Wno-c23-extensions", "-Wno-psabi", "-Wno-pass-failed",
}

// rustWarningFlags silence the lints about tidiness.
var rustWarningFlags = []string{
	"-Adead-code", "-Aunused-imports", "-Aunused-variables", "-Aunused-mut", "-Aunused-parens", "-Anonstandard-style",
}

// warningFlags returns none under -Werror, where they would change which programs compile.
func (c compilation) warningFlags() []string {
	if c.OnWarnings == nil || slices.Contains(slices.Concat(c.clang, c.flags), "-Werror") {
		return nil
	}
	return clangWarningFlags
}

// rustWarningFlags returns none if the user's flags set the level of all warnings, as -Dwarnings does.
func (t Toolchain) rustWarningFlags() []string {
	isAboutWarnings := func(flag string) bool { return strings.HasSuffix(flag, "warnings") }
	if t.OnWarnings == nil || slices.ContainsFunc(t.RustFlags, isAboutWarnings) {
		return nil
	}
	return rustWarningFlags
}

func (t Toolchain) passOn(warnings []string) {
	if t.OnWarnings != nil && len(warnings) > 0 {
		t.OnWarnings(warnings)
	}
}

var (
	colourCode   = regexp.MustCompile("\x1b\\[[0-9;]*m")
	clangWarning = regexp.MustCompile(`^(\S.*: )?warning: `)
	clangTotal   = regexp.MustCompile(`^\d+ warnings? generated`)
)

// clangWarningsIn cuts what clang has said into warnings, each with its quotes and notes.
// It leaves out the chains of includes, so that a header's warning reads the same from every source.
func clangWarningsIn(messages string) (warnings []string) {
	var groups [][]string
	for line := range strings.SplitSeq(colourCode.ReplaceAllString(messages, ""), "\n") {
		switch {
		case clangWarning.MatchString(line):
			groups = append(groups, []string{line})
		case groups == nil, strings.HasPrefix(line, "In file included from "), clangTotal.MatchString(line):
		default:
			last := len(groups) - 1
			groups[last] = append(groups[last], line)
		}
	}
	for _, lines := range groups {
		warnings = append(warnings, strings.Join(lines, "\n"))
	}
	return warnings
}

var rustTotal = regexp.MustCompile(`^warning: \d+ warnings? emitted`)

// rustWarningsIn picks the warnings from rustc's messages, between which it leaves empty lines.
func rustWarningsIn(messages string) (warnings []string) {
	for message := range strings.SplitSeq(colourCode.ReplaceAllString(messages, ""), "\n\n") {
		if strings.HasPrefix(message, "warning") && !rustTotal.MatchString(message) {
			warnings = append(warnings, message)
		}
	}
	return warnings
}
