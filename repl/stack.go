package repl

import (
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/ir"
)

func (x *examiner) showStack(argument string) error {
	const usual = 12
	const topLevel = 0 // the frame number of the allocas that finished lines have left
	most, err := countIn(argument, usual)
	if err != nil {
		return err
	}
	if x.isThreadGone() {
		return errNoCalls
	}
	allocas := map[uint32][]memory.Object{}
	for object, frame := range x.view().Allocas() {
		allocas[frame] = append(allocas[frame], object)
	}
	for number, each := range x.frames() {
		if number == most {
			x.out.Say("... and more; :stack %d shows more of them", max(10*most, usual))
			break
		}
		if each.Function == inspector.LineName {
			allocas[topLevel] = append(allocas[topLevel], allocas[each.Call.Frame]...)
			continue
		}
		x.out.Say("#%d %s", number, report.Place(each.Frame))
		// The allocas of inlined calls belong to the function that they were inlined into.
		isOutermost := each.Index == len(x.debugger.FramesOfCall(each.Call))-1
		if each.Call.Instruction != nil && isOutermost {
			x.showAllocas(allocas[each.Call.Frame], max(most, usual))
		}
	}
	switch {
	case len(allocas[topLevel]) > 0:
		x.out.Say("the top level")
		x.showAllocas(allocas[topLevel], max(most, usual))
	case !x.hasCalls():
		x.out.Say("The stack is empty.")
	}
	return nil
}

// showAllocas shows those of one frame. The more frames were asked for, the more allocas it shows.
func (x *examiner) showAllocas(objects []memory.Object, framesWanted int) {
	const perFrameWanted = 3
	shown := min(len(objects), perFrameWanted*min(framesWanted, len(objects))) // the inner min avoids overflow
	var rows table
	for _, object := range objects[:shown] {
		o := x.values.OfObject(object)
		value := "<not in scope>"
		if object.State == memory.Live {
			value = x.brief(o)
		}
		rows.add(x.allocaName(object), shortened(o.Shape.Name), byteCount(object.Size), value)
	}
	x.showTable("    ", rows)
	if shown < len(objects) {
		x.out.Say("    ... and %d more; :stack %d shows them", len(objects)-shown, len(objects))
	}
}

func (x *examiner) allocaName(object memory.Object) string {
	variable := x.debugger.VariableOf(object)
	if variable.Name != "" {
		return variable.Name
	}
	if in, ok := variable.Storage.(*ir.Instruction); ok && in.Block().Function().Name() != inspector.LineName {
		return ir.Describe(in)
	}
	return "(unnamed)"
}
