package repl

import (
	"cmp"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/ir"
)

func (x *examiner) showStack(argument string) error {
	const usual = 12
	most, err := countIn(argument, usual)
	if err != nil {
		return err
	}
	allocas := map[uint32][]memory.Object{}
	for object, frame := range x.space.StackObjects() {
		allocas[frame] = append(allocas[frame], object)
	}
	for number, each := range x.frames() {
		if number == most {
			x.out.Say("... and more; :stack %d shows more of them", max(10*most, usual))
			break
		}
		if each.Function == inspector.LineName {
			allocas[0] = append(allocas[0], allocas[each.call.Frame]...)
			continue
		}
		x.out.Say("#%d %s", number, report.Place(each.Frame))
		// The allocas of inlined calls belong to the function that has taken them in.
		if each.call.Instruction != nil && each.nth == len(x.debugger.FramesOfCall(each.call))-1 {
			x.showAllocas(allocas[each.call.Frame], max(most, usual))
		}
	}
	if _, isCalling := x.frameNumbered(0); len(allocas[0]) > 0 {
		x.out.Say("the top level")
		x.showAllocas(allocas[0], max(most, usual))
	} else if !isCalling {
		x.out.Say("The stack is empty.")
	}
	return nil
}

func (x *examiner) showAllocas(objects []memory.Object, frames int) {
	const toAFrame = 3
	var rows table
	shown := min(len(objects), toAFrame*min(frames, len(objects)))
	for _, object := range objects[:shown] {
		variable, o := x.debugger.VariableOf(object), x.whole(object)
		name, value := variable.Name, "<not in scope>"
		if in, ok := variable.Storage.(*ir.Instruction); ok && name == "" && in.Block().Function().Name() != inspector.LineName {
			name = ir.Describe(in)
		}
		if object.State == memory.Live {
			value = x.brief(o)
		}
		rows.add(cmp.Or(name, "(unnamed)"), shortened(o.Shape.Name), count(object.Size, "byte"), value)
	}
	if x.showTable("    ", rows); shown < len(objects) {
		x.out.Say("    ... and %d more; :stack %d shows them", len(objects)-shown, len(objects))
	}
}
