package cli

import (
	"errors"
	"slices"
	"syscall"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

// --seeds runs the program quietly under one schedule after another. The one that has most to tell
// is then run as usual.

// A seedSearch is the value of --seeds, and what has come of it.
type seedSearch struct {
	wanted, tried uint64
	worst         verdict
}

// A verdict says how badly a run has gone. A greater one is worse.
type verdict uint8

const (
	passed verdict = iota
	warned
	failed
)

func (inv *invocation) verdictOf(result *vm.Result, err error) verdict {
	isOfThreads := func(w vm.Warning) bool { return w.Kind == "data-race" || w.Kind == "thread-misuse" }
	switch {
	case err != nil || inv.statusOfExit(result) != 0:
		return failed
	case slices.ContainsFunc(result.Warnings, isOfThreads):
		return warned
	}
	return passed
}

// searchSeeds leaves the seed to show in the options. It returns an error only if the search itself is stopped.
func (inv *invocation) searchSeeds(program *vm.Program, argv []string) error {
	search, first := &inv.seeds, inv.options.Seed
	if search.wanted <= 1 {
		return nil
	}
	input := &keptInput{source: inv.In}
	defer func() { inv.In = input.replay() }()
	for search.tried < search.wanted && search.worst != failed {
		options := inv.runOptions(argv)
		options.Seed, options.Stdin, options.Stdout, options.Stderr = first+search.tried, input.replay(), nil, nil
		result, err := inv.runOnce(program, options)
		if isOverMemory(err) || isAskedToEnd(err) {
			return err
		}
		search.tried++
		if verdict := inv.verdictOf(result, err); verdict > search.worst {
			search.worst, inv.options.Seed = verdict, options.Seed
		}
		if result != nil && result.Threads == 1 { // every schedule is the same
			search.tried = 0
			break
		}
	}
	return nil
}

func isAskedToEnd(err error) bool {
	signal := syscall.Signal(statusOfError(err) - statusSignalled)
	return errors.As(err, new(interruption)) ||
		slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal)
}

func (inv *invocation) tellOfSeeds(c conclusion) {
	switch search := inv.seeds; {
	case search.tried == 0:
	case search.worst == passed:
		inv.printer.Say("irrun: %s passed", spell.Count(search.tried, "schedule"))
	case search.worst == warned:
		inv.printer.Say("irrun: none of %s failed, but this one drew a warning; repeat it with --seed=%d",
			spell.Count(search.tried, "schedule"), c.Seed)
	case c.Status == 0:
		inv.printer.Say("irrun: the run with --seed=%d failed once, and then passed; "+
			"it depends on more than the schedule, such as the time or a file", c.Seed)
	default:
		inv.printer.Say("irrun: schedule %d of %d failed; repeat it with --seed=%d",
			search.tried, search.wanted, c.Seed)
	}
}
