package debug

import (
	"errors"
	"math"

	"github.com/irrun/irrun/internal/debug/inspector"
)

// A history is what the user has done to the machine. What the program got from the host is the machine's to record.
type history struct {
	actions     []action
	done        int    // how many of them the machine has seen since it was rewound
	present     uint64 // the latest time that has been reached
	isForgotten bool   // so there is no going back
}

// An action is something that the user has done to the machine, such as defining a function.
type action struct {
	at uint64
	do func()
	// dropsLine means that it abandoned a typed line that was paused. That is the only way for an action to take time.
	dropsLine bool
}

// maxActions keeps a long session's memory flat. Past it there is no going back.
const maxActions = 1 << 13

// never is a time that no run reaches.
const never = math.MaxUint64

var (
	errNoPast = errors.New("the past is no longer known, since the run was too long or was cut short; " +
		":run or :reset starts a new one")
	errInThePast = errors.New("this is the past, which cannot be changed; :continue to the present first")
)

func (d *Debugger) isInThePast() bool { return d.Time() < d.history.present }

// act does something to the machine, and records it for replays. In the past it refuses.
func (d *Debugger) act(do func()) error {
	if d.isInThePast() {
		return errInThePast
	}
	h := &d.history
	if len(h.actions) == maxActions {
		d.forgetPast()
	}
	at := d.Time()
	do()
	h.present = d.Time()
	if !h.isForgotten {
		h.actions = append(h.actions, action{at: at, do: do, dropsLine: h.present > at})
		h.done++
	}
	return nil
}

// forgetPast does nothing in the past, since the way back to the present is still needed.
func (d *Debugger) forgetPast() {
	if !d.isInThePast() {
		d.history = history{present: d.history.present, isForgotten: true}
		d.machine.ForgetPast()
	}
}

// redoActions repeats the actions that are due, and returns the time of the next one.
// If the run is about to stop, it leaves one that would drop the very line that it stops in.
func (d *Debugger) redoActions(isStopping bool) uint64 {
	for h := &d.history; h.done < len(h.actions); h.done++ {
		next := h.actions[h.done]
		if next.at > d.Time() || next.dropsLine && isStopping {
			return next.at
		}
		next.do()
	}
	return never
}

// A goal says how far to run: to a time, or until a function says to stop.
type goal struct {
	until uint64
	// shouldStop is asked at each trap, and before every instruction from the time askFrom on. It may be nil.
	shouldStop func() bool
	askFrom    uint64
}

// runTo runs the machine, and repeats the recorded actions on the way, until a goal is reached or the last task ends.
func (d *Debugger) runTo(g goal) (outcome inspector.Outcome, hasEnded bool) {
	isToldToStop := false
	isReached := func() bool { return isToldToStop || d.Time() >= g.until }
	for {
		nextAction := d.redoActions(isReached())
		d.history.present = max(d.history.present, d.Time())
		if !d.machine.IsRunning() {
			return outcome, true
		}
		if isReached() {
			return inspector.Outcome{}, false
		}
		pauseAt := min(nextAction, g.until)
		alarm := min(pauseAt, g.askFrom)
		d.machine.SetAlarm(alarm)
		d.lastEnd = inspector.Outcome{}
		outcome, hasEnded = d.machine.Resume(func() bool {
			d.machine.SetAlarm(alarm) // a watch or an interrupt may have brought it forward
			isToldToStop = g.shouldStop != nil && g.shouldStop()
			return isToldToStop || d.Time() >= pauseAt
		})
		if hasEnded {
			d.noteEnd(outcome)
		}
	}
}

func (d *Debugger) noteEnd(outcome inspector.Outcome) {
	d.lastEnd = outcome
	if outcome.Err == nil {
		// The calls that exit was made from stay, and their locals stay roots, until the next typed line drops them.
		d.isOfMain = false
	}
	d.history.present = max(d.history.present, d.Time())
	d.noteCancellation(outcome)
}

// replay runs again from the start.
func (d *Debugger) replay(g goal) error {
	if d.history.isForgotten || !d.machine.CanRewind() {
		return errNoPast
	}
	if err := d.machine.Rewind(); err != nil {
		return err
	}
	d.history.done = 0
	d.isOfMain = false
	d.trapped = nil
	if g.shouldStop != nil {
		d.arm()
	}
	d.runTo(g)
	return nil
}
