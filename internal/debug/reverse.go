package debug

import (
	"errors"
	"math"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
)

var errNothingHasRun = errors.New("nothing has run yet")

// goBack travels to a time, or to the first instruction if that is 0.
func (d *Debugger) goBack(to uint64, stop Stop) (Stop, error) {
	if to == 0 {
		to, stop = 1, Stop{Reason: AtStart}
	}
	return stop, d.replay(course{until: to, from: never})
}

// A test says whether to stop before an instruction. It is shown a run of them in order.
type test func(lines *LineTracker, in *ir.Instruction, frame uint32) bool

// A shortlist keeps the latest few of the times that it is given in order.
type shortlist struct {
	times  []uint64
	wanted int
}

func (l *shortlist) add(time uint64) {
	if l.times = append(l.times, time); len(l.times) > l.wanted {
		l.times = l.times[1:]
	}
}

// earliest returns 0 unless the list is full.
func (l *shortlist) earliest() uint64 {
	if len(l.times) < l.wanted {
		return 0
	}
	return l.times[0]
}

// latestOfRecent is [Debugger.latest] from what the machine remembers, which spares a replay. It gives 0
// when in doubt: the first line that it sees in a frame may have begun before the memory does.
func (d *Debugger) latestOfRecent(nth int, accepts test) uint64 {
	from := d.Time() - 1
	for ; from > 0; from-- {
		if _, _, known := d.machine.Reached(from); !known {
			break
		}
	}
	found, lines, shallowest, isInDoubt := shortlist{wanted: nth}, newLineTracker(d.View), uint32(math.MaxUint32), false
	for time := from + 1; time < d.Time(); time++ {
		in, frame, _ := d.machine.Reached(time)
		if frame < shallowest {
			shallowest, isInDoubt = frame, true
		}
		if !accepts(lines, in, frame) {
			continue
		}
		if found.add(time); isInDoubt && frame == shallowest {
			found.times, isInDoubt = nil, false
		}
	}
	return found.earliest()
}

// latest returns the time of the nth last instruction before now that a test accepts, or 0. It looks
// closely only at a stretch of time, which grows, so that a near one is found at nearly full speed.
func (d *Debugger) latest(nth int, accepts test) (time uint64, err error) {
	const firstStretch, growth = 1 << 12, 64
	now := d.Time()
	time = d.latestOfRecent(nth, accepts)
	for stretch, from := uint64(firstStretch), now; time == 0 && from > 0 && err == nil; stretch *= growth {
		var lines *LineTracker
		if from = now - min(now, stretch); from == 0 {
			lines = newLineTracker(d.View)
		}
		found := shortlist{wanted: nth}
		err = d.replay(course{until: now - 1, from: from, check: func() bool {
			switch in, frame := d.machine.Current(); {
			case d.Time() < from || d.Time() >= now:
			case lines == nil:
				lines = NewLineTracker(d.View)
			case accepts(lines, in, frame):
				found.add(d.Time())
			}
			return false
		}})
		time = found.earliest()
	}
	return time, err
}

// Back goes to the start of the line that ran last, or of one so many lines ago.
func (d *Debugger) Back(lines int) (Stop, error) { return d.backTo(lines, (*LineTracker).BeginsLine) }

// BackInstructions undoes so many IR instructions.
func (d *Debugger) BackInstructions(count int) (Stop, error) {
	return d.backTo(count, func(_ *LineTracker, in *ir.Instruction, _ uint32) bool {
		return in.Op() != ir.Ret || in.Block().Function().Name() != inspector.LineName
	})
}

// backTo goes by long strides, since each costs a replay, and a word of memory for each of its steps.
func (d *Debugger) backTo(nth int, accepts test) (stop Stop, err error) {
	const stride = 1 << 22
	switch {
	case d.Time() == 0:
		return Stop{}, errNothingHasRun
	case uint64(nth) >= d.Time():
		return d.goBack(0, Stop{})
	}
	for ; nth > 0 && stop.Reason == Stepped && err == nil; nth -= stride {
		var found uint64
		if found, err = d.latest(min(nth, stride), accepts); err == nil {
			stop, err = d.goBack(found, Stop{})
		}
	}
	return stop, err
}

// ReverseContinue goes back to the last point that was hit, and for an object to just before the instruction
// that touched it. From a fault about a dead object it also stops at that object's death.
func (d *Debugger) ReverseContinue() (Stop, error) {
	now, found, last := d.Time(), uint64(0), Stop{}
	if now == 0 {
		return Stop{}, errNothingHasRun
	}
	d.watcher.corpse = d.failure.Corpse
	defer func() { d.watcher.corpse = 0 }()
	note := func() bool {
		stop, at := d.hit(), d.Time()
		if stop.Event != nil {
			at = stop.Event.time
		}
		if stop.Reason == AtPoint && at < now && at > 0 {
			found, last = at, stop
			last.IsEarly = true
		}
		return false
	}
	if err := d.replay(course{until: now, from: never, check: note}); err != nil {
		return Stop{}, err
	}
	if d.watcher.pending != nil { // no instruction has followed it
		note()
	}
	return d.goBack(found, last)
}
