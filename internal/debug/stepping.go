package debug

import (
	"errors"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
)

var errNotRunning = errors.New("nothing is running; :run starts the program")

// advance runs until a point is hit, the user interrupts, or a step is over. isOver may be nil.
func (d *Debugger) advance(isOver func() bool) (Stop, error) {
	switch {
	case d.failure.Err != nil:
		return Stop{}, errors.New("the program cannot go on from here; :back goes back, and :run starts again")
	case !d.machine.IsRunning():
		return Stop{}, errNotRunning
	}
	defer d.beginTurn()()
	d.arm()
	var stop Stop
	c := course{until: never, from: never, check: func() bool {
		if stop = d.hit(); stop.Reason == Stepped && d.pause.Load() {
			stop.Reason = Interrupted
		}
		return stop.Reason != Stepped || isOver != nil && isOver()
	}}
	if isOver != nil {
		c.from = 0
	}
	if outcome, hasEnded := d.follow(c); hasEnded {
		return Stop{Reason: Ended, Outcome: outcome}, nil
	}
	_ = d.do(d.machine.Flush) // in the past, the output has been shown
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
	lines, start := NewLineTracker(d.View), uint32(never>>32)
	for call := range d.Calls() {
		start = call.Frame
		break
	}
	return d.advance(func() bool {
		in, frame := d.machine.Current()
		start = min(start, frame)
		return frame == start && lines.BeginsLine(in, frame)
	})
}

// Finish runs until a call has returned, and gives what it returned.
func (d *Debugger) Finish(call inspector.Call) (Stop, error) {
	var returned inspector.Value
	stop, err := d.advance(func() bool {
		in, frame := d.machine.Current()
		if frame == call.Frame && in.Op() == ir.Ret && len(in.Operands()) > 0 {
			returned, _ = d.ValueOf(call, in.Operand(0))
		}
		return frame < call.Frame
	})
	if stop.Reason == Stepped {
		stop.Value = returned
	}
	return stop, err
}

// A LineTracker finds the instructions that begin a line: of the source where there is debug
// info, and else of the IR. The lines of system headers do not count.
type LineTracker struct {
	view  *inspector.View
	lines map[*ir.Instruction]line
	open  []openLine // the one that each frame is at, outermost first
}

// A line is zero for an instruction that is on none.
type line struct {
	file   string
	number int
}

type openLine struct {
	line
	frame uint32
}

// NewLineTracker returns a tracker that is to be shown each instruction after the current one.
func NewLineTracker(view *inspector.View) *LineTracker {
	const maxCalls = 1 << 12
	t := newLineTracker(view)
	for call := range view.Calls() {
		if len(t.open) == maxCalls {
			break
		}
		if call.Instruction != nil && (len(t.open) > 0 || call.Instruction.Op() != ir.Ret) {
			t.open = append(t.open, openLine{t.lineOf(call.Instruction), call.Frame})
		}
	}
	slices.Reverse(t.open)
	return t
}

func newLineTracker(view *inspector.View) *LineTracker {
	return &LineTracker{view: view, lines: map[*ir.Instruction]line{}}
}

func (t *LineTracker) lineOf(in *ir.Instruction) line {
	found, known := t.lines[in]
	if !known {
		found = lineOf(t.view, in)
		t.lines[in] = found
	}
	return found
}

func lineOf(view *inspector.View, in *ir.Instruction) line {
	function := in.Block().Function()
	if in.Location() == nil && function.Attachments().Find("dbg") != nil || IsLifetimeMarker(in) && in.Location() != nil ||
		function.Name() == inspector.LineName && in.Op() == ir.Ret {
		return line{}
	}
	for _, frame := range view.FramesOf(in) {
		if !frame.Library {
			return line{frame.File, frame.Line}
		}
	}
	return line{}
}

// IsLifetimeMarker reports whether an instruction begins or ends the scope of an alloca.
func IsLifetimeMarker(in *ir.Instruction) bool {
	if in.Op() != ir.Call {
		return false
	}
	callee, ok := in.Callee().(*ir.Function)
	return ok && strings.HasPrefix(callee.Name(), "llvm.lifetime.")
}

// BeginsLine is told of an instruction that is about to run.
func (t *LineTracker) BeginsLine(in *ir.Instruction, frame uint32) bool {
	for len(t.open) > 0 && t.open[len(t.open)-1].frame > frame {
		t.open = t.open[:len(t.open)-1]
	}
	if len(t.open) == 0 || t.open[len(t.open)-1].frame < frame {
		t.open = append(t.open, openLine{frame: frame})
	}
	top, at := &t.open[len(t.open)-1], t.lineOf(in)
	begins := at.number != 0 && at != top.line
	if begins {
		top.line = at
	}
	if in.Op() == ir.Ret { // the next call may get the same frame
		t.open = t.open[:len(t.open)-1]
	}
	return begins
}
