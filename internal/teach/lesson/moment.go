package lesson

import (
	"slices"

	"github.com/irrun/irrun/internal/teach/trace"
)

// The details that a run's pictures can have.
const (
	withAddresses = "with addresses"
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
	for _, frame := range m.frames() {
		if call := m.Frames[frame].Born - 1; call >= 0 {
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
	line, depth := m.line(), len(m.frames())
	isWithinLine := func() bool {
		now := len(m.frames())
		return now > depth || now == depth && m.line() == line
	}
	for m.step < len(m.Steps)-1 && isWithinLine() {
		m.step++
	}
}

// frames returns the calls in progress, outermost first.
func (m moment) frames() (alive []int) {
	for i, frame := range m.Frames {
		if frame.IsAliveAt(m.step) {
			alive = append(alive, i)
		}
	}
	return alive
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
	label string
	value *trace.Change
}

func (m moment) fields(object int) []field {
	var fields []field
	for i, cell := range m.Layouts[m.Objects[object].Layout].Cells {
		fields = append(fields, field{cell.Label, m.latestChange(object, i)})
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
			all = append(all, field{m.Objects[local].Name + each.label, each.value})
		}
	}
	return all
}
