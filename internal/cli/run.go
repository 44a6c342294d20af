package cli

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/vm"
)

func (inv *invocation) run(words []string) int {
	inputs, rest := splitInputs(words)
	if len(inputs) == 0 {
		if _, _, err := inv.runOutputs(nil); err != nil { // an output whose name was forgotten has taken the input's
			return inv.fail(err)
		}
		return inv.runWithoutFiles()
	}
	return inv.runProgram(inputs, argvOf(inputs, inv.programArguments(rest)))
}

// runProgram links one input or more, runs them, and reports on the run.
func (inv *invocation) runProgram(inputs, argv []string) int {
	reportFile, profileFile, err := inv.runOutputs(inputs)
	if err != nil {
		return inv.fail(err)
	}
	inv.confineQuotes(inputs)
	inv.showsCompilerWarnings = true
	inv.signals.start()
	if inv.signals.ownsProcess {
		inv.maxMemory.tuneRuntime()
	}
	inv.rationWords()
	end := inv.conclusionOf(inv.execute(inputs, argv))
	inv.announce(end)
	inv.overrule(end, inv.saveFixtures(end.Result))
	if inv.profilePath != "" && end.elapsed > 0 {
		inv.saveProfile(end, profileFile, inputs[0])
	}
	if inv.reportPath != "" {
		inv.saveReport(end, reportFile)
	}
	return end.Status
}

// runOutputs refuses those that would destroy the user's work.
func (inv *invocation) runOutputs(inputs []string) (report, profile files.Output, err error) {
	report = files.Output{Path: inv.reportPath, Kind: files.Report}
	profile = files.Output{Path: inv.profilePath, Kind: files.Profile}
	return report, profile, files.Check(inputs, report, profile)
}

// confineQuotes keeps debug info from making a sandboxed run's report quote any file that it names.
func (inv *invocation) confineQuotes(inputs []string) {
	if inv.sandbox {
		inv.printer.MayRead = func(path string) bool { return files.IsAmong(path, inputs) }
	}
}

// execute always returns a result, if only an empty one, since a report is written whatever happens.
// The time is zero only if the program never started.
func (inv *invocation) execute(inputs, argv []string) (*vm.Result, time.Duration, error) {
	notStarted := &vm.Result{Heap: vm.HeapStats{Allocator: cmp.Or(inv.heap, "freelist")}}
	program, err := whileLoading(inv, func(ctx context.Context) (*vm.Program, error) {
		return inv.compile(ctx, inputs)
	})
	if err != nil {
		return notStarted, 0, err
	}
	inv.maxMemory.makeRoom()
	if err := inv.searchSeeds(program, argv); err != nil {
		return notStarted, 0, err
	}
	start := time.Now()
	options := inv.runOptions(argv)
	options.OnWarning = inv.printer.Warning
	result, err := inv.runOnce(program, options)
	if result == nil {
		return notStarted, 0, err
	}
	return result, max(time.Since(start), 1), inv.excuseUndefined(err, argv[1:])
}

func (inv *invocation) runOnce(program *vm.Program, options vm.Options) (*vm.Result, error) {
	options.Signals = inv.signals.toProgram
	return whileRunning(inv, func(ctx context.Context) (*vm.Result, error) { return program.Run(ctx, options) })
}

// argvOf names the program after its first input.
func argvOf(inputs, args []string) []string { return slices.Concat(inputs[:1], args) }

func (inv *invocation) runOptions(argv []string) vm.Options {
	options := inv.options
	options.Args = argv
	options.Stdin, options.Stdout, options.Stderr = inv.In, inv.Out, inv.Err
	options.FindLeaks = inv.leaks != "off" || inv.reportPath != ""
	options.FindPaths = inv.leaks == "all" || inv.leaks == "strict"
	options.Profile = inv.profilePath != ""
	options.Collect = inv.heap == "gc"
	options.Engine = map[string]vm.Engine{"interpreter": vm.Interpreter, "native": vm.Native}[inv.engine]
	if inv.heap == "arena" {
		options.Allocator = new(heap.Arena)
	}
	if !inv.sandbox {
		options.HostAccess = true
		options.Env = os.Environ()
	}
	return options
}
