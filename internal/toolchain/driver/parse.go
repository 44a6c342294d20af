package driver

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
)

type parser struct {
	*Command
	isCXX bool

	// These apply to the inputs that follow.
	language string
	isStatic bool
	position linker.Position

	groups        int    // how many have been started
	pendingOption string // a flag of the linker's whose value is still to come
	linkRefusal   error  // which counts only if the command links
}

// read takes one input, or one flag with its value.
func (p *parser) read(words []string) error {
	name, value, hasValue := splitFlag(words)
	switch {
	case name == "-" || !strings.HasPrefix(name, "-"):
		p.addFile(name)
	case toolchain.TakesValue(name) && !hasValue:
		return fmt.Errorf("%s needs a value after it", name)
	case p.readOwnFlag(name, value), p.dependencies.read(name, value), p.readLinkFlag(name, value):
	default:
		p.Flags = append(p.Flags, forDebugBuild(words)...)
	}
	return nil
}

// splitFlag separates a flag that this package reads from its value, whether they are one word or two.
func splitFlag(words []string) (name, value string, hasValue bool) {
	if len(words) == 2 {
		return words[0], words[1], true
	}
	for _, name := range []string{"-o", "-x", "-l", "-L", "-MF", "-MT", "-MQ", "-T", "-Wl,", "-Wp,-MD,", "-Wp,-MMD,"} {
		if value, isJoined := strings.CutPrefix(words[0], name); isJoined && value != "" {
			return name, value, true
		}
	}
	if name, value, hasValue := strings.Cut(words[0], "="); hasValue && strings.HasPrefix(name, "--") {
		return name, value, true
	}
	return words[0], "", false
}

// readOwnFlag takes the flags that say what is to be made of what.
func (p *parser) readOwnFlag(name, value string) (isTaken bool) {
	switch name {
	case "-c", "--compile":
		p.CompilesOnly = true
	case "-o", "--output":
		p.output = value
	case "-x", "--language":
		p.language = strings.TrimPrefix(value, "none")
	case "-shared", "--shared", "-dynamiclib", "-bundle":
		p.Link.Kind = object.Shared
	case "-r":
		p.Link.Kind = object.Relocatable
	default:
		return false
	}
	return true
}

func (p *parser) addFile(path string) {
	language := p.language
	if language == "" {
		language = p.languageOf(path)
	}
	if language == "ir" { // which needs no compiler
		language = ""
	}
	p.Inputs = append(p.Inputs, Input{Path: path, Language: language, Position: p.position})
}

// languageOf goes by a file's name. It returns "" for IR, Rust and objects, which clang does not see.
func (p *parser) languageOf(path string) string {
	language := toolchain.LanguageOf(path)
	if p.isCXX {
		language = "c++"
	}
	switch kind, ending := files.KindByName(path), filepath.Ext(path); {
	case kind == files.C || kind == files.CXX:
		return language
	case kind == files.Header && ending == ".h":
		return language + "-header"
	case kind == files.Header:
		return "c++-header"
	case kind == files.Assembly:
		return "assembler"
	case ending == ".i":
		return "cpp-output"
	case ending == ".ii":
		return "c++-cpp-output"
	case kind == files.OtherSource:
		return "a " + ending + " source"
	}
	return ""
}

// releaseFlag matches the flags that would optimise a build, or weaken its debug info. glibc warns of
// _FORTIFY_SOURCE in a build that is not optimised.
var releaseFlag = regexp.MustCompile(`^(-O.*|--optimize.*|-s|-g|-g[^ce].*|-gcolumn-info|-gcodeview|` +
	`-f(debug-prefix-map|debug-compilation-dir|file-compilation-dir)=.*|-fdiscard-value-names|` +
	`(-Wp,(-U_FORTIFY_SOURCE,)?)?-D ?_FORTIFY_SOURCE(=\d)?)$`)

// forDebugBuild returns what is left of a flag in a build at -O0, whose debug info finds its sources.
func forDebugBuild(words []string) []string {
	if paths, mapsPaths := strings.CutPrefix(words[0], "-ffile-prefix-map="); mapsPaths {
		return []string{"-fmacro-prefix-map=" + paths} // __FILE__ stays as it is natively
	}
	if releaseFlag.MatchString(strings.Join(words, " ")) {
		return nil
	}
	return words
}

// forward sets Forwarded, if this is work for clang alone.
func (p *parser) forward(words []string) (isForwarded bool) {
	var names []string
	for flag := range toolchain.WithValues(words) {
		names = append(names, flag[0])
	}
	has := func(flags ...string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return slices.Contains(names, flag) })
	}
	isNoHeader := func(input Input) bool { return !input.IsHeader() }
	switch {
	case len(p.Inputs) == 0, slices.ContainsFunc(names, isQuery), has("-S", "-emit-llvm", "--analyze"):
		p.Forwarded = forClang(words, p.isCXX)
	case has("-E", "-M", "-MM", "-fsyntax-only"), !slices.ContainsFunc(p.Inputs, isNoHeader):
		var kept []string
		for flag := range toolchain.WithValues(words) {
			kept = append(kept, forDebugBuild(flag)...)
		}
		p.Forwarded = forClang(toolchain.FlagsLikeBuild(kept, p.Inputs[0].Language), p.isCXX)
	default:
		return false
	}
	return true
}

// isQuery reports whether a flag has clang print something of itself, and do nothing else.
func isQuery(flag string) bool {
	return slices.Contains([]string{"--version", "-dumpversion", "-dumpmachine", "-###"}, flag) ||
		strings.HasPrefix(flag, "-print-") || strings.HasPrefix(flag, "--print-")
}
