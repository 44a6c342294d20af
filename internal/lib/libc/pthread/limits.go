package pthread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A timeLimit is how long a call may wait, as the program has given it. The zero value is for ever.
type timeLimit struct {
	isNow bool // the call only tries
	clock int32
	end   guest.Pointer  // a timespec, which is read only if the call has to wait
	fixed sched.Deadline // serves if there is no timespec
}

func (l timeLimit) deadline(p *guest.Process) (sched.Deadline, errno.Code) {
	if l.end.IsNull() {
		return l.fixed, 0
	}
	clock, exists := clocks.WithID(p, l.clock)
	end, isValid := clocks.LoadTimespec(p, l.end)
	if !exists || clock == clocks.Processor || !isValid {
		return sched.Deadline{}, errno.EINVAL
	}
	return clock.Until(p, end), 0
}

// A waitFunc is [signals.Wait] or [signals.WaitOrCancel].
type waitFunc func(*guest.Process, sched.Wait) (sched.Outcome, signals.Interruption)

// wait returns 0 if the caller is to try again.
func (l timeLimit) wait(p *guest.Process, wait sched.Wait, block waitFunc) (code errno.Code) {
	if l.isNow {
		p.Threads.Yield() // the program is likely to try again, and only another thread can make that succeed
		return errno.EBUSY
	}
	if wait.Deadline, code = l.deadline(p); code != 0 {
		return code
	}
	if outcome, _ := block(p, wait); outcome == sched.TimedOut {
		return errno.ETIMEDOUT
	}
	return 0
}

// An acquirer takes a lock or the like, within a limit.
type acquirer func(*guest.Process, guest.Pointer, timeLimit) errno.Code

func (take acquirer) forEver(p *guest.Process, at guest.Pointer) errno.Code {
	return take(p, at, timeLimit{})
}

func (take acquirer) try(p *guest.Process, at guest.Pointer) errno.Code {
	return take(p, at, timeLimit{isNow: true})
}

func (take acquirer) by(p *guest.Process, at, end guest.Pointer) errno.Code {
	return take.byClock(p, at, int32(clocks.Wall), end)
}

func (take acquirer) byClock(p *guest.Process, at guest.Pointer, clock int32, end guest.Pointer) errno.Code {
	if end.IsNull() {
		p.CheckReadable(end, 1)
	}
	return take(p, at, timeLimit{clock: clock, end: end})
}

// functions returns the four forms of a verb, such as pthread_mutex_lock and pthread_mutex_trylock.
func (take acquirer) functions(give dialect, family, verb string) []guest.Function {
	return []guest.Function{
		func1(give, family+verb, take.forEver),
		func1(give, family+"try"+verb, take.try),
		func2(give, family+"timed"+verb, take.by),
		func3(give, family+"clock"+verb, take.byClock),
	}
}
