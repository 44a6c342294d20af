package inspector

import (
	"iter"
	"strings"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A View is what can be seen of a machine that is paused, has faulted, or is idle. Looking changes nothing.
// Its calls are those of the running thread, unless it comes from [View.OfThread] or [View.OfFiber].
type View struct {
	run    *launch.Run
	engine *machine.Machine // the run's
	thread *Thread          // nil for the running one
	fiber  Fiber            // 0 for the thread's
}

// Space returns the memory. It is good until the machine is rewound.
func (v *View) Space() *memory.Memory { return &v.engine.Memory }

// Layout returns the program's data layout.
func (v *View) Layout() *ir.Layout { return v.engine.Program.Layout }

// Time counts the IR instructions that have been reached, and the tasks that have ended.
func (v *View) Time() uint64 { return v.engine.Stepping.Clock }

// Calls yields the calls in progress, innermost first.
func (v *View) Calls() iter.Seq[Call] {
	return func(yield func(Call) bool) {
		v.look(func() {
			for each := range v.engine.Activations() {
				in := v.engine.Describe(each.Site).Instruction
				if !yield(Call{Site: each.Site, Fiber: v.engine.Fiber(), Frame: each.Frame, Instruction: in}) {
					return
				}
			}
		})
	}
}

// InnermostCall is zero if there is none.
func (v *View) InnermostCall() Call {
	for innermost := range v.Calls() {
		return innermost
	}
	return Call{}
}

// FramesOfCall gives the place of a call as reports do: one frame, or several if it was inlined.
func (v *View) FramesOfCall(call Call) vm.Stack { return v.run.Describer.FramesAt(call.Site) }

// FramesOf is like [View.FramesOfCall], for an instruction.
func (v *View) FramesOf(in *ir.Instruction) vm.Stack { return v.run.Describer.FramesOf(in) }

// ValueOf returns a constant, or what a call holds for one of its parameters or
// instructions. The value of an instruction that has yet to run is garbage.
func (v *View) ValueOf(call Call, value ir.Value) (_ Value, ok bool) {
	var held machine.Snapshot
	if constant, isConstant := value.(ir.Constant); isConstant {
		refusal := link.Try(func() { held = v.engine.SnapshotOf(constant) })
		return Value{Type: value.Type(), Snapshot: held}, refusal == ""
	}
	v.engine.InFiber(call.Fiber, func() {
		held, ok = v.engine.ValueIn(machine.Activation{Site: call.Site, Frame: call.Frame}, value)
	})
	return Value{Type: value.Type(), Snapshot: held}, ok
}

// LiveValues returns the parameters and instructions whose values a call still needs.
func (v *View) LiveValues(call Call) []ir.Value { return v.engine.LiveIn(call.Site) }

// Format prints a value without its type, and each pointer in it as the caller likes.
func (v *View) Format(value Value, pointer func(memory.Pointer) string) (text string) {
	refusal := link.Try(func() { text = shape.FormatContents(v.Layout(), value.Type, value.Contents(), pointer) })
	if refusal != "" {
		return "(" + refusal + ")"
	}
	return text
}

// Globals yields the functions and variables that the program defines.
func (v *View) Globals() iter.Seq2[ir.Global, memory.Pointer] {
	return func(yield func(ir.Global, memory.Pointer) bool) {
		for _, symbol := range v.engine.Program.Symbols {
			isOfProgram := symbol.Binding == link.Defined && symbol.Global.Name() != LineName
			if isOfProgram && !yield(symbol.Global, symbol.Pointer) {
				return
			}
		}
	}
}

// Global finds a function or variable by its name in the IR: the program's, or one of the library's that it declares.
func (v *View) Global(name string) (ir.Global, memory.Pointer, bool) {
	program := v.engine.Program
	number, ok := program.Lookup(name)
	if !ok || program.Symbols[number].Binding == link.Missing {
		return nil, memory.Null, false
	}
	return program.Symbols[number].Global, program.Symbols[number].Pointer, true
}

// LibraryNames returns the names of the C library's functions.
func (*View) LibraryNames() []string { return lib.CFunctionNames() }

// IsLibraryFunction reports whether the library has a function, of C's or of C++'s.
func (v *View) IsLibraryFunction(name string) bool {
	_, ok := v.engine.Program.Library.FindFunction(name)
	return ok
}

// VariableOf describes an object that is not on the heap.
func (v *View) VariableOf(object memory.Object) diagnose.Variable {
	return v.run.Describer.VariableOf(object)
}

// HistoryOf says where an object was made, and where it died.
func (v *View) HistoryOf(object memory.Object) *vm.Object { return v.run.Describer.HistoryOf(&object) }

// PathTo tells how a root leads to a heap block, or returns false if none does.
func (v *View) PathTo(block memory.Pointer) (string, bool) { return v.run.Describer.PathTo(block) }

// Summary returns the figures so far, and if asked the blocks that would be leaks if the program ended now.
func (v *View) Summary(withLeaks bool) *vm.Result {
	summary := &vm.Result{Steps: v.Time(), Heap: v.run.HeapStats()}
	if withLeaks {
		summary.Leaks = v.run.Describer.Leaks(true)
	}
	return summary
}

// Warnings returns those that there have been so far.
func (v *View) Warnings() []vm.Warning { return v.run.Warnings }

// Listing returns the bytecode that a run would use for a function, which is not the code that is stepped.
func (v *View) Listing(function *ir.Function) string {
	optimized := machine.NewProgram(v.engine.Program.Image, compile.Optimized)
	return strings.TrimSuffix(optimized.Listing(function), "\n")
}
