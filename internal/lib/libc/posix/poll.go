package posix

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// The events of poll. Reading and writing each have a second name, for data of normal priority.
const (
	pollIn      = 0x1 | 0x40
	pollOut     = 0x4 | 0x100
	pollError   = 0x8
	pollHangUp  = 0x10
	pollInvalid = 0x20
)

func eventsOf(file *descriptor.File, wanted int32) int32 {
	ready := file.Readiness()
	transfers := flagIf(ready.Read, pollIn) | flagIf(ready.Write, pollOut)
	troubles := flagIf(ready.HungUp, pollHangUp) | flagIf(ready.Broken, pollError) // reported even if not wanted
	return transfers&wanted | troubles
}

// survey fills in the events of some struct pollfds.
// It counts those that have any, and says whether waiting could add to them.
func survey(p *guest.Process, entries guest.Pointer, count int) (ready int32, mayChange bool) {
	const entrySize, wantedField, eventsField = 8, 4, 6
	for i := range count {
		entry := entries.Plus(i * entrySize)
		number := int32(p.LoadInt(entry, 4))
		events := flagIf(number >= 0, pollInvalid)
		if file, err := descriptor.Of(p).File(number); err == nil {
			events = eventsOf(file, int32(p.LoadInt(entry.Plus(wantedField), 2)))
			mayChange = mayChange || !file.IsOwnPipe()
		}
		p.StoreInt(entry.Plus(eventsField), 2, int64(events))
		if events != 0 {
			ready++
		}
	}
	return ready, mayChange
}

func poll(p *guest.Process, entries guest.Pointer, count uint64, milliseconds int32) int32 {
	if count > descriptor.Limit {
		return descriptor.Status(p, errno.EINVAL)
	}
	look := func() (int32, bool) { return survey(p, entries, int(count)) }
	ready, _, err := await(p, time.Duration(milliseconds)*time.Millisecond, look)
	return descriptor.Result(p, ready, err)
}

// A surveyor counts the descriptors that are ready, and says whether waiting could add to them.
type surveyor func() (ready int32, mayChange bool)

// await looks until a descriptor is ready, the time is over or a signal's handler has run.
// It returns how many are ready, and the time left. A negative time never ends.
func await(p *guest.Process, left time.Duration, look surveyor) (int32, time.Duration, error) {
	var end sched.Deadline
	if left > 0 {
		end = p.Threads.After(left)
	}
	for {
		ready, mayChange := look()
		if ready > 0 || left == 0 {
			return ready, left, nil
		}
		wait := sched.Wait{Kind: sched.Pipe, Queue: descriptor.PipeActivity{}, Deadline: end}
		if nextLook := signals.NextLook(p); mayChange && nextLook.Before(end) {
			wait.Kind, wait.Deadline = sched.Input, nextLook
		}
		outcome, interruption := signals.WaitOrCancel(p, wait)
		switch {
		case outcome == sched.TimedOut && wait.Deadline == end:
			left = 0
		case left > 0:
			left = max(p.Threads.Left(end), 1)
		}
		if max(interruption, signals.Interrupt(p)) != signals.None {
			return 0, left, errno.EINTR
		}
	}
}

func pollH() guest.Library {
	return guest.Library{Header: "poll.h", Functions: []guest.Function{guest.Func3("poll", poll).Also("__poll_chk")}}
}
