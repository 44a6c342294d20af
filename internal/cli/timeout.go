package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

const (
	// leastLoadTime keeps a short --timeout from cutting off the compiler.
	leastLoadTime = 30 * time.Second
	// grace is how long work may take to notice that time is up.
	grace = 2 * time.Second
)

// An overtime is the error of work that has run out of time.
type overtime string

func (o overtime) Error() string { return string(o) }

// whileLoading applies --timeout to reading and compiling the inputs.
func whileLoading[T any](inv *invocation, load func(context.Context) (T, error)) (T, error) {
	limit := max(inv.timeout, leastLoadTime)
	return within(inv, limit, overtime(fmt.Sprintf("reading and compiling the inputs took over %v", limit)), load)
}

// whileRunning applies --timeout to the program.
func whileRunning[T any](inv *invocation, run func(context.Context) (T, error)) (T, error) {
	return within(inv, inv.timeout, overtime(fmt.Sprintf("the program reached the time limit of %v", inv.timeout)), run)
}

// within leaves behind work that does not heed its context, so that nothing can hold up an unattended run.
func within[T any](inv *invocation, limit time.Duration, late overtime, work func(context.Context) (T, error)) (none T, _ error) {
	if inv.timeout == 0 {
		return work(context.Background())
	}
	ctx, cancel := context.WithTimeoutCause(context.Background(), limit, late)
	defer cancel()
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
	case <-time.After(max(limit, limit+grace)): // the sum may overflow
		return none, late
	}
}

// sayLastWords gives up if nobody reads standard error, which may be just why the time ran out.
func (inv *invocation) sayLastWords(say func()) {
	_, _ = within(inv, grace, "", func(context.Context) (any, error) { say(); return nil, nil })
}
