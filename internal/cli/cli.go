// Package cli is the irrun command: its subcommands, flags and exit statuses.
// It is apart from package main so that tests can run it in their own process.
package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/report"
)

// The exit statuses that are irrun's own.
const (
	statusLeaks      = 23
	statusFault      = 123
	statusLimit      = 124
	statusCannotRun  = 125
	statusSignalled  = 128 // plus the signal's number
	statusBrokenPipe = statusSignalled + 13
)

// Streams are the standard streams of one invocation.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// An invocation is one use of the command.
type invocation struct {
	Streams
	printer *report.Printer
	signals *relay
	settings
	flags         *flag.FlagSet // of the command that was chosen
	hasEndOfFlags bool          // -- came before the first input

	showsCompilerWarnings bool
	readingIn             sync.Mutex
	loadWarnings          warningList // for the JSON report
}

// Exec makes this process the command.
func Exec() {
	// Most of Go's heap is the module, which stays, so collecting often gains little.
	const growthPercent = 200
	debug.SetGCPercent(growthPercent)
	// A closed pipe is to fail the write. Ignoring the signal would pass on to the compilers.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	inv := newInvocation(context.Background(), Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	inv.signals.ownsProcess = true
	status := inv.main(withLinkedCommand(os.Args))
	inv.signals.dieOfCtrlC(status)
	os.Exit(status)
}

// Main runs the command within another program, whose signals it leaves alone.
func Main(args []string, streams Streams) (status int) {
	return newInvocation(context.Background(), streams).main(args)
}

func newInvocation(ctx context.Context, streams Streams) *invocation {
	printer := &report.Printer{Out: streams.Err, Colour: report.WantsColour(streams.Err)}
	return &invocation{Streams: streams, printer: printer, signals: newRelay(ctx)}
}

// main runs the command with its arguments, and returns the exit status.
func (inv *invocation) main(args []string) (status int) {
	if bug := catchBug(func() { status = inv.dispatch(args) }); bug != nil {
		return inv.fail(bug)
	}
	return status
}

func (inv *invocation) dispatch(args []string) int {
	chosen, args := chooseCommand(args)
	if chosen.parsesOwnWords {
		return chosen.run(inv, args)
	}
	flags := inv.flagsOf(chosen)
	switch err := flags.Parse(args); {
	case err != nil:
		return inv.refuseFlags(err, args, flags, chosen)
	case inv.showVersion:
		return inv.printVersion()
	}
	inv.hasEndOfFlags = endsWithDashes(args, flags)
	if err := inv.applyFlags(flags); err != nil {
		return inv.fail(err)
	}
	return chosen.run(inv, flags.Args())
}

// applyFlags acts on flags that have been parsed into the settings.
func (inv *invocation) applyFlags(flags *flag.FlagSet) error {
	inv.flags = flags
	if inv.heap == "" && inv.options.CollectAlways {
		inv.heap = "gc"
	}
	inv.noteIgnoredFlags()
	return inv.openFixtures()
}

// refuseFlags answers flags that did not parse, of which --help is one.
func (inv *invocation) refuseFlags(err error, words []string, flags *flag.FlagSet, chosen command) int {
	if errors.Is(err, flag.ErrHelp) {
		return inv.printHelp(chosen)
	}
	return inv.fail(explainFlagError(err, words, flags, chosen))
}

// catchBug turns a panic into an error, so that even a bug in irrun ends with a message and a documented status.
func catchBug(work func()) (bug error) {
	defer diagnose.CatchBug(&bug)
	work()
	return nil
}
