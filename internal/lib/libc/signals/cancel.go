package signals

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A Cancellation is a thread's state for pthread_cancel. As in glibc, a request travels as a signal does.
type Cancellation struct {
	IsDisabled, IsAsynchronous bool
	isRequested                bool
}

// CancellationOf returns that of the running thread.
func CancellationOf(p *guest.Process) *Cancellation { return &threadStates.Of(p).Cancellation }

// Cancel asks a thread to end.
func Cancel(p *guest.Process, thread *guest.Thread) {
	target := threadStates.OfThread(p, thread)
	target.isRequested = true
	if thread == p.Threads.Running {
		CancelIfAsynchronous(p)
	} else if !target.IsDisabled {
		p.Threads.Alert(thread)
	}
}

// IsCancelled reports whether [CancellationPoint] would end the thread.
func IsCancelled(p *guest.Process) bool {
	c := CancellationOf(p)
	return c.isRequested && !c.IsDisabled && !p.Threads.IsPinned()
}

// CancellationPoint ends the running thread, if another has asked for that.
func CancellationPoint(p *guest.Process) {
	if IsCancelled(p) {
		p.Call(p.Symbol("pthread_exit"), cancelledResult(p))
	}
}

// cancelledResult is PTHREAD_CANCELED.
func cancelledResult(p *guest.Process) guest.Word {
	if p.Target.System == abi.Darwin {
		return guest.Number(1)
	}
	return p.AllOnes().Word()
}

// CancelIfAsynchronous is [CancellationPoint] for a place that is none.
func CancelIfAsynchronous(p *guest.Process) {
	if CancellationOf(p).IsAsynchronous {
		CancellationPoint(p)
	}
}
