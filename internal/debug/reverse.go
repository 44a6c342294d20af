package debug

import (
	"errors"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// Going back takes two passes: one finds the time to go to, and a replay then runs up to it.
// The first instruction has the time 1, so a time of 0 means that none was found.

var errNothingHasRun = errors.New("nothing has run yet")

// Back goes to the start of the line that a thread ran last, or of one so many lines ago. The thread may have ended.
// What comes before its first line is the line that made it.
func (d *Debugger) Back(thread, lines int) (Stop, error) {
	return d.backTo(lines, d.within(thread, (*LineTracker).BeginsLine))
}

// BackInstructions is Back for IR instructions. The ret that is added to a typed line does not count.
func (d *Debugger) BackInstructions(thread, count int) (Stop, error) {
	counts := func(_ *LineTracker, in *ir.Instruction, _ uint32) bool { return !endsTypedLine(in) }
	return d.backTo(count, d.within(thread, counts))
}

// within narrows a filter to a thread, and before that was made to its creator, and so on.
func (d *Debugger) within(thread int, accepts filter) filter {
	lineage := []int{thread} // in falling order, since a thread is younger than its creator
	for thread != 0 {
		thread = d.CreatorOf(thread)
		lineage = append(lineage, thread)
	}
	exists := func(thread int) bool { return thread < d.ThreadsStarted() }
	return func(lines *LineTracker, in *ir.Instruction, frame uint32) bool {
		return accepts(lines, in, frame) && lineage[slices.IndexFunc(lineage, exists)] == d.RunningThread().Number
	}
}

// A filter says whether an instruction is one to stop before. It is shown consecutive instructions, in order.
type filter func(lines *LineTracker, in *ir.Instruction, frame uint32) bool

// backTo goes back to the nth last instruction that a filter accepts.
// It goes in strides, since a search keeps a word of memory for each instruction that it is to go back over.
func (d *Debugger) backTo(nth int, accepts filter) (Stop, error) {
	const stride = 1 << 22
	if d.Time() == 0 {
		return Stop{}, errNothingHasRun
	}
	if uint64(nth) >= d.Time() {
		return d.goBack(0, Stop{})
	}
	for ; nth > 0; nth -= stride {
		found, err := d.nthLast(min(nth, stride), accepts)
		if err != nil {
			return Stop{}, err
		}
		stop, err := d.goBack(found, Stop{})
		if err != nil || stop.Reason != Stepped {
			return stop, err
		}
	}
	return Stop{}, nil
}

// goBack travels to a time and returns the given stop, or for the time 0 stops at the start.
func (d *Debugger) goBack(to uint64, stop Stop) (Stop, error) {
	if to == 0 {
		to = 1
		stop = Stop{Reason: AtStart}
	}
	return stop, d.replay(goal{until: to, askFrom: never})
}

// nthLast returns the time of the nth last instruction before now that a filter accepts, or 0.
// Asking a filter is slow, so it searches only the end of the run, and more of it each time that it fails.
func (d *Debugger) nthLast(nth int, accepts filter) (uint64, error) {
	const firstStretch, growth = 1 << 12, 64
	if found := d.nthLastRemembered(nth, accepts); found != 0 {
		return found, nil
	}
	now := d.Time()
	for stretch := uint64(firstStretch); ; stretch *= growth {
		from := now - min(now, stretch)
		found, err := d.nthLastBetween(from, now, nth, accepts)
		if found != 0 || from == 0 || err != nil {
			return found, err
		}
	}
}

// nthLastBetween searches a stretch of time by a replay.
func (d *Debugger) nthLastBetween(from, end uint64, nth int, accepts filter) (uint64, error) {
	var lines *LineTracker
	if from == 0 {
		lines = newEmptyLineTracker(d.View)
	}
	found := lastTimes{wanted: nth}
	err := d.replay(goal{until: end - 1, askFrom: from, shouldStop: func() bool {
		if d.Time() < from || d.Time() >= end {
			return false
		}
		if lines == nil { // the stretch starts here, in the middle of some lines
			lines = NewLineTracker(d.View)
			return false
		}
		in, frame := d.machine.Current()
		if accepts(lines, in, frame) {
			found.add(d.Time())
		}
		return false
	}})
	return found.earliest(), err
}

// nthLastRemembered searches the few hundred instructions that the machine remembers, which spares a replay.
// They are all of the running fiber.
//
// The first line that it sees in a frame that was already running may have begun earlier than it remembers.
// So it does not trust that line, nor the count of lines before it.
func (d *Debugger) nthLastRemembered(nth int, accepts filter) uint64 {
	found := lastTimes{wanted: nth}
	lines := newEmptyLineTracker(d.View)
	outermost := uint32(math.MaxUint32) // of the frames seen so far
	isInDoubt := false
	for time := d.earliestRemembered(); time < d.Time(); time++ {
		in, frame, _ := d.machine.Reached(time)
		if frame < outermost {
			outermost = frame
			isInDoubt = true
		}
		if !accepts(lines, in, frame) {
			continue
		}
		if isInDoubt && frame == outermost {
			found.times = nil
			isInDoubt = false
		} else {
			found.add(time)
		}
	}
	return found.earliest()
}

func (d *Debugger) earliestRemembered() uint64 {
	earliest := d.Time()
	for ; earliest > 1; earliest-- {
		if _, _, isKnown := d.machine.Reached(earliest - 1); !isKnown {
			break
		}
	}
	return earliest
}

// lastTimes keeps the last so many of the times that it is given.
type lastTimes struct {
	times  []uint64
	wanted int
}

func (l *lastTimes) add(time uint64) {
	l.times = append(l.times, time)
	if len(l.times) > l.wanted {
		l.times = l.times[1:]
	}
}

// earliest returns 0 if it was given fewer times than are wanted.
func (l *lastTimes) earliest() uint64 {
	if len(l.times) < l.wanted {
		return 0
	}
	return l.times[0]
}

// ReverseContinue goes back to the last point that was hit, and for an object to just before the instruction
// that touched it. From a fault about a dead object it also stops at that object's death.
func (d *Debugger) ReverseContinue() (Stop, error) {
	now := d.Time()
	if now == 0 {
		return Stop{}, errNothingHasRun
	}
	d.watcher.faultObject = d.lastEnd.DeadCulprit
	defer func() { d.watcher.faultObject = memory.Null }()

	var last Stop
	var lastTime uint64
	notePoint := func() (shouldStop bool) {
		stop := d.stopAtPoint()
		at := d.Time()
		if stop.Event != nil {
			at = stop.Event.time
		}
		if stop.Reason == AtPoint && 0 < at && at < now {
			last = stop
			last.IsEarly = true
			lastTime = at
		}
		return false
	}
	if err := d.replay(goal{until: now, askFrom: never, shouldStop: notePoint}); err != nil {
		return Stop{}, err
	}
	if d.watcher.pending != nil { // the run has ended, with no instruction after the event
		notePoint()
	}
	return d.goBack(lastTime, last)
}
