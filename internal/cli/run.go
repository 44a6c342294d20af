package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/vm"
)

func (inv *invocation) run(words []string) int {
	inputs, rest := splitInputs(words)
	if len(inputs) == 0 {
		return inv.runWithoutFiles()
	}
	return inv.runProgram(inputs, argvOf(inputs, inv.programArguments(rest)))
}

// runProgram links one input or more, runs them, and reports on the run.
func (inv *invocation) runProgram(inputs, argv []string) int {
	reportFile := files.Output{Path: inv.reportPath, Kind: files.Report}
	profileFile := files.Output{Path: inv.profilePath, Kind: files.Profile}
	if err := files.Check(inputs, reportFile, profileFile); err != nil {
		return inv.fail(err)
	}
	inv.confineQuotes(inputs)
	inv.showsCompilerWarnings = true
	inv.signals.start()
	result, elapsed, err := inv.execute(inputs, argv)
	result.Warnings = inv.loadWarnings.followedBy(result.Warnings)
	status := inv.statusOf(result, err)
	if result.Value != "" {
		status = max(status, inv.print(result.Value+"\n"))
	}
	isHurried := status == statusLimit && inv.timeout > 0 || status == statusSignalled+int(syscall.SIGTERM)
	if bug := inv.sayLastWords(isHurried, func() { inv.describe(result, elapsed, err) }); bug != nil {
		status = inv.fail(bug)
	}
	if err := inv.saveFixtures(result); err != nil {
		status = inv.fail(err)
	}
	if inv.profilePath != "" && elapsed > 0 {
		profile, err := report.HeapProfile(inputs[0], result.Sites)
		status = cmp.Or(inv.save(profileFile, profile, err), status)
	}
	if inv.reportPath != "" {
		outcome, err := report.JSON(status, result, err)
		status = cmp.Or(inv.save(reportFile, outcome, err), status)
	}
	return status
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
	start := time.Now()
	options := inv.runOptions(argv)
	options.OnWarning = inv.printer.Warning
	options.Signals = inv.signals.toProgram
	result, err := whileRunning(inv, func(ctx context.Context) (*vm.Result, error) { return program.Run(ctx, options) })
	if result == nil {
		return notStarted, 0, err
	}
	return result, max(time.Since(start), 1), err
}

// argvOf names the program after its first input.
func argvOf(inputs, args []string) []string { return slices.Concat(inputs[:1], args) }

func (inv *invocation) describe(result *vm.Result, elapsed time.Duration, err error) {
	if err != nil && statusOfError(err) != statusBrokenPipe { // which is how a pipeline ends, and no news
		inv.printer.Error(err)
	}
	if inv.leaks != "off" {
		inv.printer.Leaks(result.Leaks, inv.leaks == "all")
	}
	if inv.stats && elapsed > 0 {
		inv.printer.Stats(result, elapsed)
	}
}

func (inv *invocation) runOptions(argv []string) vm.Options {
	options := inv.options
	options.Args = argv
	options.Stdin, options.Stdout, options.Stderr = inv.In, inv.Out, inv.Err
	options.FindLeaks = inv.leaks != "off" || inv.reportPath != ""
	options.FindPaths = inv.leaks == "all"
	options.Profile = inv.profilePath != ""
	options.Collect = inv.heap == "gc"
	if inv.heap == "arena" {
		options.Allocator = new(heap.Arena)
	}
	if !inv.sandbox {
		options.HostAccess = true
		options.Env = os.Environ()
	}
	return options
}

func (inv *invocation) statusOf(result *vm.Result, err error) int {
	isLost := func(leak vm.Leak) bool { return leak.Kind == "lost" }
	switch {
	case err != nil:
		return statusOfError(err)
	case result.ExitStatus == 0 && inv.leaks == "error" && slices.ContainsFunc(result.Leaks, isLost):
		return statusLeaks
	}
	return result.ExitStatus
}

func statusOfError(err error) int {
	if signal, ok := errors.AsType[*vm.SignalError](err); ok {
		return statusSignalled + signal.Signal
	}
	if interrupted, ok := errors.AsType[interruption](err); ok {
		return statusSignalled + int(interrupted.signal)
	}
	switch {
	case errors.As(err, new(*vm.Fault)):
		return statusFault
	case errors.As(err, new(*vm.LimitError)), errors.As(err, new(overtime)):
		return statusLimit
	}
	return statusCannotRun
}
