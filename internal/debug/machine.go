package debug

import (
	"iter"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A View is what can be seen of a machine that is paused, has faulted, or is idle. Looking changes nothing.
type View interface {
	// Space returns the memory. It is good until the machine is rewound.
	Space() *memory.Memory
	Layout() *ir.Layout
	// Time counts the IR instructions that have been reached, and the tasks that have ended.
	Time() uint64

	// Calls yields the calls in progress, innermost first.
	Calls() iter.Seq[inspect.Call]
	// FramesOfCall and FramesOf give a place as reports do: one frame, or several if it was inlined.
	FramesOfCall(inspect.Call) vm.Stack
	FramesOf(*ir.Instruction) vm.Stack
	// ValueOf returns a constant, or what a call holds for one of its parameters or
	// instructions. That is stale unless its definition has been passed.
	ValueOf(inspect.Call, ir.Value) (inspect.Value, bool)
	// LiveValues returns the parameters and instructions whose values a call still needs.
	LiveValues(inspect.Call) []ir.Value
	// Format prints a value without its type, and each pointer in it as the caller likes.
	Format(value inspect.Value, pointer func(memory.Pointer) string) string

	// Globals yields the functions and variables that the program defines.
	Globals() iter.Seq2[ir.Global, memory.Pointer]
	// Global finds one of those by its name in the IR, or one of the library's that has been mentioned.
	Global(name string) (ir.Global, memory.Pointer, bool)
	LibraryNames() []string
	IsLibraryFunction(name string) bool

	// VariableOf describes an object that is not on the heap.
	VariableOf(memory.Object) inspect.Variable
	// HistoryOf says where an object was made, and where it died.
	HistoryOf(memory.Object) *vm.Object
	// PathTo tells how a root leads to a heap block, or returns false if none does.
	PathTo(block memory.Pointer) (string, bool)
	// Summary returns the figures so far, and if asked the blocks that would be leaks if the program ended now.
	Summary(withLeaks bool) *vm.Result
	// Listing returns a function's bytecode.
	Listing(*ir.Function) string
	// Check parses and verifies typed IR.
	Check(inspect.Unit) (*ir.Module, error)
}

// A Machine runs one task at a time, main or a typed line, an IR instruction at a step.
type Machine interface {
	View

	// Define adds typed IR. A definition takes the place of any with the same name.
	Define(inspect.Unit) error
	// Hold makes roots of the pointers that the user has given a name, in place of any that had it.
	Hold(name string, pointers []memory.Pointer)

	// StartMain begins a task, of which nothing runs yet. The arguments start with the program's name.
	StartMain(args []string) error
	// StartLine is like it, for the line that was last defined.
	StartLine(args []uint64)
	// RunLine runs that line whole, on top of the calls in progress, and leaves them as they were.
	RunLine(args []uint64) inspect.Outcome
	// IsRunning reports whether a task has begun and not ended.
	IsRunning() bool
	// Resume runs the task until it ends or mustStop says so. That is asked before each instruction that
	// has a trap, and before every one once the time has reached the alarm. A task that fails keeps its calls.
	Resume(mustStop func() bool) (outcome inspect.Outcome, hasEnded bool)
	// Abandon ends the task, and drops its calls.
	Abandon()

	SetAlarm(time uint64)
	SetTraps(func(*ir.Function) []*ir.Instruction)
	// IsAtTrap and Current are for mustStop. The latter returns the next instruction, and its frame.
	IsAtTrap() bool
	Current() (*ir.Instruction, uint32)
	// Reached is Current for one of the last few hundred times, or false if that is not known.
	Reached(time uint64) (*ir.Instruction, uint32, bool)

	// Interrupt sets off the alarm soon, and Cancel ends the task even if it is waiting. Any goroutine may call them.
	Interrupt()
	Cancel(cause error)

	// Flush writes the output that the program has buffered.
	Flush()
	// Collect runs the collector, or returns false if the program has disabled it.
	Collect() bool

	// Rewind goes back to before anything was defined or run. If the same is then done
	// again, the program gets the same input and repeats no output. Traps are lost.
	Rewind() error
	// CanRewind is false once too much has been recorded, or after ForgetPast.
	CanRewind() bool
	ForgetPast()
	Close() error
}

// NewMachine returns an idle machine.
func NewMachine(subject inspect.Subject, options vm.Options) (Machine, error) {
	m, err := inspect.Open(subject, options)
	if err != nil {
		return nil, err
	}
	return m.(Machine), nil
}
