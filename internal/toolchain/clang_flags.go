package toolchain

import (
	"iter"
	"slices"
	"strings"
)

// Users often pass all the flags of their native build. Those may mix flags for C with flags for C++,
// and may ask for runtime libraries that irrun does not have. This file adapts them.

var (
	// irrun makes these sanitizers' checks itself.
	replacedSanitizers = []string{
		"address", "hwaddress", "kernel-address", "kernel-hwaddress", "memtag", "memtag-stack", "memtag-heap",
		"memtag-globals", "leak", "pointer-compare", "pointer-subtract", "safe-stack", "shadow-call-stack", "scudo",
		"thread",
	}
	// These sanitizers need a runtime library, and irrun has nothing in its place.
	missingSanitizers = []string{
		"memory", "kernel-memory", "type", "dataflow", "numerical", "realtime", "fuzzer", "fuzzer-no-link",
		"function", "vptr", "cfi", "kcfi",
	}
	// Flags that begin like these only tune a sanitizer.
	sanitizerOptions = []string{
		"-fsanitize-address-", "-fno-sanitize-address-", "-fsanitize-memory-", "-fsanitize-thread-",
		"-fsanitize-hwaddress-", "-fsanitize-recover", "-fno-sanitize-trap", "-fsanitize-minimal-runtime",
	}
	// Flags that begin like these have clang make bitcode or machine code on the side, and so run the assembler.
	byProductFlags = []string{
		"-flto", "-ffat-lto-objects", "-fwhole-program-vtables", "-fvirtual-function-elimination", "-fembed-bitcode",
		"-save-temps", "--save-temps",
	}
	// Flags that begin like these have the program write a profile through a runtime.
	profilingFlags = []string{
		"--coverage", "-coverage", "-fprofile-arcs", "-ftest-coverage", "-fprofile-generate", "-fcs-profile-generate",
		"-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-mcdc", "-fsanitize-coverage", "-fsanitize-stats",
		"-fmemory-profile", "-fxray-instrument", "-pg",
	}
)

// IgnoredFlags returns the user's flags that irrun drops and has no substitute for, so that the user can be told.
func (t Toolchain) IgnoredFlags() []string {
	_, ignored := adaptFlags(t.Flags, "c")
	return ignored
}

// adaptFlags returns the flags that suit one source, whose language is c or c++ unless the flags name another.
func adaptFlags(flags []string, language string) (adapted, ignored []string) {
	isCXX := strings.Contains(languageOf(flags, language), "++")
	keepsSanitizer := false
	for words := range WithValues(flags) {
		flag := strings.Join(words, "=")
		name, value, _ := strings.Cut(flag, "=")
		switch {
		case name == "-std" || name == "--std":
			if strings.Contains(value, "++") == isCXX {
				adapted = append(adapted, flag)
			}
		case name == "-fsanitize":
			for sanitizer := range strings.SplitSeq(value, ",") {
				if slices.Contains(missingSanitizers, sanitizer) || strings.HasPrefix(sanitizer, "cfi-") {
					ignored = append(ignored, "-fsanitize="+sanitizer)
				} else if !slices.Contains(replacedSanitizers, sanitizer) {
					adapted = append(adapted, "-fsanitize="+sanitizer)
					keepsSanitizer = true
				}
			}
		case hasAnyPrefix(flag, profilingFlags):
			ignored = append(ignored, flag)
		case !hasAnyPrefix(flag, sanitizerOptions) && !hasAnyPrefix(flag, byProductFlags):
			adapted = append(adapted, words...)
		}
	}
	if keepsSanitizer {
		// A failed check must trap, since reporting it would need the sanitizer's runtime library.
		adapted = append(adapted, "-fsanitize-trap=all", "-fno-sanitize=function,vptr")
	}
	return adapted, ignored
}

// languageOf returns the language that the last -x names, or the given one if there is no -x.
func languageOf(flags []string, language string) string {
	for words := range WithValues(flags) {
		if named, ok := strings.CutPrefix(strings.Join(words, ""), "-x"); ok && named != "none" {
			language = named
		}
	}
	return language
}

// takingValues are clang's flags whose value may be the next word.
var takingValues = strings.Fields(`
	-o --output -x --language --std --stdlib -D -U -A -B -F -I -L -l -u -e -T -z -MF -MT -MQ -MJ -target -arch --param
	-include --include -imacros -include-pch -iquote -isystem -isystem-after -cxx-isystem -idirafter -iframework
	-iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -isysroot --sysroot -ivfsoverlay -resource-dir --config
	-Xclang -Xlinker -Xpreprocessor -Xassembler -Xanalyzer -mllvm --serialize-diagnostics -working-directory
	-framework -weak_framework -force_load -rpath -undefined -install_name -compatibility_version -current_version
	-exported_symbols_list -bundle_loader`)

// TakesValue reports whether a flag of clang's is followed by its value.
func TakesValue(flag string) bool { return slices.Contains(takingValues, flag) }

// WithValues yields each flag as a list of one or two words. The second is the flag's value, as in "-x c".
func WithValues(flags []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for rest := flags; len(rest) > 0; {
			count := 1
			if len(rest) > 1 && TakesValue(rest[0]) {
				count = 2
			}
			if !yield(rest[:count]) {
				return
			}
			rest = rest[count:]
		}
	}
}

func hasAnyPrefix(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
