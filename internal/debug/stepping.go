package debug

import (
	"errors"
	"fmt"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/sched"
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

func endedError(thread int) error {
	return fmt.Errorf("%s has ended; :back goes back into it, and :threads lists the others", sched.NameOf(thread))
}

// follow is advance for one thread, while the others run as the schedule has it. It asks
// isFarEnough only about that thread's instructions, and also stops when the thread ends.
func (d *Debugger) follow(number int, isFarEnough func(in *ir.Instruction, frame uint32) bool) (Stop, error) {
	thread := d.Thread(number)
	if thread == nil {
		return Stop{}, endedError(number)
	}
	wasOver := isOver(thread)
	hasEnded := func() bool { return isOver(thread) && !wasOver }
	stop, err := d.advance(func() bool {
		return hasEnded() || d.RunningThread() == thread && isFarEnough(d.machine.Current())
	})
	if err == nil && stop.Reason == Stepped && hasEnded() {
		stop.Reason = ThreadEnded
	}
	return stop, err
}

// isOver also holds for the main thread after pthread_exit, though that stays to end the program.
func isOver(thread *inspector.Thread) bool {
	return thread.HasEnded || thread.Wait.Kind == sched.OtherThreads
}

// StepInstruction runs one IR instruction of a thread.
func (d *Debugger) StepInstruction(thread int) (Stop, error) {
	return d.follow(thread, func(*ir.Instruction, uint32) bool { return true })
}

// Step runs a thread to the start of another line, in whichever of the program's own functions that is.
func (d *Debugger) Step(thread int) (Stop, error) {
	return d.follow(thread, NewLineTracker(d.View).BeginsLine)
}

// Next is Step, but passes over the calls that the innermost function makes, and the contexts that it switches to.
func (d *Debugger) Next(thread int) (Stop, error) {
	lines := NewLineTracker(d.View)
	var stopIn inspector.Call
	if alive := d.Thread(thread); alive != nil {
		stopIn = d.OfThread(alive).InnermostCall()
	}
	return d.follow(thread, func(in *ir.Instruction, frame uint32) bool {
		if !d.HasFiber(stopIn.Fiber) { // no call had begun, or its context has ended
			stopIn.Fiber, stopIn.Frame = d.Fiber(), frame
		}
		if d.Fiber() != stopIn.Fiber {
			return false
		}
		stopIn.Frame = min(stopIn.Frame, frame) // once that call has returned, its caller takes its place
		return frame == stopIn.Frame && lines.BeginsLine(in, frame)
	})
}

// Finish runs until a call of a thread has returned, and gives what it returned.
func (d *Debugger) Finish(thread int, call inspector.Call) (Stop, error) {
	var returned inspector.Value
	noteResult := func(in *ir.Instruction) {
		if returned.Type == nil && in != nil && in.Op() == ir.Ret && len(in.Operands()) > 0 {
			returned, _ = d.ValueOf(call, in.Operand(0))
		}
	}
	noteResult(call.Instruction) // it may be paused at its ret
	stop, err := d.follow(thread, func(in *ir.Instruction, frame uint32) bool {
		if d.Fiber() != call.Fiber {
			return !d.HasFiber(call.Fiber)
		}
		if frame == call.Frame {
			noteResult(in)
		}
		return frame < call.Frame
	})
	if stop.Reason == Stepped || stop.Reason == ThreadEnded {
		stop.Value = returned
	}
	return stop, err
}
