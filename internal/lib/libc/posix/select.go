package posix

import (
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// selectEvents has poll's events for each of select's sets. The third is for urgent data, which only sockets have.
var selectEvents = [3]int32{pollIn | pollHangUp | pollError, pollOut | pollError, 0}

// A watch is one bit of an fd_set.
type watch struct {
	file    *descriptor.File
	events  int32
	at      guest.Pointer
	bit     uint64
	isReady bool
}

func watchesIn(p *guest.Process, sets [3]guest.Pointer, count int) (watches []watch, err error) {
	for kind, set := range sets {
		for number := 0; !set.IsNull() && number < count; number++ {
			w := watch{events: selectEvents[kind], at: set.Plus(number / 8), bit: 1 << (number % 8)}
			if p.LoadUint(w.at, 1)&w.bit == 0 {
				continue
			}
			w.file, err = descriptor.Of(p).File(int32(number))
			if err != nil {
				return nil, err
			}
			watches = append(watches, w)
		}
	}
	return watches, nil
}

// surveyWatches is [survey] for select.
func surveyWatches(watches []watch) (ready int32, mayChange bool) {
	for i := range watches {
		w := &watches[i]
		w.isReady = eventsOf(w.file, w.events)&w.events != 0
		if w.isReady {
			ready++
		}
		mayChange = mayChange || !w.file.IsOwnPipe()
	}
	return ready, mayChange
}

// loadTimeval reads select's timeout. Null means no end, and gives a negative time.
func loadTimeval(p *guest.Process, at guest.Pointer) (wait time.Duration, valid bool) {
	if at.IsNull() {
		return -1, true
	}
	const century = 1 << 32 // in seconds; it keeps the sum from overflowing
	seconds, microseconds := p.LoadInt(at, p.Target.LongSize), p.LoadInt(at.Plus(p.Target.LongSize), 4)
	wait = time.Duration(min(seconds, century))*time.Second + time.Duration(microseconds)*time.Microsecond
	return wait, seconds >= 0 && microseconds >= 0
}

func selectFiles(p *guest.Process, count int32, reading, writing, urgent, timeout guest.Pointer) int32 {
	wait, valid := loadTimeval(p, timeout)
	if count < 0 || !valid {
		return descriptor.Status(p, errno.EINVAL)
	}
	watches, err := watchesIn(p, [...]guest.Pointer{reading, writing, urgent}, int(min(count, descriptor.Limit)))
	if err != nil {
		return descriptor.Status(p, err)
	}
	ready, left, err := await(p, wait, func() (int32, bool) { return surveyWatches(watches) })
	if !timeout.IsNull() && p.Target.System == abi.Linux {
		p.StoreDuration(timeout, left, time.Microsecond)
	}
	if err != nil {
		return descriptor.Status(p, err)
	}
	for _, w := range watches {
		if !w.isReady {
			p.StoreUint(w.at, 1, p.LoadUint(w.at, 1)&^w.bit)
		}
	}
	return ready
}

// wordOfDescriptor is what FD_SET and its like call in fortified code.
func wordOfDescriptor(p *guest.Process, number uint64) uint64 {
	return number / uint64(8*p.Target.LongSize)
}

func selectH() guest.Library {
	return guest.Library{Header: "sys/select.h", Functions: []guest.Function{
		guest.Func5("select", selectFiles),
		guest.Func1("__fdelt_chk", wordOfDescriptor),
		// Darwin's macros ask whether they may make their access, which is checked as it is.
		guest.Func0("__darwin_check_fd_set_overflow", func(*guest.Process) bool { return true }),
	}}
}
