package debug

import (
	"errors"
	"math"

	"github.com/irrun/irrun/internal/debug/inspector"
)

type history struct {
	deeds       []deed
	done        int    // how many of them the machine has seen since it was rewound
	present     uint64 // the latest time that has been reached
	isForgotten bool
}

// A deed is something that the user has done to the machine.
type deed struct {
	at        uint64
	do        func()
	dropsLine bool // a typed one that was paused, and that takes a moment
}

// maxDeeds keeps a long session's memory flat. Past it there is no going back.
const maxDeeds = 1 << 13

const never = math.MaxUint64

var (
	errNoPast    = errors.New("the past is no longer known, since the run was too long or was cut short; :run or :reset starts a new one")
	errInThePast = errors.New("this is the past, which cannot be changed; :continue to the present first")
)

func (d *Debugger) isInThePast() bool { return d.Time() < d.present }

func (d *Debugger) do(action func()) error {
	if d.isInThePast() {
		return errInThePast
	}
	if len(d.deeds) == maxDeeds {
		d.forgetPast()
	}
	at := d.Time()
	action()
	if d.present = d.Time(); !d.isForgotten {
		d.deeds, d.done = append(d.deeds, deed{at, action, d.present > at}), d.done+1
	}
	return nil
}

func (d *Debugger) forgetPast() {
	if !d.isInThePast() {
		d.deeds, d.done, d.isForgotten = nil, 0, true
		d.machine.ForgetPast()
	}
}

// redo repeats the deeds that are due, and returns the time of the next. It drops no line that a run is stopping in.
func (d *Debugger) redo(isStopping bool) uint64 {
	for ; d.done < len(d.deeds); d.done++ {
		if next := d.deeds[d.done]; next.at > d.Time() || next.dropsLine && isStopping {
			return next.at
		}
		d.deeds[d.done].do()
	}
	return never
}

// A course says how far to run.
type course struct {
	until uint64
	// check is asked before each instruction from a time on, and at each trap. It may be nil.
	from  uint64
	check func() bool
}

// follow runs the machine, through the recorded deeds, until the course ends or the last task does.
func (d *Debugger) follow(c course) (outcome inspector.Outcome, hasEnded bool) {
	for isChecked := false; ; {
		due := min(d.redo(isChecked || d.Time() >= c.until), c.until)
		d.present = max(d.present, d.Time())
		if !d.machine.IsRunning() {
			return outcome, true
		}
		if isChecked || d.Time() >= c.until {
			return inspector.Outcome{}, false
		}
		d.machine.SetAlarm(min(due, c.from))
		d.failure = inspector.Outcome{}
		outcome, hasEnded = d.machine.Resume(func() bool {
			d.machine.SetAlarm(min(due, c.from))
			isChecked = c.check != nil && c.check()
			return isChecked || d.Time() >= due
		})
		if hasEnded {
			d.noteEnd(outcome)
		}
	}
}

func (d *Debugger) noteEnd(outcome inspector.Outcome) {
	if d.failure = outcome; outcome.Err == nil {
		d.isOfMain = false // exit leaves the calls that it was made from, whose locals are roots, until the next line
	}
	d.present = max(d.present, d.Time())
	d.noteCancellation(outcome)
}

// replay runs again from the start.
func (d *Debugger) replay(c course) error {
	if d.isForgotten || !d.machine.CanRewind() {
		return errNoPast
	}
	if err := d.machine.Rewind(); err != nil {
		return err
	}
	d.done, d.isOfMain, d.trapped = 0, false, nil
	if c.check != nil {
		d.arm()
	}
	d.follow(c)
	return nil
}
