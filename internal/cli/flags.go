package cli

import (
	"flag"
	"io"
	"time"

	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/vm"
)

// settings holds the values of all flags.
type settings struct {
	tools       toolchain.Toolchain
	unoptimized bool
	invalidIR   vm.Level

	options     vm.Options
	heap        string
	engine      string
	dumpsNative bool
	leaks       string
	reportPath  string
	profilePath string
	stats       bool
	timeout     time.Duration
	maxMemory   memoryLimit
	sandbox     bool
	seeds       seedSearch
	fixtures    fixtures
	showVersion bool

	outputPath  string
	from, steps uint
	watches     bool
	passes      []opt.Pass
	stackLimit  uint64
}

func (s *settings) flagsOf(c command) *flag.FlagSet {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	c.flags(s, flags)
	return flags
}

// In a flag's usage, the word in backquotes names its value.

func (s *settings) defineOptimizerFlag(flags *flag.FlagSet) {
	flags.BoolVar(&s.unoptimized, "unoptimized", false,
		"give each IR instruction its own bytecode, and keep every alloca in memory")
}

func (s *settings) defineDumpFlags(flags *flag.FlagSet) {
	s.defineInputFlags(flags)
	s.defineCheckFlags(flags)
	s.defineOptimizerFlag(flags)
	flags.BoolVar(&s.dumpsNative, "native", false, "show the machine code of each instruction too")
}

func (s *settings) defineMachineFlags(flags *flag.FlagSet) {
	s.defineInputFlags(flags)
	choice(flags, &s.heap, "heap", "who serves malloc and operator new", "freelist", "arena", "gc")
	flags.BoolVar(&s.options.CollectAlways, "gc-stress", false,
		"collect at every allocation; this chooses --heap=gc if no heap is named")
	flags.Func("max-heap", "the `SIZE` past which malloc returns null (default: 2GiB)", size(&s.options.MaxHeap))
	flags.Func("max-stack", "the `SIZE` of the stack (default: 64MiB)", size(&s.options.MaxStack))
	s.defineCheckFlags(flags)
	flags.Uint64Var(&s.options.Seed, "seed", 0, "run the threads by schedule number `N`")
	flags.BoolVar(&s.sandbox, "sandbox", false, "hide the host's files, variables and clock from program and compiler")
	s.fixtures.defineFlags(flags)
}

func (s *settings) defineRunFlags(flags *flag.FlagSet) {
	s.defineMachineFlags(flags)
	s.defineOptimizerFlag(flags)
	choice(flags, &s.engine, "engine", "auto compiles what runs often to machine code, and native all of it",
		"auto", "interpreter", "native")
	s.fixtures.defineRunFlags(flags)
	flags.StringVar(&s.profilePath, "heap-profile", "", "write the allocations by stack to `FILE`, for go tool pprof")
	choice(flags, &s.leaks, "leaks",
		"all adds reachable blocks and open files; error gives status 23 for lost blocks, and strict for any",
		"report", "all", "error", "strict", "off")
	flags.Uint64Var(&s.seeds.wanted, "seeds", 0, "try `N` schedules of the threads, and show the first that fails")
	flags.StringVar(&s.reportPath, "report", "", "write the outcome to `FILE` as JSON")
	flags.BoolVar(&s.stats, "stats", false, "show steps, time and heap figures")
	flags.StringVar(&s.options.Entry, "entry", "",
		"run the function `NAME` on the ARGs and print its result (default: main)")
	flags.Uint64Var(&s.options.MaxSteps, "max-steps", 0, "stop after `N` steps, each one bytecode instruction")
	flags.Func("timeout", "stop after a `DURATION` such as 500ms or 2m", duration(&s.timeout))
	flags.Func("max-output", "stop once standard output and standard error have had `SIZE` together",
		size(&s.options.MaxOutput))
	flags.Func("max-memory", "stop once the run takes more than `SIZE` of real memory, irrun's own included",
		s.maxMemory.set)
	flags.BoolVar(&s.showVersion, "version", false, "show the version")
}

func (s *settings) defineTraceFlags(flags *flag.FlagSet) {
	s.defineMachineFlags(flags)
	flags.StringVar(&s.outputPath, "o", "",
		"write the page to `FILE` (default: the first input's name, ending in .html)")
	flags.UintVar(&s.from, "from", 0, "leave out the first `N` moments, one for each IR instruction")
	flags.UintVar(&s.steps, "steps", 0, "keep at most `N` moments (default: 100000)")
	flags.BoolVar(&s.watches, "watch", false,
		"serve the page to this machine's browser, and refresh it at each save; write a file only with -o")
	flags.Func("timeout", "stop after a `DURATION` such as 500ms or 2m", duration(&s.timeout))
}

func (s *settings) defineDemoFlags(flags *flag.FlagSet) {
	flags.StringVar(&s.outputPath, "o", s.outputPath, "write the lesson's page to `FILE`, in place of telling it")
}
