package trace

import "encoding/json"

// A State is what memory holds over a run: the boxes, and the values in them.
type State struct {
	Objects []Object `json:"objects"` // in order of birth
	Layouts []Layout `json:"layouts"`
	Changes []Change `json:"changes"` // in order of step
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
