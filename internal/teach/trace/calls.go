package trace

import (
	"slices"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// A call is one of the program's own that is in progress.
type call struct {
	function    *ir.Function
	caller      *call
	number      uint32 // the machine's, for its frame
	index       int    // in the trace, or None before the window
	at          *ir.Instruction
	isReturning bool
	values      []namedValue
	// leaving has the locals whose scopes have ended with nothing run since.
	// If the call now returns, that is given as the cause of their deaths.
	leaving []int
}

// A namedValue is an SSA pointer that has a box, since in IR that is all that may hold a block.
type namedValue struct {
	ir.Value
	*object
}

// followCalls brings the running fiber's calls up to date with the instruction that is about to run.
func (r *recorder) followCalls(in *ir.Instruction, frame uint32) {
	s := r.stacks.current
	r.endCallsAbove(s, frame)
	if len(s.calls) == 0 || s.top().number < frame {
		begun := &call{function: in.Block().Function(), number: frame, index: None}
		if len(s.calls) > 0 {
			begun.caller = s.top()
		}
		s.calls = append(s.calls, begun)
	}
	top := s.top()
	s.last, top.at, top.isReturning = in, in, in.Op() == ir.Ret
	if !top.isReturning && !debug.IsLifetimeMarker(in) {
		top.leaving = nil
	}
	if r.step > 0 && top.index == None {
		r.drawCall(s, top)
	}
}

// top returns the innermost call, of which there must be one.
func (s *stack) top() *call { return s.calls[len(s.calls)-1] }

func (r *recorder) drawCall(s *stack, c *call) {
	const bytesPerFrame = 72
	frames := r.framesAtStartOf(c.function)
	name := frames[len(frames)-1].Function
	c.index = len(r.trace.Frames)
	r.jsonBytes += bytesPerFrame + len(name)
	frame := Frame{Life: Life{r.step, None}, Function: name, Stack: s.index, Call: None}
	if c.caller != nil {
		frame.Call = r.placeOf(c.caller.at)
	}
	r.trace.Frames = append(r.trace.Frames, frame)
}

func (r *recorder) endCallsAbove(s *stack, frame uint32) {
	for len(s.calls) > 0 {
		top := s.top()
		if top.number <= frame && !top.isReturning {
			return
		}
		s.calls = s.calls[:len(s.calls)-1]
		if top.index != None {
			r.trace.Frames[top.index].Died = r.step
		}
		for _, value := range top.values {
			r.erase(value.object, "returned")
		}
		for _, index := range top.leaving {
			r.trace.Objects[index].Fate = "returned"
		}
	}
}

// callOf returns the running fiber's innermost call of a function, or nil.
func (r *recorder) callOf(function *ir.Function) *call {
	for _, each := range slices.Backward(r.stacks.current.calls) {
		if each.function == function {
			return each
		}
	}
	return nil
}

// followValues keeps a box for each pointer that the innermost call still needs.
// A function with debug info shows its variables instead.
func (r *recorder) followValues(in *ir.Instruction) {
	top := r.stacks.current.top()
	if r.step < 0 || hasDebugInfo(top.function) {
		return
	}
	current := r.InnermostCall()
	live := r.livePointers(current, in)
	top.values = slices.DeleteFunc(top.values, func(each namedValue) bool {
		isLive := slices.Contains(live, each.Value)
		if !isLive {
			r.erase(each.object, "out of scope")
		}
		return !isLive
	})
	for _, value := range live {
		at := slices.IndexFunc(top.values, func(each namedValue) bool { return each.Value == value })
		pointer := shape.OfIR(value.Type(), r.Layout())
		if at < 0 {
			box := &object{index: None, form: r.formOf(pointer, 0, pointer.Size)}
			r.add(box, Object{Region: Value, Name: ir.Describe(value), Frame: top.index})
			at = len(top.values)
			top.values = append(top.values, namedValue{value, box})
		}
		held, _ := r.ValueOf(current, value)
		r.setCell(top.values[at].object, 0, r.pointerCell(pointer.Pointing(held.Contents())))
	}
}

func (r *recorder) livePointers(current inspector.Call, in *ir.Instruction) []ir.Value {
	const most = 12
	live, known := r.code.liveValues[in]
	if !known {
		live = slices.DeleteFunc(r.LiveValues(current), func(value ir.Value) bool {
			made, _ := value.(*ir.Instruction)
			return value.Type().Kind() != ir.PointerKind || made != nil && made.Op() == ir.Alloca
		})
		live = live[:min(len(live), most)]
		r.code.liveValues[in] = live
	}
	return live
}
