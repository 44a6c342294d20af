package cli

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// inParallel works on as many items at once as there are processors, and starts no more once one has failed.
// It returns the error of the first in the list that failed, just as a loop would.
func inParallel[T any](items []T, work func(T) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	failures := make([]error, len(items))
	var hasFailed atomic.Bool
	for i, item := range items {
		if hasFailed.Load() {
			break
		}
		group.Go(func() error {
			var err error
			bug := catchBug(func() { err = work(item) })
			if failures[i] = cmp.Or(bug, err); failures[i] != nil {
				hasFailed.Store(true)
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), cmp.Or(failures...))
}
