package ir

import (
	"sync"
	"sync/atomic"
)

// A deferred is work that the parser has put off until some reader of the module needs it. Nil stands for none.
type deferred struct {
	once   sync.Once
	isDone atomic.Bool
}

func (d *deferred) isPending() bool { return d != nil && !d.isDone.Load() }

// finish returns once the work is done, by this goroutine or by another.
func (d *deferred) finish(work func()) {
	if d.isPending() {
		d.once.Do(func() {
			work()
			d.isDone.Store(true)
		})
	}
}
