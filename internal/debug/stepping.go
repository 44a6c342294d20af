package debug

import (
	"errors"
	"math"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
)

var (
	errNotRunning = errors.New("nothing is running; :run starts the program")
	errHasFailed  = errors.New("the program cannot go on from here; :back goes back, and :run starts again")
)

// advance runs until a point is hit, the user interrupts, or isFarEnough says so.
// That is asked before each instruction, unless it is nil.
func (d *Debugger) advance(isFarEnough func() bool) (Stop, error) {
	switch {
	case d.lastEnd.Err != nil:
		return Stop{}, errHasFailed
	case !d.machine.IsRunning():
		return Stop{}, errNotRunning
	}
	d.beginRun()
	defer d.endRun()
	d.arm()
	var stop Stop
	g := goal{until: never, askFrom: never, shouldStop: func() bool {
		stop = d.stopAtPoint()
		if stop.Reason == AtPoint {
			return true
		}
		if d.wantsPause.Load() {
			stop.Reason = Interrupted
			return true
		}
		return isFarEnough != nil && isFarEnough()
	}}
	if isFarEnough != nil {
		g.askFrom = 0
	}
	outcome, hasEnded := d.runTo(g)
	if hasEnded {
		return Stop{Reason: Ended, Outcome: outcome}, nil
	}
	_ = d.act(d.machine.Flush) // in the past, the output has been shown
	return stop, nil
}

// Continue runs to the next point, or to the end.
func (d *Debugger) Continue() (Stop, error) { return d.advance(nil) }

// StepInstruction runs one IR instruction.
func (d *Debugger) StepInstruction() (Stop, error) { return d.advance(func() bool { return true }) }

// Step runs to the start of another line, in whichever of the program's own functions that is.
func (d *Debugger) Step() (Stop, error) {
	lines := NewLineTracker(d.View)
	return d.advance(func() bool { return lines.BeginsLine(d.machine.Current()) })
}

// Next is Step, but passes over the calls that the innermost function makes.
func (d *Debugger) Next() (Stop, error) {
	lines := NewLineTracker(d.View)
	stopIn := d.innermostFrame()
	return d.advance(func() bool {
		in, frame := d.machine.Current()
		stopIn = min(stopIn, frame) // once that call has returned, its caller takes its place
		return frame == stopIn && lines.BeginsLine(in, frame)
	})
}

// innermostFrame returns the greatest number there can be if no call has begun.
func (d *Debugger) innermostFrame() uint32 {
	for call := range d.Calls() {
		return call.Frame
	}
	return math.MaxUint32
}

// Finish runs until a call has returned, and gives what it returned.
func (d *Debugger) Finish(call inspector.Call) (Stop, error) {
	var returned inspector.Value
	noteResult := func(in *ir.Instruction) {
		if in != nil && in.Op() == ir.Ret && len(in.Operands()) > 0 {
			returned, _ = d.ValueOf(call, in.Operand(0))
		}
	}
	noteResult(call.Instruction) // it may be paused at its ret
	stop, err := d.advance(func() bool {
		in, frame := d.machine.Current()
		if frame == call.Frame {
			noteResult(in)
		}
		return frame < call.Frame
	})
	if stop.Reason == Stepped {
		stop.Value = returned
	}
	return stop, err
}
