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

import "encoding/json"

// None stands for no step and for no index.
const None = -1

// A Trace is one run, or a window of it. Its parts refer to each other by index.
type Trace struct {
	Title string `json:"title"`
	Heap  string `json:"heap"` // "freelist", "arena" or "gc"
	// HeapStart is the lowest address that a heap block may have.
	HeapStart uint64 `json:"heapStart"`
	// First is how many steps of the run lie before the window. Steps are numbered from 0 all the same.
	First int `json:"first"`

	Files  []File   `json:"files"` // none without debug info
	IR     []IRLine `json:"ir"`    // the functions that have steps, in the module's order
	Places []Place  `json:"places"`

	Steps      []int `json:"steps"`      // the place of each
	LineStarts []int `json:"lineStarts"` // the steps that begin a line, the first and the last included

	Stacks      []CallStack  `json:"stacks"`  // in order of birth; a program without threads or contexts has one
	Turns       []Turn       `json:"turns"`   // in order of step, from step 0 on
	Frames      []Frame      `json:"frames"`  // in order of birth
	Objects     []Object     `json:"objects"` // in order of birth
	Layouts     []Layout     `json:"layouts"`
	Changes     []Change     `json:"changes"` // in order of step
	Output      []Output     `json:"output"`
	Collections []Collection `json:"collections"`
	End         End          `json:"end"`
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

// The regions of objects.
const (
	Global = "global"
	Stack  = "stack"
	Heap   = "heap"
	// Value is an SSA value that is still needed, in a function that has no debug info. It is not in memory.
	Value = "value"
)

// An Object is a box. A local that comes into scope again is a new one.
type Object struct {
	Life
	Region string `json:"region"`
	Name   string `json:"name"` // such as "head", "%p" or "#3"
	Layout int    `json:"layout"`
	Size   uint64 `json:"size"`
	Frame  int    `json:"frame"` // None outside the stack

	// Fate is "freed", "reallocated", "collected", "released", "returned" or "out of scope", if it dies.
	Fate string `json:"fate,omitempty"`
	// Lost is the first step at which nothing leads to a heap block, or None. The step before it is to blame.
	Lost int `json:"lost"`
	// IsCollectable makes a lost block garbage, and no leak.
	IsCollectable bool `json:"isCollectable,omitempty"`
	// IsThreadLocal marks a global that is one thread's copy, and lives only as long as that.
	IsThreadLocal bool `json:"isThreadLocal,omitempty"`
	// Address is as the program sees it, and 0 for a Value. It has at most 47 bits, so JavaScript holds it exactly.
	Address uint64 `json:"address,omitempty"`
	// Room is what the allocator has given a heap block.
	Room uint64 `json:"room,omitempty"`
}

// A Layout is the rows of a box.
type Layout struct {
	Type  string `json:"type"` // such as "struct node" or "int[100]"
	Cells []Cell `json:"cells"`
}

// A Cell is one number, pointer or string in an object. It has no value until its first change.
type Cell struct {
	Label     string `json:"label"` // such as "next", "[2]" or "pos.x"; empty if it is the whole object
	Type      string `json:"type"`
	Offset    uint64 `json:"offset"`
	IsPointer bool   `json:"isPointer,omitempty"`
	// Folded makes the cell stand for so many elements or fields that are not shown. It never has a value.
	Folded uint64 `json:"folded,omitempty"`
}

// A Change gives a cell a value from a step on.
// In JSON it is [step, object, cell, text], followed by target and offset if it has one.
type Change struct {
	Step, Object, Cell int
	Text               string // "?" if it is unwritten again; for a pointer with no target, such as "null"
	Target             int    // the object that a pointer points at, which may be dead; or None
	Offset             int64  // into the target
}

// MarshalJSON keeps changes short, as they are most of a trace.
func (c Change) MarshalJSON() ([]byte, error) {
	if c.Target == None {
		return json.Marshal([]any{c.Step, c.Object, c.Cell, c.Text})
	}
	return json.Marshal([]any{c.Step, c.Object, c.Cell, c.Text, c.Target, c.Offset})
}

// An Output is text that the program has written by a step.
type Output struct {
	Step    int    `json:"step"`
	Text    string `json:"text"`
	IsError bool   `json:"isError,omitempty"`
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
	Report  string `json:"report"`  // as irrun prints it: any data races, and the fault or the leaks
	Culprit int    `json:"culprit"` // the object that a fault concerns, or None
}
