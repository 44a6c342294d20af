package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/vm"
)

func (inv *invocation) run(words []string) int {
	inputs, args := splitInputs(words)
	if inv.sandbox {
		inv.printer.MayRead = func(path string) bool { return isAmong(path, inputs) }
	}
	result, elapsed, err := inv.execute(inputs, args)
	status := inv.statusOf(result, err)
	if result.Value != "" {
		status = max(status, inv.print(result.Value+"\n"))
	}
	if err != nil {
		inv.printer.Error(err)
	}
	if inv.leaks != "off" {
		inv.printer.Leaks(result.Leaks, inv.leaks == "all")
	}
	if inv.stats && elapsed > 0 {
		inv.printer.Stats(result, elapsed)
	}
	if inv.profilePath != "" && elapsed > 0 {
		if err := save(inv.profilePath)(report.HeapProfile(inputs[0], result.Sites)); err != nil {
			status = inv.fail(fmt.Errorf("cannot write the heap profile: %w", err))
		}
	}
	if inv.reportPath != "" {
		if err := save(inv.reportPath)(report.JSON(status, result, err)); err != nil {
			status = inv.fail(fmt.Errorf("cannot write the report: %w", err))
		}
	}
	return status
}

// execute always returns a result, if only an empty one, since a report is written whatever happens.
func (inv *invocation) execute(inputs, args []string) (*vm.Result, time.Duration, error) {
	notStarted := &vm.Result{Heap: vm.HeapStats{Allocator: cmp.Or(inv.heap, "freelist")}}
	program, err := inv.compile(context.Background(), inputs)
	if err != nil {
		return notStarted, 0, err
	}
	ctx, cancel := inv.timeLimit()
	defer cancel()
	start := time.Now()
	result, err := program.Run(ctx, inv.runOptions(append(inputs[:1:1], args...)))
	if result == nil {
		return notStarted, 0, err
	}
	return result, max(time.Since(start), 1), err
}

func (inv *invocation) timeLimit() (context.Context, context.CancelFunc) {
	if inv.timeout == 0 {
		return context.WithCancel(context.Background())
	}
	return context.WithTimeoutCause(context.Background(), inv.timeout, fmt.Errorf("the program reached the time limit of %v", inv.timeout))
}

func (inv *invocation) runOptions(argv []string) vm.Options {
	options := inv.options
	options.Args, options.Stdin, options.Stdout, options.Stderr = argv, inv.In, inv.Out, inv.Err
	options.FindLeaks = inv.leaks != "off" || inv.reportPath != ""
	options.FindPaths, options.Profile, options.Collect = inv.leaks == "all", inv.profilePath != "", inv.heap == "gc"
	if inv.heap == "arena" {
		options.Allocator = new(heap.Arena)
	}
	if !inv.sandbox {
		options.HostAccess, options.Env = true, os.Environ()
	}
	return options
}

func (inv *invocation) statusOf(result *vm.Result, err error) int {
	if signal, ok := errors.AsType[*vm.SignalError](err); ok {
		return statusSignalled + signal.Signal
	}
	isLost := func(leak vm.Leak) bool { return leak.Kind == "lost" }
	switch {
	case errors.As(err, new(*vm.Fault)):
		return statusFault
	case errors.As(err, new(*vm.LimitError)):
		return statusLimit
	case err != nil:
		return statusCannotRun
	case result.ExitStatus == 0 && inv.leaks == "error" && slices.ContainsFunc(result.Leaks, isLost):
		return statusLeaks
	}
	return result.ExitStatus
}

// save returns a function that writes what an encoder returns.
func save(path string) func([]byte, error) error {
	return func(data []byte, err error) error {
		if err != nil {
			return err
		}
		return os.WriteFile(path, data, 0o666)
	}
}

func isAmong(path string, files []string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(files, func(file string) bool {
		other, err := os.Stat(file)
		return err == nil && os.SameFile(info, other)
	})
}
