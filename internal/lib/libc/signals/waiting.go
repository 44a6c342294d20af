package signals

import (
	"errors"
	"slices"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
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

// Sleep waits for a time, or until a handler has run. SA_RESTART has no effect on it.
func Sleep(p *guest.Process, duration time.Duration) (left time.Duration, err error) {
	left = max(duration, 0)
	for {
		p.Share() // a sleep is when other processes get their turn at a mapped file
		left = p.Host.Sleep(p.Done(), left)
		p.Share()
		hasHandlerRun := Interrupt(p) != None
		switch {
		case left == 0:
			return 0, nil
		case hasHandlerRun:
			return left, errno.EINTR
		}
	}
}

// SleepThrough waits for the whole of a time, whatever handlers run meanwhile.
func SleepThrough(p *guest.Process, duration time.Duration) {
	for left, err := Sleep(p, duration); errors.Is(err, errno.EINTR); {
		left, err = Sleep(p, left)
	}
}

// AwaitHelp is for a wait that nothing but a signal could end. It waits for one and returns EINTR,
// as the host would. If the program has neither a handler nor a timer, it returns the given error.
func AwaitHelp(p *guest.Process, hopeless error) error {
	s := states.Of(p)
	isExpected := s.timers.isAnySet() || slices.ContainsFunc(s.actions[:], action.hasHandler)
	if !isExpected {
		return hopeless
	}
	if couldCome := p.Host.AwaitSignal(p.Done()); !couldCome {
		return hopeless
	}
	return errno.EINTR
}

func awaitSignal(p *guest.Process) {
	if couldCome := p.Host.AwaitSignal(p.Done()); !couldCome {
		p.Unsupported("the program waits for a signal, and only it could send one")
	}
	p.Poll()
}

func pause(p *guest.Process) int32 {
	for Deliver(p) == None {
		awaitSignal(p)
	}
	return errno.Fail(p, errno.EINTR)
}

func sigsuspend(p *guest.Process, set guest.Pointer) int32 {
	s := states.Of(p)
	blocked := s.blocked
	if interruption := s.setMask(p, loadSet(p, set)); interruption == None {
		pause(p)
	}
	s.setMask(p, blocked)
	return errno.Fail(p, errno.EINTR)
}

// accept takes one of some signals without running its handler. A negative time has no end.
func accept(p *guest.Process, wanted Set, left time.Duration) (occurrence, errno.Code) {
	s := states.Of(p)
	for {
		s.takeIn(p)
		if s.pending&wanted != 0 {
			return s.take(s.pending & wanted), 0
		}
		switch interruption := s.deliverPending(p); {
		case interruption != None:
			return occurrence{}, errno.EINTR
		case left == 0:
			return occurrence{}, errno.EAGAIN
		case left < 0:
			awaitSignal(p)
		default:
			left = p.Host.Sleep(p.Done(), left)
			p.Poll()
		}
	}
}

func sigwait(p *guest.Process, set, result guest.Pointer) int32 {
	for {
		if signal, code := accept(p, loadSet(p, set), -1); code == 0 {
			p.StoreInt(result, 4, int64(signal.number))
			return 0
		}
	}
}

func sigwaitinfo(p *guest.Process, set, info guest.Pointer) int32 {
	return sigtimedwait(p, set, info, guest.Null)
}

func sigtimedwait(p *guest.Process, set, info, timeout guest.Pointer) int32 {
	limit, isValid := time.Duration(-1), true
	if !timeout.IsNull() {
		limit, isValid = p.LoadDuration(timeout, time.Nanosecond)
	}
	if !isValid {
		return errno.Fail(p, errno.EINVAL)
	}
	signal, code := accept(p, loadSet(p, set), limit)
	if code != 0 {
		return errno.Fail(p, code)
	}
	if !info.IsNull() {
		storeInfo(p, info, signal)
	}
	return signal.number
}
