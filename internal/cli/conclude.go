package cli

import (
	"context"
	"errors"
	"syscall"
	"time"

	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/vm"
)

// ownWords is what irrun may print under --max-output, once up to the end of the run and once after it.
// A program decides how many warnings and leaks it has, and how long its names are.
const ownWords = 64 << 10

// A conclusion is how a run has ended.
type conclusion struct {
	report.Run
	elapsed time.Duration // zero only if the program never started
}

func (inv *invocation) conclusionOf(result *vm.Result, elapsed time.Duration, err error) *conclusion {
	result.Warnings = inv.loadWarnings.followedBy(result.Warnings)
	status := inv.statusOfExit(result)
	if err != nil {
		status = statusOfError(err)
		// The search for these may be what has reached a limit.
		result.Leaks, result.Unclosed, result.Unjoined = nil, nil, nil
	}
	run := report.Run{Status: status, Outcome: outcome.Of(err), Seed: inv.options.Seed, Result: result, Err: err}
	return &conclusion{run, elapsed}
}

// overrule takes the error, if any, of something that follows the run. That decides the status and the outcome.
func (inv *invocation) overrule(c *conclusion, err error) {
	if err != nil {
		c.Status, c.Outcome, c.Err = inv.fail(err), outcome.Of(err), errors.Join(c.Err, err)
	}
}

// rationWords starts a new allowance for what irrun prints, if the program's output has a limit.
func (inv *invocation) rationWords() {
	if inv.options.MaxOutput != 0 {
		inv.printer.Ration(ownWords)
	}
}

// announce prints the result and the report for people.
func (inv *invocation) announce(c *conclusion) {
	inv.rationWords()
	isHurried := c.Outcome == outcome.Limit && inv.timeout > 0 || c.Status == statusSignalled+int(syscall.SIGTERM)
	told := *c // a copy, since telling may be left behind and go on
	if c.Result.Value != "" {
		inv.overrule(c, inv.tryPrint(c.Result.Value+"\n"))
	}
	err := inv.sayLastWords(isHurried, func() { inv.describe(told) })
	inv.rationWords()
	inv.overrule(c, err)
}

func (inv *invocation) describe(c conclusion) {
	if c.Err != nil && c.Status != statusBrokenPipe { // which is how a pipeline ends, and no news
		inv.printer.Error(c.Err)
	}
	if inv.leaks != "off" {
		inv.printer.Unjoined(c.Result.Unjoined)
	}
	switch leaks := c.Result.Leaks; inv.leaks {
	case "off":
	case "all":
		inv.printer.AllLeftBehind(leaks, c.Result.Unclosed)
	case "strict":
		inv.printer.AllLeftBehind(programsOwn(leaks), c.Result.Unclosed)
	default:
		inv.printer.Leaks(leaks, false)
	}
	inv.tellOfSeeds(c)
	if inv.stats && c.elapsed > 0 {
		inv.rationWords()
		inv.printer.Stats(c.Result, c.elapsed)
	}
}

func (inv *invocation) saveProfile(c *conclusion, file files.Output, program string) {
	sites := c.Result.Sites
	profile, err := inv.encode(func() ([]byte, error) { return report.HeapProfile(program, sites) })
	inv.overrule(c, trySave(file, profile, err))
}

// saveReport writes one without the lists if there is no memory for those.
func (inv *invocation) saveReport(c *conclusion, file files.Output) {
	whole := c.Run
	text, err := inv.encode(whole.JSON)
	if isOverMemory(err) {
		inv.overrule(c, err)
		c.Result = &vm.Result{Heap: c.Result.Heap}
		text, err = c.JSON()
	}
	inv.overrule(c, trySave(file, text, err))
}

// encode applies --max-memory to the making of an output, whose size is up to the program.
func (inv *invocation) encode(encoder func() ([]byte, error)) ([]byte, error) {
	work := func(context.Context) ([]byte, error) { return encoder() }
	return withinLimits(context.Background(), &inv.maxMemory, work)
}
