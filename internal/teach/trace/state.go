package trace

import (
	"encoding/json"
	"fmt"
)

// A State is what memory holds over a run: the boxes, and the values in them.
type State struct {
	Objects []Object `json:"objects"` // in order of birth
	Layouts []Layout `json:"layouts"`
	Changes []Change `json:"changes"` // in order of step
	Seats   []Seat   `json:"seats"`   // likewise
	Outlines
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

	// Fate is "freed", "reallocated", "resized", "collected", "released", "returned" or "out of scope", if it dies.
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

	// Container names the box whose buffer, node or counts a heap block is. The program does not think of such a block.
	Container string `json:"container,omitempty"`
	// IsConstant marks a global that has no name and never changes, such as a string literal.
	IsConstant bool `json:"isConstant,omitempty"`
	// Outline is nil if the box always shows the whole value.
	Outline *Outline `json:"outline,omitempty"`
}

// A Layout is the rows of a box.
type Layout struct {
	Type  string `json:"type"` // such as "struct node" or "int[100]"
	Cells []Cell `json:"cells"`
	// Start is the offset of the value, which a library may put after counts or links of its own.
	Start uint64 `json:"start,omitempty"`
}

// A Cell is one number, pointer or string in an object. It has no value until its first change.
type Cell struct {
	Label     string `json:"label"` // such as "next", "[2]" or "pos.x"; empty if it is the whole object
	Type      string `json:"type"`
	Offset    uint64 `json:"offset"`
	IsPointer bool   `json:"isPointer,omitempty"`
	// Folded makes the cell stand for so many elements or fields that are not shown. It never has a value.
	Folded uint64 `json:"folded,omitempty"`
	// Row is the same for numbers that lie side by side: the label of their array, and then "[]".
	Row string `json:"row,omitempty"`
	// IsElement marks a cell that shows what a container, a smart pointer or an optional holds, and has the offset of
	// that. It is absent until its first change, and after one that has neither a text nor a target.
	IsElement bool `json:"isElement,omitempty"`
	// IsInternal marks a field of a library's own, such as a vector's pointer to its buffer.
	IsInternal bool `json:"isInternal,omitempty"`
}

// A Content is the value of a cell.
type Content struct {
	// Text is "?" if the cell is unwritten. A pointer has one only if it has no target, or leads to a literal.
	Text   string
	Target int   // the object that a pointer points at, which may be dead; or None
	Offset int64 // into the target
	// Address is the value of a pointer, if its target and offset do not give that.
	Address uint64
	// Label is shown for the cell's own, in which an entry of a map has its position: ["two"].x for [#1].x.
	Label string
}

// A Change gives a cell a value from a step on. In JSON it is [step, object, cell, text, target, offset, address,
// label], without those at the end that it does not have. The address is in hexadecimal.
type Change struct {
	Step, Object, Cell int
	Content
}

// MarshalJSON keeps changes short, as they are most of a trace.
func (c Change) MarshalJSON() ([]byte, error) {
	fields := []any{c.Step, c.Object, c.Cell, c.Text}
	if c.Target != None || c.Address != 0 || c.Label != "" {
		fields = append(fields, c.Target, c.Offset)
	}
	switch {
	case c.Address != 0:
		fields = append(fields, fmt.Sprintf("%#x", c.Address), c.Label)
	case c.Label != "":
		fields = append(fields, "", c.Label)
	}
	return json.Marshal(fields)
}

// extraBytes estimates what a content adds to the shortest change.
func (c Content) extraBytes() int {
	const bytesPerAddress = 26
	size := jsonLength(c.Text) - len(`""`)
	if c.Address != 0 || c.Label != "" {
		size += bytesPerAddress + jsonLength(c.Label)
	}
	return size
}

func jsonLength(text string) int {
	quoted, _ := json.Marshal(text) // which cannot fail
	return len(quoted)
}

// A Seat says that from a step on a cell stands for some bytes of a container's block, so that a pointer to them can
// be drawn to it. In JSON it is [step, object, cell, block, from, to].
type Seat struct {
	Step, Object, Cell int
	Block              int // None if it no longer does
	From, To           uint64
}

// MarshalJSON keeps seats short.
func (s Seat) MarshalJSON() ([]byte, error) {
	return json.Marshal([]any{s.Step, s.Object, s.Cell, s.Block, s.From, s.To})
}
