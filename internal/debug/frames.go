package debug

import (
	"iter"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/vm"
)

// A Frame is a line of a backtrace. Several share one call if the compiler has inlined functions into it.
type Frame struct {
	vm.Frame
	Call inspector.Call
	// Index is the frame's place among those of its call, innermost first.
	Index int
}

// Backtrace yields the frames of the calls in progress with their numbers, innermost first.
func Backtrace(view *inspector.View) iter.Seq2[int, Frame] {
	return func(yield func(int, Frame) bool) {
		number := 0
		for call := range view.Calls() {
			for index, each := range view.FramesOfCall(call) {
				if !yield(number, Frame{Frame: each, Call: call, Index: index}) {
					return
				}
				number++
			}
		}
	}
}

// IsInFunction reports whether the frame is in a function that has IR.
// That is false of a typed line's frame, of one in irrun's library, and of the zero Frame.
func (f Frame) IsInFunction() bool {
	return f.Call.Instruction != nil && f.Function != inspector.LineName
}
