package cli

import (
	"cmp"
	"errors"
	"flag"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/report"
)

const lliDetails = `FILE is standard input if left out, and every word after it is the program's.
A flag may have one dash or two. -O and the flags for lli's JIT and code generator are ignored.
The flags of a plain irrun may be given too, here or in the variable IRRUN_FLAGS.
`

// lliVersion has the form that scripts look for. The release is the one whose rules irrun applies.
const lliVersion = "Stand-in for the lli of LLVM version 22.1.0\n"

// These flags say how lli is to make machine code, and leave alone what a correct program does.
// Some are from older releases.
const (
	ignoredLLISwitches = `O0 O1 O2 O3 Os Oz force-interpreter use-mcjit remote-mcjit disable-lazy-compilation
		per-module-lazy enable-cache-manager no-process-syms disable-core-files opaque-pointers color
		jit-enable-eh jit-emit-debug soft-float emulated-tls fast-isel global-isel tailcallopt disable-tail-calls
		disable-fp-elim stackrealign function-sections data-sections use-ctors verify-machineinstrs time-passes
		enable-unsafe-fp-math enable-no-infs-fp-math enable-no-nans-fp-math enable-no-signed-zeros-fp-math
		enable-no-trapping-fp-math`
	ignoredLLIOptions = `O jit-kind jit-linker jd compile-threads lljit-platform orc-runtime mcjit-remote-process
		object-cache-dir mtriple march mcpu mattr relocation-model code-model float-abi fp-contract frame-pointer
		exception-model thread-model target-abi debugger-tune dwarf-version regalloc`
)

// lliSettings holds the values of lli's flags that have an effect.
type lliSettings struct {
	entry, argv0 string
	extraModules []string
}

// lli runs a program as LLVM's lli would. Package flag reads a command line just as LLVM does, apart from -O2.
func (inv *invocation) lli(words []string) int {
	self, _ := findCommand("lli")
	words, err := expandResponseFiles(words)
	if err != nil {
		return inv.fail(err)
	}
	flags, err := inv.parseFlagsVariable()
	if err != nil {
		return inv.fail(err)
	}
	var given lliSettings
	given.defineAllFlags(flags)
	switch err := flags.Parse(words); {
	case err != nil:
		return inv.refuseFlags(err, words, flags, self)
	case inv.showVersion:
		return cmp.Or(inv.print(lliVersion), inv.printVersion())
	}
	if err := inv.applyFlags(flags); err != nil {
		return inv.fail(err)
	}
	if given.entry != "" {
		inv.options.Entry, inv.options.EntryIsMain = given.entry, true
	}
	file, args := "-", flags.Args()
	if len(args) > 0 {
		file, args = args[0], args[1:]
	} else if report.IsTerminal(inv.In) {
		inv.printer.Say("irrun: note: no file is given, so the module is read from standard input")
	}
	inputs := slices.Concat([]string{file}, given.extraModules)
	return inv.runProgram(inputs, slices.Concat([]string{cmp.Or(given.argv0, file)}, args))
}

// defineLLIFlags defines those that the help lists.
func defineLLIFlags(_ *settings, flags *flag.FlagSet) { new(lliSettings).defineFlags(flags) }

func (s *lliSettings) defineFlags(flags *flag.FlagSet) {
	flags.Func("entry-function", "call the function `NAME` as main, so that its result is the exit status",
		func(name string) error {
			if name == "" {
				return errors.New("it needs a function's name")
			}
			s.entry = name
			return nil
		})
	flags.Func("extra-module", "link `FILE` too, which is IR, bitcode, C, C++ or Rust", func(path string) error {
		s.extraModules = append(s.extraModules, path)
		return nil
	})
	flags.StringVar(&s.argv0, "fake-argv0", "", "give the program `TEXT` as argv[0]")
}

func (s *lliSettings) defineAllFlags(flags *flag.FlagSet) {
	s.defineFlags(flags)
	for name := range strings.FieldsSeq(ignoredLLISwitches) {
		flags.Bool(name, false, "")
	}
	for name := range strings.FieldsSeq(ignoredLLIOptions) {
		flags.String(name, "", "")
	}
	flags.Func("extra-object", "", refuseMachineCode)
	flags.Func("extra-archive", "", refuseMachineCode)
	flags.Func("load", "", refuseUnlessSupplied)
	flags.Func("dlopen", "", refuseUnlessSupplied)
	flags.Func("thread-entry", "", func(string) error {
		return errors.New("irrun runs one entry function; have that start the others with pthread_create")
	})
}

func refuseMachineCode(string) error {
	return errors.New("irrun cannot run machine code\n" +
		"Give its sources instead, in C, C++, Rust or IR, as in -extra-module=runtime.c")
}

// A library in a folder of the user's is the user's own, even if it is named librt or libgc.
var suppliedLibrary = sync.OnceValue(func() *regexp.Regexp {
	const systemFolder = `(/lib(32|64)?|/usr|/opt/homebrew)/(.*/)?`
	return regexp.MustCompile(`^(` + systemFolder + `)?` +
		`lib(c|m|dl|rt|pthread|gcc_s|(std)?c\+\+|c\+\+abi|gc|System(\.B)?)` +
		`(\.so(\.\d+)*|(\.\d+)*\.dylib)$`)
})

func refuseUnlessSupplied(library string) error {
	if suppliedLibrary().MatchString(library) {
		return nil
	}
	return refuseMachineCode(library)
}
