package signals

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// Interrupt follows a wait that the host has cut short. It ends the run if time is up, and else delivers signals.
func Interrupt(p *guest.Process) Interruption {
	p.Poll()
	return Deliver(p)
}

// Restarting makes a call that may wait. It repeats the call after each interruption,
// unless a handler without SA_RESTART has run.
func Restarting[T any](p *guest.Process, call func() (T, error)) (T, error) {
	for {
		result, err := call()
		if errno.Of(err) != errno.EINTR {
			return result, err
		}
		if interruption := Interrupt(p); interruption == Final {
			return result, err
		}
	}
}

// Wait blocks the running thread. If that is alerted, it acts on its signals, and the caller may wait again.
func Wait(p *guest.Process, wait sched.Wait) (sched.Outcome, Interruption) {
	switch outcome := p.Threads.Block(wait); {
	case outcome == sched.Alerted:
		return outcome, Interrupt(p)
	case outcome != sched.Hopeless:
		return outcome, None
	case p.Threads.IsPinned():
		p.Unsupported("this would wait, and no other thread can run until it is over")
	default:
		p.Unsupported("the program waits for a signal, and only it could send one")
	}
	return sched.Hopeless, None
}

// WaitOrCancel is Wait for a call that is a cancellation point.
func WaitOrCancel(p *guest.Process, wait sched.Wait) (sched.Outcome, Interruption) {
	CancellationPoint(p)
	outcome, interruption := Wait(p, wait)
	if outcome == sched.Alerted {
		CancellationPoint(p)
	}
	return outcome, interruption
}

// SleepUntil waits for a deadline, or until a handler has run. SA_RESTART has no effect on it.
func SleepUntil(p *guest.Process, deadline sched.Deadline) (left time.Duration, err error) {
	for {
		p.Share() // a sleep is when other processes get their turn at a mapped file
		outcome, interruption := WaitOrCancel(p, sched.Wait{Kind: sched.Time, Deadline: deadline})
		p.Share()
		if outcome == sched.TimedOut {
			Interrupt(p)
			return 0, nil
		}
		if left := p.Threads.Left(deadline); left > 0 && interruption != None {
			return left, errno.EINTR
		}
	}
}

// Sleep is SleepUntil for a time from now.
func Sleep(p *guest.Process, duration time.Duration) (left time.Duration, err error) {
	return SleepUntil(p, p.Threads.After(duration))
}

// napTime is how often the host is asked about what it cannot be waited on for.
const napTime = 5 * time.Millisecond

// NextLook returns when to ask the host again whether a file is ready, or a lock is free.
func NextLook(p *guest.Process) sched.Deadline { return p.Threads.After(napTime) }

// Nap lets the other threads run until then.
func Nap(p *guest.Process) Interruption {
	_, interruption := WaitOrCancel(p, sched.Wait{Kind: sched.Input, Deadline: NextLook(p)})
	return max(interruption, Interrupt(p))
}

func pause(p *guest.Process) int32 {
	for interruption := Deliver(p); interruption == None; {
		_, interruption = WaitOrCancel(p, sched.Wait{Kind: sched.Signal})
	}
	return errno.Fail(p, errno.EINTR)
}

func sigsuspend(p *guest.Process, set guest.Pointer) int32 {
	s, blocked := states.Of(p), Mask(p)
	if interruption := s.setMask(p, loadSet(p, set)); interruption == None {
		pause(p)
	}
	s.setMask(p, blocked)
	return errno.Fail(p, errno.EINTR)
}

// accept takes one of some signals without running its handler.
func accept(p *guest.Process, wanted Set, deadline sched.Deadline) (occurrence, errno.Code) {
	s, t := states.Of(p), threadStates.Of(p)
	t.awaited = wanted
	defer func() { t.awaited = 0 }()
	outcome, interruption := sched.Woken, Deliver(p)
	for {
		switch signal, isPending := s.take(p, wanted); {
		case isPending:
			return signal, 0
		case interruption != None:
			return occurrence{}, errno.EINTR
		case outcome == sched.TimedOut:
			return occurrence{}, errno.EAGAIN
		}
		outcome, interruption = WaitOrCancel(p, sched.Wait{Kind: sched.Signal, Deadline: deadline})
		s.takeIn(p)
	}
}

func sigwait(p *guest.Process, set, result guest.Pointer) int32 {
	for {
		if signal, code := accept(p, loadSet(p, set), sched.Deadline{}); code == 0 {
			p.StoreInt(result, 4, int64(signal.number))
			return 0
		}
	}
}

func sigwaitinfo(p *guest.Process, set, info guest.Pointer) int32 {
	return sigtimedwait(p, set, info, guest.Null)
}

func sigtimedwait(p *guest.Process, set, info, timeout guest.Pointer) int32 {
	var deadline sched.Deadline
	if !timeout.IsNull() {
		limit, isValid := p.LoadDuration(timeout, time.Nanosecond)
		if !isValid {
			return errno.Fail(p, errno.EINVAL)
		}
		deadline = p.Threads.After(limit)
	}
	signal, code := accept(p, loadSet(p, set), deadline)
	if code != 0 {
		return errno.Fail(p, code)
	}
	if !info.IsNull() {
		storeInfo(p, info, signal)
	}
	return signal.number
}
