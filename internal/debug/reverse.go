package debug

import (
	"errors"

	"github.com/irrun/irrun/internal/inspect"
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

// latest returns the time of the last instruction before now that a test accepts, or 0. It looks
// closely only at a stretch of time, which grows, so that a near one is found at nearly full speed.
func (d *Debugger) latest(test func(*LineTracker) bool) (found uint64, err error) {
	const firstStretch, growth = 1 << 12, 64
	now := d.Time()
	if now == 0 {
		return 0, errNothingHasRun
	}
	for stretch, from := uint64(firstStretch), now; found == 0 && from > 0 && err == nil; stretch *= growth {
		var lines *LineTracker
		if from = now - min(now, stretch); from == 0 {
			lines = &LineTracker{view: d.View, lines: map[*ir.Instruction]line{}}
		}
		err = d.replay(course{until: now - 1, from: from, check: func() bool {
			switch {
			case d.Time() < from || d.Time() >= now:
			case lines == nil:
				lines = NewLineTracker(d.View)
			case test(lines):
				found = d.Time()
			}
			return false
		}})
	}
	return found, err
}

// Back goes to the start of the line that ran last.
func (d *Debugger) Back() (Stop, error) {
	return d.backTo(func(lines *LineTracker) bool { return lines.BeginsLine(d.machine.Current()) })
}

// BackInstruction undoes one IR instruction.
func (d *Debugger) BackInstruction() (Stop, error) {
	return d.backTo(func(*LineTracker) bool {
		in, _ := d.machine.Current()
		return in.Op() != ir.Ret || in.Block().Function().Name() != inspect.LineName
	})
}

func (d *Debugger) backTo(test func(*LineTracker) bool) (Stop, error) {
	found, err := d.latest(test)
	if err != nil {
		return Stop{}, err
	}
	return d.goBack(found, Stop{})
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
