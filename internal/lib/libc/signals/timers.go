package signals

import (
	"slices"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// The timers of setitimer, by their numbers. The last two both count processor time, all of which is the user's.
const (
	realTimer = iota
	virtualTimer
	profilingTimer
	timerCount
)

var timerSignals = [timerCount]string{"SIGALRM", "SIGVTALRM", "SIGPROF"}

// stepTime is how far each step of the machine moves a sandbox's clock while a timer is set.
// Without it, a busy loop would never see the timer run out.
const stepTime = time.Nanosecond

type timer struct {
	due      time.Duration // on its clock; zero if it is not set
	interval time.Duration
}

type timers struct {
	each     [timerCount]timer
	readStep uint64 // the machine's count of steps when the clocks were last read
}

func (t *timers) isAnySet() bool {
	return slices.ContainsFunc(t.each[:], func(each timer) bool { return each.due != 0 })
}

// readClocks returns the time by each timer's clock.
func (t *timers) readClocks(p *guest.Process) [timerCount]time.Duration {
	var work time.Duration
	if t.isAnySet() {
		work = time.Duration(p.Steps()-t.readStep) * stepTime
	}
	t.readStep = p.Steps()
	now := p.Host.TimerClocks(work)
	return [...]time.Duration{now.Monotonic, now.CPU, now.CPU}
}

// expire returns the signals of the timers that have run out.
// A repeating timer sends just one for all the periods that it missed.
func (t *timers) expire(p *guest.Process) (signals []string) {
	if !t.isAnySet() {
		return nil
	}
	for which, now := range t.readClocks(p) {
		timer := &t.each[which]
		if timer.due == 0 || now < timer.due {
			continue
		}
		signals = append(signals, timerSignals[which])
		if timer.interval == 0 {
			timer.due = 0
		} else {
			timer.due = now + timer.interval - (now-timer.due)%timer.interval
		}
		p.Host.SetAlarm(t.each[realTimer].due)
	}
	return signals
}

// A setting is a struct itimerval.
type setting struct{ interval, left time.Duration }

func (t timer) settingAt(now time.Duration) setting {
	if t.due == 0 {
		return setting{}
	}
	return setting{interval: t.interval, left: max(t.due-now, time.Microsecond)}
}

func setTimer(p *guest.Process, which uint32, to setting) (previous setting) {
	s := states.Of(p)
	s.takeIn(p) // a timer that has run out already still sends its signal
	t := &s.timers
	now := t.readClocks(p)[which]
	previous = t.each[which].settingAt(now)
	t.each[which] = timer{}
	if to.left > 0 {
		t.each[which] = timer{due: now + to.left, interval: to.interval}
	}
	p.Host.SetAlarm(t.each[realTimer].due)
	s.deliverPending(p)
	return previous
}

func alarm(p *guest.Process, seconds uint32) uint32 {
	left := setTimer(p, realTimer, setting{left: time.Duration(seconds) * time.Second}).left
	if left == 0 {
		return 0
	}
	return uint32(max(left.Round(time.Second)/time.Second, 1))
}

func ualarm(p *guest.Process, microseconds, interval uint32) uint32 {
	to := setting{
		interval: time.Duration(interval) * time.Microsecond,
		left:     time.Duration(microseconds) * time.Microsecond,
	}
	return uint32(setTimer(p, realTimer, to).left.Microseconds())
}

func setitimer(p *guest.Process, which uint32, wanted, previous guest.Pointer) int32 {
	to, isValid := loadSetting(p, wanted)
	if which >= timerCount || !isValid {
		return errno.Fail(p, errno.EINVAL)
	}
	old := setTimer(p, which, to)
	if !previous.IsNull() {
		storeSetting(p, previous, old)
	}
	return 0
}

func getitimer(p *guest.Process, which uint32, result guest.Pointer) int32 {
	if which >= timerCount {
		return errno.Fail(p, errno.EINVAL)
	}
	Deliver(p)
	t := &states.Of(p).timers
	storeSetting(p, result, t.each[which].settingAt(t.readClocks(p)[which]))
	return 0
}

// loadSetting takes null for a timer that is turned off, as Linux does.
func loadSetting(p *guest.Process, at guest.Pointer) (_ setting, isValid bool) {
	if at.IsNull() {
		return setting{}, true
	}
	interval, isValidInterval := p.LoadDuration(at, time.Microsecond)
	left, isValidLeft := p.LoadDuration(at.Plus(2*p.Target.TimeSize()), time.Microsecond)
	return setting{interval: interval, left: left}, isValidInterval && isValidLeft
}

func storeSetting(p *guest.Process, at guest.Pointer, s setting) {
	p.StoreDuration(at, s.interval, time.Microsecond)
	p.StoreDuration(at.Plus(2*p.Target.TimeSize()), s.left, time.Microsecond)
}
