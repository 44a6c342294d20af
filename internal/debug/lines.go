package debug

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
)

// A LineTracker finds the instructions that begin a line: of the source where there is debug
// info, and else of the IR. The lines of system headers do not count.
type LineTracker struct {
	view  *inspector.View
	lines map[*ir.Instruction]line       // a cache
	open  map[inspector.Fiber][]openLine // the one that each frame is at, outermost first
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
	t := newEmptyLineTracker(view)
	for _, fiber := range view.Fibers() {
		t.open[fiber] = t.linesOpenIn(view.OfFiber(fiber))
	}
	return t
}

func (t *LineTracker) linesOpenIn(fiber *inspector.View) (open []openLine) {
	const maxCalls = 1 << 12
	for call := range fiber.Calls() {
		if len(open) == maxCalls {
			break
		}
		if call.Instruction == nil {
			continue
		}
		if isReturning := len(open) == 0 && call.Instruction.Op() == ir.Ret; !isReturning {
			open = append(open, openLine{line: t.lineOf(call.Instruction), frame: call.Frame})
		}
	}
	slices.Reverse(open)
	return open
}

// newEmptyLineTracker returns one that knows of no call in progress, so the first line that it sees in each begins.
func newEmptyLineTracker(view *inspector.View) *LineTracker {
	return &LineTracker{view: view, lines: map[*ir.Instruction]line{}, open: map[inspector.Fiber][]openLine{}}
}

// BeginsLine is told of an instruction that is about to run, and reports whether that takes its frame to another line.
func (t *LineTracker) BeginsLine(in *ir.Instruction, frame uint32) bool {
	fiber := t.view.Fiber()
	open := t.open[fiber]
	for len(open) > 0 && open[len(open)-1].frame > frame {
		open = open[:len(open)-1]
	}
	if len(open) == 0 || open[len(open)-1].frame < frame {
		open = append(open, openLine{frame: frame})
	}
	top := &open[len(open)-1]
	at := t.lineOf(in)
	begins := at.number != 0 && at != top.line
	if begins {
		top.line = at
	}
	if in.Op() == ir.Ret { // the next call may get the same frame
		open = open[:len(open)-1]
	}
	if t.open[fiber] = open; len(open) == 0 {
		delete(t.open, fiber)
	}
	return begins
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
	owner := LineOwner(in)
	if owner == nil {
		return line{}
	}
	for _, frame := range view.FramesOf(owner) {
		if !frame.Library {
			return line{file: frame.File, number: frame.Line}
		}
	}
	return line{}
}

// LineOwner returns the instruction whose line another is on, which is mostly itself. It is nil for one that stands
// for nothing that the user wrote, such as a parameter's alloca or the start of a scope.
//
// Compilers end a function's scopes just before its ret, and give that the line of the return statement. So those ends
// are part of that line too. Otherwise the locals would be gone before the line had begun.
func LineOwner(in *ir.Instruction) *ir.Instruction {
	hasDebugInfo := in.Block().Function().Attachments().Find("dbg") != nil
	switch {
	case endsTypedLine(in):
		return nil
	case in.Location() == nil && !hasDebugInfo:
		return in
	case in.Location() == nil || isCallOf(in, "llvm.lifetime.start"):
		return nil
	case (IsLifetimeMarker(in) || in.Op() == ir.BitCast) && leadsToReturn(in):
		return in.Block().Terminator()
	}
	return in
}

// leadsToReturn reports whether nothing but the ends of scopes lie between an instruction and a ret.
// With typed pointers, each of those has a cast.
func leadsToReturn(in *ir.Instruction) bool {
	for _, each := range slices.Backward(in.Block().Instructions()) {
		if each == in {
			return true
		}
		if each.Op() != ir.Ret && each.Op() != ir.BitCast && !IsLifetimeMarker(each) {
			break
		}
	}
	return false
}

// endsTypedLine reports whether an instruction is the ret of the function that wraps a typed line.
func endsTypedLine(in *ir.Instruction) bool {
	return in.Op() == ir.Ret && in.Block().Function().Name() == inspector.LineName
}

// IsLifetimeMarker reports whether an instruction begins or ends the scope of an alloca.
func IsLifetimeMarker(in *ir.Instruction) bool { return isCallOf(in, "llvm.lifetime.") }

func isCallOf(in *ir.Instruction, prefix string) bool {
	if in.Op() != ir.Call {
		return false
	}
	callee, ok := in.Callee().(*ir.Function)
	return ok && strings.HasPrefix(callee.Name(), prefix)
}
