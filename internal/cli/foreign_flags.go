package cli

// This file has the advice for those who give irrun the flags of clang or lli.

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A foreignKind is a group of another tool's flags that have the same equivalent in irrun.
type foreignKind struct {
	// pattern matches a flag, with its value if that is in the same word.
	pattern *regexp.Regexp
	// isVague means that programs have such flags too, so that one after the inputs is likely the program's.
	isVague bool
	// advice is a format: %[1]s is the flags, and %[2]s the same as one word. Kinds that share it are told together.
	advice string
}

const (
	useCflags = "give the compiler's flags to --cflags, as in --cflags=%[2]s"
	useCC     = `irrun runs its inputs at once, so it needs no %[1]s; "irrun cc" builds files as a compiler does`
	useSource = "irrun links no native library, so in place of %[1]s give its sources as inputs"
	useLLI    = `"irrun lli" takes the flags of lli, such as %[1]s`
)

// The first kind that matches decides.
var foreignKinds = sync.OnceValue(func() []foreignKind {
	whole := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?s)^(` + pattern + `)$`) }
	return []foreignKind{
		{whole(`-O[0-3szg]?|-Ofast`), false, "IR needs no %[1]s, and a source is optimised by --cflags=%[2]s"},
		{whole(`-g(gdb)?[0-3]?|-W(all|extra|error.*|pedantic|no-.+)|-pedantic.*|-ansi|--?std=(c|gnu|iso).+`), false,
			useCflags},
		{whole(`-[DU]([A-Z_].*)?|-I.*|-fsanitize=.+`), false, useCflags},
		{whole(`-[co]`), false, useCC},
		{whole(`-l(c|m|dl|rt|pthread|(std)?c\+\+|c\+\+abi|gc)|-pthread`), false,
			"irrun has its own libraries, so leave out %[1]s"},
		{whole(`--?entry-function(=.*)?`), false,
			`in place of %[1]s, --entry=NAME prints a function's result, and "irrun lli" makes it the exit status`},
		{whole(`--?extra-module(=.*)?`), false,
			`irrun links all its inputs, so it needs no %[1]s; "irrun lli" takes it`},
		{whole(`--?extra-(object|archive)(=.*)?`), false, useSource},
		{whole(`--?(load|dlopen)(=.*)?`), true, useSource},
		{whole(lliFlagPattern(true)), false, useLLI},
		{whole(`-(march|mcpu)=.+`), true, useCflags},
		{whole(lliFlagPattern(false)), true, useLLI},
		{whole(`-[SE]|-M[MDFTP]*|-emit-llvm|-shared|-static|-o.*[./].*`), true, useCC},
		{whole(`-l.+|-L.*`), true, useSource},
		{whole(`-[DUWfm].+|-[wx]|-gdwarf.*|-include|-isystem|--?(target|sysroot|stdlib|coverage)(=.*)?`),
			true, useCflags},
	}
})

// lliFlagPattern matches lli's flags of several words, such as -jit-kind, or else those of one, such as -color.
func lliFlagPattern(ofSeveralWords bool) string {
	var flags flag.FlagSet
	new(lliSettings).defineAllFlags(&flags)
	var names []string
	flags.VisitAll(func(f *flag.Flag) {
		if strings.Contains(f.Name, "-") == ofSeveralWords {
			names = append(names, f.Name)
		}
	})
	return `--?(` + strings.Join(names, "|") + `)(=.*)?`
}

func foreignKindOf(word string) (foreignKind, bool) {
	if strings.HasPrefix(word, "-") { // most runs have no flag here, and are spared compiling the patterns
		for _, kind := range foreignKinds() {
			if kind.pattern.MatchString(word) {
				return kind, true
			}
		}
	}
	return foreignKind{}, false
}

// foreignFlags are the flags of clang and lli that a command line has.
type foreignFlags struct {
	words    []string
	advice   []string            // in the order in which it was first called for
	byAdvice map[string][]string // the words, by their advice
}

// findForeignFlags looks at the words up to "--". It passes over vague flags unless it is told to count them.
func findForeignFlags(words []string, own *flag.FlagSet, countsVague bool) foreignFlags {
	found := foreignFlags{byAdvice: map[string][]string{}}
	if end := slices.Index(words, "--"); end >= 0 {
		words = words[:end]
	}
	for i, word := range words {
		kind, ok := foreignKindOf(word)
		if !ok || kind.isVague && !countsVague || own.Lookup(flagNameIn(word)) != nil {
			continue
		}
		spelt := words[i : i+1]
		if slices.Contains([]string{"-D", "-U", "-I", "-x", "-include", "-isystem", "-target"}, word) {
			spelt = words[i:min(i+2, len(words))]
		}
		if found.byAdvice[kind.advice] == nil {
			found.advice = append(found.advice, kind.advice)
		}
		found.byAdvice[kind.advice] = append(found.byAdvice[kind.advice], spelt...)
		found.words = append(found.words, spelt...)
	}
	return found
}

// hints has a line for each kind of flag, each after a line break.
func (f foreignFlags) hints() string {
	var text strings.Builder
	for _, advice := range f.advice {
		flags := joinForShell(f.byAdvice[advice])
		fmt.Fprintf(&text, "\nhint: "+advice, flags, quoteForShell(flags))
	}
	return text.String()
}

// noteForeignFlags takes the program's arguments.
func (inv *invocation) noteForeignFlags(args []string) {
	if found := findForeignFlags(args, inv.flags, false); found.words != nil && !inv.hasEndOfFlags {
		inv.printer.Say("irrun: note: passing %s to the program, though clang or lli may be meant; "+
			"-- before the program's arguments drops this note%s", joinForShell(found.words), found.hints())
	}
}

func joinForShell(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quoteForShell(word)
	}
	return strings.Join(quoted, " ")
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w+,./:=@-]+$`) })

func quoteForShell(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
