package lesson

import (
	"slices"

	"github.com/irrun/irrun/internal/teach/trace"
)

// The details that a run's pictures can have.
const (
	withAddresses = "with addresses"
	withColumn    = "with column"
	withMap       = "with map"
)

// A moment is a step of a run, and how it is to be drawn.
type moment struct {
	*trace.Trace
	step       int
	detail     string
	collection *trace.Collection // the one in progress, or nil
}

// line returns the number of the line that is about to run: of the source, or else of the IR.
func (m moment) line() int {
	place := m.Places[m.Steps[m.step]]
	if len(m.Files) == 0 {
		return m.IR[place.IR].Number
	}
	return max(place.Line, 1)
}

// seek goes to a line that suits: one whose call is in progress, or else the next to run.
func (m *moment) seek(suits func(line int) bool) bool {
	var steps []int
	stack := m.runningStack()
	for _, frame := range m.framesOf(stack) {
		if call := m.Frames[frame].Born - 1; call >= 0 && m.at(call).runningStack() == stack {
			steps = append(steps, call)
		}
	}
	for step := m.step; step < len(m.Steps); step++ {
		steps = append(steps, step)
	}
	for _, step := range steps {
		m.step = step
		if suits(m.line()) {
			return true
		}
	}
	return false
}

// finishLine moves on until the current line and the calls that it makes are over.
func (m *moment) finishLine() {
	line, stack := m.line(), m.runningStack()
	depth := len(m.framesOf(stack))
	isWithinLine := func() bool {
		now := len(m.framesOf(stack))
		return now > depth || now == depth && (m.runningStack() != stack || m.line() == line)
	}
	for m.step < len(m.Steps)-1 && isWithinLine() {
		m.step++
	}
}

func (m moment) at(step int) moment {
	m.step = step
	return m
}

func (m moment) runningStack() (stack int) {
	for _, turn := range m.Turns {
		if turn.Step <= m.step {
			stack = turn.Stack
		}
	}
	return stack
}

func (m moment) stateOf(stack int) (state trace.StackState) {
	for _, each := range m.Stacks[stack].States {
		if each.Step <= m.step {
			state = each
		}
	}
	return state
}

// frames returns the calls in progress on all stacks, oldest first.
func (m moment) frames() (alive []int) {
	for i, frame := range m.Frames {
		if frame.IsAliveAt(m.step) {
			alive = append(alive, i)
		}
	}
	return alive
}

// framesOf returns the calls in progress on one stack, outermost first.
func (m moment) framesOf(stack int) []int {
	return slices.DeleteFunc(m.frames(), func(frame int) bool { return m.Frames[frame].Stack != stack })
}

func (m moment) blocks() []int {
	return m.objects(func(o trace.Object) bool { return o.Region == trace.Heap })
}

func (m moment) locals(frame int) []int {
	return m.objects(func(o trace.Object) bool { return o.Frame == frame })
}

func (m moment) objects(suits func(trace.Object) bool) (alive []int) {
	for i, object := range m.Objects {
		if object.IsAliveAt(m.step) && suits(object) {
			alive = append(alive, i)
		}
	}
	return alive
}

// A field is a cell of an object, with its value if it has one yet.
type field struct {
	label   string
	value   *trace.Change
	address uint64
}

func (m moment) fields(object int) []field {
	var fields []field
	for i, cell := range m.Layouts[m.Objects[object].Layout].Cells {
		fields = append(fields, field{cell.Label, m.latestChange(object, i), m.Objects[object].Address + cell.Offset})
	}
	return fields
}

func (m moment) latestChange(object, cell int) *trace.Change {
	for _, change := range slices.Backward(m.Changes) {
		if change.Step <= m.step && change.Object == object && change.Cell == cell {
			return &change
		}
	}
	return nil
}

// variables returns the fields of a frame's locals, under their full names.
func (m moment) variables(frame int) (all []field) {
	for _, local := range m.locals(frame) {
		for _, each := range m.fields(local) {
			if each.label != "" && each.label[0] != '[' {
				each.label = "." + each.label
			}
			each.label = m.Objects[local].Name + each.label
			all = append(all, each)
		}
	}
	return all
}
