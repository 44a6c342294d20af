// Package trace records a run as changes to objects, for a page to play or a lesson to tell.
//
// A step of a trace, which the manual calls a moment, is one IR instruction of the program's own;
// library code is passed over. It is not the step of bytecode that --max-steps counts. The state
// at a step is that before its instruction runs, so what an instruction does shows from the
// next step on. The last step is the end of the run. Everything has the step at which it
// begins and ends, so any state can be looked up without playing those before it.
//
// A thread may lose its turn in the middle of a call of the library. When it goes on, that call is a step again,
// so that whatever a step shows is still the work of the step before it.
package trace

// None stands for no step and for no index.
const None = -1

// A Trace is one run, or a window of it. Its parts refer to each other by index.
type Trace struct {
	Title string `json:"title"`
	// First is how many steps of the run lie before the window. Steps are numbered from 0 all the same.
	First int `json:"first"`

	Files  []File   `json:"files"` // none without debug info
	IR     []IRLine `json:"ir"`    // the functions that have steps, in the module's order
	Places []Place  `json:"places"`

	Steps      []int `json:"steps"`      // the place of each
	LineStarts []int `json:"lineStarts"` // the steps that begin a line, the first and the last included

	Stacks      []CallStack  `json:"stacks"` // in order of birth; a program without threads or contexts has one
	Turns       []Turn       `json:"turns"`  // in order of step, from step 0 on
	Frames      []Frame      `json:"frames"` // in order of birth
	Output      []Output     `json:"output"`
	Collections []Collection `json:"collections"`
	Warnings    []Warning    `json:"warnings"` // in order of step
	End         End          `json:"end"`
	State
	AllocatorHistory
	Narration
}

// A File is source text.
type File struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines"`
}

// An IRLine is a line of the module, without its metadata.
type IRLine struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

// A Place is an instruction.
type Place struct {
	Function string `json:"function"`
	File     int    `json:"file"` // None without debug info
	Line     int    `json:"line"` // in that file, from 1
	IR       int    `json:"ir"`
	// IsSilent marks one that stands for nothing in the source, such as the alloca of a parameter.
	IsSilent bool `json:"isSilent,omitempty"`
}

// A Life is the steps at which something exists: from Born, up to but not including Died.
type Life struct {
	Born int `json:"born"`
	Died int `json:"died"` // None if it lasts to the end
}

// IsAliveAt reports whether a step is within the life.
func (l Life) IsAliveAt(step int) bool { return l.Born <= step && (l.Died == None || step < l.Died) }

// A Frame is one call of one of the program's own functions.
// Of those of a stack that are alive at a step, the latest is the innermost.
type Frame struct {
	Life
	Function string `json:"function"`
	Stack    int    `json:"stack,omitempty"`
	// Call is the place that its caller waits at, or None.
	Call int `json:"call"`
	// Discarded has the blocks that are lost as it returns, since only its result led to them and that is ignored.
	Discarded []int `json:"discarded,omitempty"`
}

// A CallStack has the frames of a thread, or of a context from makecontext.
type CallStack struct {
	Life
	States []StackState `json:"states"` // in order of step, from its birth on
}

// A StackState says who has a stack from a step on, and what it is doing.
type StackState struct {
	Step     int    `json:"step"`
	Owner    string `json:"owner"`    // such as "the main thread", "thread 2" or "a context"
	Activity string `json:"activity"` // such as "is running" or "waits for thread 2 to end"
}

// A Turn says which stack runs from a step on.
type Turn struct {
	Step  int `json:"step"`
	Stack int `json:"stack"`
}

// An Output is text that a terminal would have been given by a step. It ends on a whole character.
type Output struct {
	Step   int    `json:"step"`
	Text   string `json:"text"`
	Stream Stream `json:"stream,omitempty"`
}

// A Stream is where an [Output] comes from.
type Stream string

// The streams.
const (
	StandardOutput Stream = ""
	StandardError  Stream = "error"
	// StandardInput shows a line at a time, as soon as the program takes some of it.
	StandardInput Stream = "input"
)

// A Warning is a mistake after which the run goes on. The instruction before its step has drawn it.
type Warning struct {
	Step    int    `json:"step"`
	Message string `json:"message"` // one sentence
	Report  string `json:"report"`  // as irrun prints it
}

// A Collection is a run of the collector, during the instruction before a step. Its lists are of heap blocks.
type Collection struct {
	Step   int   `json:"step"`
	Roots  []int `json:"roots"`  // those that a root points at
	Marked []int `json:"marked"` // those that survive, in the order in which they are reached
	Swept  []int `json:"swept"`  // they die at the step
}

// The ways in which a trace ends.
const (
	Exited  = "exit"
	Faulted = "fault" // or aborted, or reached something that is missing
	Cut     = "cut"   // the window is full
)

// An End describes the last step.
type End struct {
	Kind    string `json:"kind"`
	Message string `json:"message"` // one sentence
	Report  string `json:"report"`  // as irrun prints it: the fault, or any warnings and leaks
	Culprit int    `json:"culprit"` // the object that a fault concerns, or None
}
