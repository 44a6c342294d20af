package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/irrun/irrun/internal/support/outcome"
)

const (
	// leastLoadTime keeps a short --timeout from cutting off the compiler.
	leastLoadTime = 30 * time.Second
	// grace is how long work may take to notice that it is to end.
	grace = 2 * time.Second
)

// An overtime is the error of work that has run out of time.
type overtime string

func (o overtime) Error() string { return string(o) }

func (overtime) Outcome() outcome.Kind { return outcome.Limit }

// whileLoading applies --timeout and --max-memory to reading and compiling the inputs.
func whileLoading[T any](inv *invocation, load func(context.Context) (T, error)) (T, error) {
	limit := max(inv.timeout, leastLoadTime)
	ctx, cancel := inv.limited(limit, overtime(fmt.Sprintf("reading and compiling the inputs took over %v", limit)))
	defer cancel()
	loaded, err := withinLimits(ctx, &inv.maxMemory, load)
	return loaded, cmp.Or(context.Cause(inv.signals.ctx), err) // a compiler fails of the same Ctrl-C
}

// whileRunning applies --timeout and --max-memory to the program, and gives it irrun's signals.
func whileRunning[T any](inv *invocation, run func(context.Context) (T, error)) (T, error) {
	late := overtime(fmt.Sprintf("the program reached the time limit of %v", inv.timeout))
	ctx, cancel := inv.limited(inv.timeout, late)
	defer cancel()
	stopPassingOn := inv.signals.passOn()
	defer stopPassingOn()
	return withinLimits(ctx, &inv.maxMemory, run)
}

// limited returns a context that a signal can end, and a time limit too if --timeout is given.
func (inv *invocation) limited(limit time.Duration, late overtime) (context.Context, context.CancelFunc) {
	if inv.timeout == 0 {
		return context.WithCancel(inv.signals.ctx)
	}
	return context.WithTimeoutCause(inv.signals.ctx, limit, late)
}

// within leaves behind work that does not heed its context, so that nothing can hold up an unattended run.
func within[T any](ctx context.Context, work func(context.Context) (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		bug := catchBug(func() { result, err = work(ctx) })
		done <- cmp.Or(bug, err)
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(grace):
		return none, context.Cause(ctx)
	}
}

// sayLastWords prints the report without hanging on a standard error that nobody reads, which may be
// just why the time ran out. It gives up soon after a signal, or soon in any case if it is hurried.
func (inv *invocation) sayLastWords(isHurried bool, say func()) error {
	ctx, cancel := context.WithCancel(inv.signals.ctx)
	defer cancel()
	if isHurried {
		cancel()
	}
	_, err := withinLimits(ctx, &inv.maxMemory, func(context.Context) (any, error) { say(); return nil, nil })
	if ctx.Err() != nil {
		return nil
	}
	return err
}
